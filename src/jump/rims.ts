import { forEachIn, surroundings } from '../graph/bodies.js';
import type { Terrain } from '../graph/terrain.js';
import { Bitboards } from './bitboards.js';

/** Why a jump must stop at a cell. At a rim it goes on in every direction, and at an entrance by its links too. */
export const RIM = 1;
export const ENTRANCE = 2;

/**
 * The cells at which the argument for jumping fails. A cell is special if it has a fence or does not cost what
 * the ground does. Its rim is itself and the cells round it, and the seam of a wrap is rim too.
 */
export class Rims {
  readonly ground: number;
  readonly bitboards: Bitboards;
  /** `RIM` and `ENTRANCE` for each cell, once any has had either. */
  flags: Uint8Array | undefined = undefined;
  /** The cells that are cheaper than the ground. */
  readonly cheapCells = new Set<number>();
  private readonly terrain: Terrain;
  private version: number;

  constructor(terrain: Terrain, ground: number) {
    const { geometry, costs } = terrain;
    this.terrain = terrain;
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
      if (geometry.isOnSeam(cell)) flagRim(cell);
      if (!this.isSpecial(cell)) continue;
      this.noteCost(cell);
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
      (geometry.isOnSeam(cell) ? RIM : 0) | (terrain.linksAt(cell).leaving.length > 0 ? ENTRANCE : 0);
    forEachIn(geometry, surroundings(geometry, cell), (near) => (flags |= this.isSpecial(near) ? RIM : 0));
    if (flags === (this.flags?.[cell] ?? 0)) return;
    (this.flags ??= new Uint8Array(geometry.cellCount))[cell] = flags;
    this.bitboards.setFlagged(cell, flags !== 0);
  }
}
