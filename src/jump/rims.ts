import { forEachIn, surroundings } from '../graph/bodies.js';
import { MoverGraph } from '../graph/mover-graph.js';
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
  private readonly plain: MoverGraph;
  /** What it shows: the terrain, or one question's view of it. */
  private graph: MoverGraph;
  private version: number;

  constructor(terrain: Terrain, ground: number) {
    const { geometry, costs, rules } = terrain;
    this.graph = this.plain = new MoverGraph(terrain);
    this.geometry = geometry;
    this.rules = rules;
    this.onward = onwardDirections(rules);
    this.ground = ground;
    this.version = this.plain.version;
    if (!costs.uniform || costs.cheapest !== ground || terrain.fences !== undefined || !geometry.flat)
      this.findRims();
    for (const [cell, { leaving }] of terrain.links) if (leaving.length > 0) this.flag(cell, ENTRANCE);
    this.bitboards = new Bitboards(geometry, rules, costs.levels, this.flags);
  }

  isOpen(cell: number): boolean {
    return this.graph.isOpen(cell) && (this.flags![cell] & SPECIAL) === 0;
  }

  fencesAt(): number {
    return 0;
  }

  /** Catches up with the terrain. Says false if there have been too many edits. */
  update(): boolean {
    const { plain, version } = this;
    this.version = plain.version;
    return version === plain.version || plain.forEachEditSince(version, (cell) => this.reread(cell));
  }

  /** Shows a view of the terrain, in place of any other. Without one, it shows the terrain again. */
  show(view = this.plain): void {
    const before = this.graph;
    this.graph = view;
    for (const { patch } of [before, view]) for (const cell of patch?.states.keys() ?? []) this.reread(cell);
  }

  private reread(cell: number): void {
    const { graph, geometry } = this;
    this.bitboards.setOpen(cell, graph.isOpen(cell));
    const isNow = isSpecial(graph, this.ground, cell);
    if (this.flags === undefined && !isNow && graph.terrain.linked === undefined) return;
    this.noteCost(cell);
    // On a seam the flag does not say whether the cell had a rim.
    const was = ((this.flags?.[cell] ?? 0) & SPECIAL) !== 0;
    const hasChanged = isNow !== was || geometry.isOnSeam(cell);
    if (hasChanged || graph.terrain.linked !== undefined)
      this.review(cell, isNow || geometry.isOnSeam(cell) ? SPECIAL : 0);
    if (hasChanged) forEachIn(geometry, surroundings(geometry, cell), (near) => this.review(near));
  }

  private findRims(): void {
    const { geometry, graph, ground } = this;
    const { costs, fences } = graph.terrain;
    const { levels } = costs;
    const plainLevel = costs.levelOf(ground);
    const flagRim = (cell: number): void => this.flag(cell, RIM);
    for (let cell = 0; cell < levels.length; cell++) {
      if (!geometry.flat && geometry.isOnSeam(cell)) this.flag(cell, SPECIAL);
      // The product is 0 for a wall and for plain ground, which is nearly every cell.
      const isPlain =
        Math.imul(levels[cell], levels[cell] - plainLevel) === 0 &&
        (fences === undefined || fences[cell] === 0);
      if (isPlain || !isSpecial(graph, ground, cell)) continue;
      this.noteCost(cell);
      this.flag(cell, SPECIAL);
      forEachIn(geometry, surroundings(geometry, cell), flagRim);
    }
  }

  private noteCost(cell: number): void {
    if (this.graph.costAt(cell) < this.ground) this.cheapCells.add(cell);
    else this.cheapCells.delete(cell);
  }

  private flag(cell: number, flag: number): void {
    (this.flags ??= new Uint8Array(this.geometry.cellCount))[cell] |= flag;
  }

  /** Only a cell's own edit may change its `SPECIAL` flag, as that is how `reread` knows to change its rim. */
  private review(cell: number, special = (this.flags?.[cell] ?? 0) & SPECIAL): void {
    const { graph, geometry, ground } = this;
    let flags = special;
    if (graph.linksAt(cell).leaving.length > 0) flags |= ENTRANCE;
    forEachIn(
      geometry,
      surroundings(geometry, cell),
      (near) => (flags |= isSpecial(graph, ground, near) ? RIM : 0),
    );
    if (flags === (this.flags?.[cell] ?? 0)) return;
    (this.flags ??= new Uint8Array(geometry.cellCount))[cell] = flags;
    this.bitboards.setFlagged(cell, flags !== 0);
  }
}

export function isSpecial(graph: MoverGraph, ground: number, cell: number): boolean {
  return (
    (graph.isOpen(cell) && graph.costAt(cell) !== ground) ||
    (graph.patch ?? graph.terrain).fencesAt(cell) !== 0
  );
}
