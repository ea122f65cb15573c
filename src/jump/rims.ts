import { forEachIn, someIn, surroundings } from '../graph/bodies.js';
import { MoverGraph } from '../graph/mover-graph.js';
import type { Rules } from '../graph/rules.js';
import type { Obstacles } from '../graph/steps.js';
import type { Terrain } from '../graph/terrain.js';
import type { Geometry } from '../grid/geometry.js';
import { Bitboards } from './bitboards.js';
import { Scanner } from './scanner.js';

/** Why a jump must stop at a cell. */
const RIM = 1;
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
  readonly ground: number;
  readonly bitboards: Bitboards;
  readonly scanner: Scanner;
  /** The reasons for each cell. */
  readonly flags: Uint8Array;
  /** False until any cell may have one, which spares a search reading them. */
  hasFlags: boolean;
  /** The cells that are cheaper than the ground. */
  readonly cheapCells = new Set<number>();
  private readonly plain: MoverGraph;
  /** What it shows: the terrain, or one question's view of it. */
  private graph: MoverGraph;
  private version: number;

  constructor(terrain: Terrain, ground: number) {
    const { geometry, costs, rules } = terrain;
    this.plain = new MoverGraph(terrain);
    this.graph = this.plain;
    this.geometry = geometry;
    this.rules = rules;
    this.ground = ground;
    this.version = this.plain.version;
    this.flags = new Uint8Array(geometry.cellCount);
    this.hasFlags = !isEven(terrain, ground) || terrain.links.size > 0;
    if (this.hasFlags) this.findFlags();
    this.bitboards = new Bitboards(geometry, rules, costs.levels, this.hasFlags ? this.flags : undefined);
    this.scanner = new Scanner(this.bitboards);
  }

  isOpen(cell: number): boolean {
    return this.graph.isOpen(cell) && (this.flags[cell] & SPECIAL) === 0;
  }

  fencesAt(): number {
    return 0;
  }

  /** Catches up with the terrain. Says false after too many edits, or while it shows a search's view. */
  update(): boolean {
    const { plain, version } = this;
    if (this.graph !== plain) return false;
    if (version !== plain.version && !plain.forEachEditSince(version, (cell) => this.reread(cell)))
      return false;
    this.version = plain.version;
    return true;
  }

  /** Shows a view in place of the terrain. Without one, it shows the terrain again. */
  show(view = this.plain): void {
    const before = this.graph;
    this.graph = view;
    for (const cell of (view.patch ?? before.patch)?.states.keys() ?? []) this.reread(cell);
  }

  private reread(cell: number): void {
    const { graph, geometry } = this;
    this.scanner.forget();
    this.bitboards.setOpen(cell, graph.isOpen(cell));
    this.noteCost(cell);
    const isNow = isSpecial(graph, this.ground, cell);
    const was = (this.flags[cell] & SPECIAL) !== 0;
    // On a seam the flag does not say whether the cell had a rim.
    const isOnSeam = geometry.isOnSeam(cell);
    this.review(cell, isNow || isOnSeam ? SPECIAL : 0);
    if (isNow !== was || isOnSeam)
      forEachIn(geometry, surroundings(geometry, cell), (near) => this.review(near));
  }

  private findFlags(): void {
    const { geometry, graph, ground, flags } = this;
    const { costs, fences, links } = graph.terrain;
    const { levels } = costs;
    const plainLevel = costs.levelOf(ground);
    for (const [cell, { leaving }] of links) if (leaving.length > 0) flags[cell] = ENTRANCE;
    for (let cell = 0; cell < levels.length; cell++) {
      if (!geometry.flat && geometry.isOnSeam(cell)) flags[cell] |= SPECIAL;
      // The product is 0 for a wall and for plain ground, which is nearly every cell.
      const isPlain =
        Math.imul(levels[cell], levels[cell] - plainLevel) === 0 &&
        (fences === undefined || fences[cell] === 0);
      if (isPlain || !isSpecial(graph, ground, cell)) continue;
      this.noteCost(cell);
      flags[cell] |= SPECIAL;
      forEachIn(geometry, surroundings(geometry, cell), (near) => (flags[near] |= RIM));
    }
  }

  private noteCost(cell: number): void {
    if (this.graph.costAt(cell) < this.ground) this.cheapCells.add(cell);
    else this.cheapCells.delete(cell);
  }

  /** Only a cell's own edit may change its `SPECIAL` flag, as that is how `reread` knows to change its rim. */
  private review(cell: number, special = this.flags[cell] & SPECIAL): void {
    const { graph, geometry, ground } = this;
    let flags = special;
    if (graph.linksAt(cell).leaving.length > 0) flags |= ENTRANCE;
    if (someIn(geometry, surroundings(geometry, cell), (near) => isSpecial(graph, ground, near)))
      flags |= RIM;
    if (flags === this.flags[cell]) return;
    this.flags[cell] = flags;
    this.hasFlags = true;
    this.bitboards.setFlagged(cell, flags !== 0);
  }
}

/** Whether no cell is special. */
export function isEven({ costs, fences, geometry }: Terrain, ground: number): boolean {
  return costs.uniform && costs.cheapest === ground && fences === undefined && geometry.flat;
}

export function isSpecial(graph: MoverGraph, ground: number, cell: number): boolean {
  return (
    (graph.isOpen(cell) && graph.costAt(cell) !== ground) ||
    (graph.patch ?? graph.terrain).fencesAt(cell) !== 0
  );
}
