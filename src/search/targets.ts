import type { Rectangle } from '../grid/types.js';
import { type Box, boxOf, Metric } from '../graph/metric.js';
import type { Moves } from '../moves/moves.js';
import { lineOfSight } from '../moves/sight.js';
import { boxAround, cluster } from './clusters.js';
import type { Goal } from './search.js';

/** `within` when the mover's own cell has to reach the target. */
export const EXACTLY = -1;
const MOST_GROUPS = 16;

interface Spot {
  readonly cell: number;
  /** The placements that touch the cell. */
  readonly box: Box;
}

interface Group {
  readonly box: Box;
  readonly spots: readonly Spot[];
}

/** Where a search may end: on any of some cells, or within reach of one. */
export class Targets implements Goal {
  readonly cells: readonly number[];
  readonly within: number;
  readonly inSight: boolean;
  /** The one cell that ends the search, or -1 if it is not that simple. */
  readonly only: number;
  private readonly moves: Moves;
  private readonly exact: Set<number> | undefined;
  private grouped: Group[] | undefined = undefined;
  private moveCount: Metric | undefined = undefined;

  constructor(moves: Moves, cells: readonly number[], within = EXACTLY, inSight = false) {
    this.moves = moves;
    this.cells = cells;
    this.within = within === 0 && moves.rules.size === 1 ? EXACTLY : within;
    this.inSight = inSight;
    this.only = this.within === EXACTLY && cells.length === 1 ? cells[0] : -1;
    this.exact = this.within === EXACTLY && cells.length > 1 ? new Set(cells) : undefined;
  }

  /** The targets in a few boxes, so that a thousand of them cost a search little more than sixteen. */
  get groups(): readonly Group[] {
    if (this.grouped !== undefined) return this.grouped;
    const { geometry, rules } = this.moves;
    const size = this.within === EXACTLY ? 1 : rules.size;
    const all = this.cells.map((cell) => ({ cell, box: boxOf(geometry, cell, size) }));
    return (this.grouped = cluster(all, MOST_GROUPS, ({ box }, axis) => (axis === 0 ? box.u : box.v), 2).map(
      (spots) => ({
        box: boxAround(spots.map(({ box }) => box)),
        spots,
      }),
    ));
  }

  /** The same cells, with no reach round them. */
  exactly(): Targets {
    return this.within === EXACTLY ? this : new Targets(this.moves, this.cells);
  }

  reached(cell: number): boolean {
    if (this.only >= 0) return cell === this.only;
    return this.exact === undefined ? this.isWithinReach(cell) : this.exact.has(cell);
  }

  /** A block that holds every cell in reach of one target. It may stick out of the grid. */
  areaAround(cell: number): Rectangle {
    const { geometry, rules } = this.moves;
    const after = Math.max(this.within, 0);
    const before = this.within === EXACTLY ? 0 : after + rules.size - 1;
    const side = before + 1 + after;
    return { x: geometry.xOf(cell) - before, y: geometry.yOf(cell) - before, width: side, height: side };
  }

  /** The measure from a cell to the nearest target, if that is at most `bound`; otherwise `Infinity`. */
  distanceFrom(cell: number, metric: Metric, bound: number): number {
    if (this.only >= 0) {
      const distance = metric.between(cell, this.only);
      return distance <= bound ? distance : Infinity;
    }
    const { u, v } = boxOf(this.moves.geometry, cell);
    let least = Infinity;
    for (const { box, spots } of this.groups) {
      if (metric.toBox(u, v, box) > bound) continue;
      for (const spot of spots) {
        const distance = metric.toBox(u, v, spot.box);
        if (distance <= bound) least = bound = distance;
      }
    }
    return least;
  }

  private isWithinReach(cell: number): boolean {
    const { geometry, rules } = this.moves;
    const metric = (this.moveCount ??= Metric.ofSteps(geometry, rules.diagonals ? 1 : 2));
    const y = geometry.yOf(cell);
    const x = cell - y * geometry.width;
    const u = geometry.uOf(x, y);
    const v = geometry.vOf(x, y);
    for (const { box, spots } of this.groups) {
      if (metric.toBox(u, v, box) > this.within) continue;
      for (const spot of spots) {
        if (metric.toBox(u, v, spot.box) > this.within) continue;
        if (!this.inSight || this.sees(x, y, spot.cell)) return true;
      }
    }
    return false;
  }

  /** Whether a body at (x, y) sees a target from a cell of its own that is nearest to it. */
  private sees(x: number, y: number, target: number): boolean {
    const { geometry, rules } = this.moves;
    let across = 0;
    let down = 0;
    const fromX = x - geometry.xOf(target);
    const fromY = y - geometry.yOf(target);
    for (let offset = 1; offset < rules.size; offset++) {
      if (geometry.gapU(fromX + offset) < geometry.gapU(fromX + across)) across = offset;
      if (geometry.gapV(fromY + offset) < geometry.gapV(fromY + down)) down = offset;
    }
    // Half way round a wrap, the far side of the body is just as near.
    const last = rules.size - 1;
    const lastAcross = geometry.gapU(fromX + last) === geometry.gapU(fromX + across) ? last : across;
    const lastDown = geometry.gapV(fromY + last) === geometry.gapV(fromY + down) ? last : down;
    for (let eyeY = down; eyeY <= lastDown; eyeY += lastDown - down || 1) {
      for (let eyeX = across; eyeX <= lastAcross; eyeX += lastAcross - across || 1) {
        // From the target, since a search asks about many cells only when walls stand close round it.
        if (lineOfSight(this.moves, target, geometry.indexAt(x + eyeX, y + eyeY))) return true;
      }
    }
    return false;
  }
}
