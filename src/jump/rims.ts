import { forEachIn, surroundings } from '../graph/bodies.js';
import type { Rules } from '../graph/rules.js';
import type { Obstacles } from '../graph/steps.js';
import type { Terrain } from '../graph/terrain.js';
import type { Geometry } from '../grid/geometry.js';
import { Bitboards } from './bitboards.js';
import { onwardDirections } from './directions.js';

/** Why a jump must stop at a cell. */
export const RIM = 1;
export const SPECIAL = 2;
const ENTRANCE = 4;

/**
 * The cells at which the argument for jumping fails. A cell is special if it has a fence or does not cost what
 * the ground does, and its rim is itself and the cells round it. The seam of a wrap is special, with no rim.
 *
 * As `Obstacles`, it is the map with its special cells for walls.
 */
export class Rims implements Obstacles {
  readonly geometry: Geometry;
  readonly rules: Rules;
  readonly onward: Uint8Array;
  readonly ground: number;
  readonly bitboards: Bitboards;
  /** The reasons for each cell, once any has had one. */
  flags: Uint8Array | undefined = undefined;
  /** The cells that are cheaper than the ground. */
  readonly cheapCells = new Set<number>();
  private readonly terrain: Terrain;
  private version: number;

  constructor(terrain: Terrain, ground: number) {
    const { geometry, costs } = terrain;
    this.terrain = terrain;
    this.geometry = geometry;
    this.rules = terrain.rules;
    this.onward = onwardDirections(terrain.rules);
    this.ground = ground;
    this.version = terrain.edits.version;
    if (!costs.uniform || costs.cheapest !== ground || terrain.fences !== undefined || !geometry.flat)
      this.findRims();
    for (const [cell, { leaving }] of terrain.links) if (leaving.length > 0) this.flag(cell, ENTRANCE);
    this.bitboards = new Bitboards(geometry, terrain.rules, costs.levels, this.flags);
  }

  static isSpecial(terrain: Terrain, ground: number, cell: number): boolean {
    return (terrain.isOpen(cell) && terrain.costs.at(cell) !== ground) || terrain.fencesAt(cell) !== 0;
  }

  isOpen(cell: number): boolean {
    return this.terrain.isOpen(cell) && (this.flags![cell] & SPECIAL) === 0;
  }

  fencesAt(): number {
    return 0;
  }

  /** Catches up with the terrain. Says false if there have been too many edits. */
  update(): boolean {
    const { terrain, bitboards } = this;
    const { edits, geometry } = terrain;
    if (!edits.remembers(this.version)) return false;
    for (; this.version < edits.version; this.version++) {
      const cell = edits.cellAt(this.version);
      this.noteCost(cell);
      bitboards.setOpen(cell, terrain.isOpen(cell));
      if (this.flags === undefined && !this.isSpecial(cell) && terrain.linked === undefined) continue;
      forEachIn(geometry, surroundings(geometry, cell), (near) => this.review(near));
    }
    return true;
  }

  private isSpecial(cell: number): boolean {
    return Rims.isSpecial(this.terrain, this.ground, cell);
  }

  private findRims(): void {
    const { geometry } = this.terrain;
    const flagRim = (cell: number): void => this.flag(cell, RIM);
    for (let cell = 0; cell < geometry.cellCount; cell++) {
      if (geometry.isOnSeam(cell)) this.flag(cell, SPECIAL);
      if (!this.isSpecial(cell)) continue;
      this.noteCost(cell);
      this.flag(cell, SPECIAL);
      forEachIn(geometry, surroundings(geometry, cell), flagRim);
    }
  }

  private noteCost(cell: number): void {
    if (this.terrain.costs.at(cell) < this.ground) this.cheapCells.add(cell);
    else this.cheapCells.delete(cell);
  }

  private flag(cell: number, flag: number): void {
    (this.flags ??= new Uint8Array(this.terrain.geometry.cellCount))[cell] |= flag;
  }

  private review(cell: number): void {
    const { terrain } = this;
    const { geometry } = terrain;
    let flags =
      (geometry.isOnSeam(cell) || this.isSpecial(cell) ? SPECIAL : 0) |
      (terrain.linksAt(cell).leaving.length > 0 ? ENTRANCE : 0);
    forEachIn(geometry, surroundings(geometry, cell), (near) => (flags |= this.isSpecial(near) ? RIM : 0));
    if (flags === (this.flags?.[cell] ?? 0)) return;
    (this.flags ??= new Uint8Array(geometry.cellCount))[cell] = flags;
    this.bitboards.setFlagged(cell, flags !== 0);
  }
}
