import { STRAIGHT } from './hub-labels.js';
import type { JumpPoints } from './jump-points.js';
import type { PointGraph } from './labelling.js';
import type { Legs } from './legs.js';
import type { Rays } from './rays.js';

/** The pieces of path between jump points (Harabor et al., 2019), each usable both ways. */
export class JumpPointGraph implements PointGraph {
  readonly count: number;
  readonly firstEdges = [0];
  readonly targets: number[] = [];
  readonly lengths: number[] = [];
  /** For each edge: the cell that it leads to, and the cell where it bends. */
  readonly legs: number[] = [];
  /** For each point: the directions in which a piece leaves it, and in which a path may go on after a piece. */
  readonly exits: Uint8Array;
  readonly sequels: Uint8Array;

  /** With more than `limit` edges it stops, and is not `complete`. */
  constructor(points: JumpPoints, ahead: Rays, legs: Legs, limit: number) {
    const { cells, departures } = points;
    this.count = cells.length;
    this.exits = new Uint8Array(this.count);
    this.sequels = new Uint8Array(this.count);
    const elbowsByEnd = cells.map((_, point) => new Map([[point, STRAIGHT]]));
    const found: number[] = [];
    for (const [point, from] of cells.entries()) {
      for (let at = ahead.cast(from, found) - 1; at >= 0; at--) {
        const target = found[at] >> 3;
        const to = cells[target];
        const elbow = legs.elbow(from, to);
        const exit = departures[from] & (1 << (elbow === from ? legs.rest : legs.lead));
        if (exit === 0) continue;
        this.exits[point] |= exit;
        this.sequels[target] |= points.waysOn(to, found[at] & 7);
        if (elbowsByEnd[point].has(target)) continue;
        limit -= 2;
        if (limit < 0) return;
        const bend = elbow === from || elbow === to ? STRAIGHT : elbow;
        elbowsByEnd[point].set(target, bend);
        elbowsByEnd[target].set(point, bend);
      }
    }
    for (const [point, elbows] of elbowsByEnd.entries()) {
      for (const [target, elbow] of elbows) {
        this.targets.push(target);
        this.legs.push(cells[target], elbow);
        this.lengths.push(legs.length(cells[point], cells[target]));
      }
      this.firstEdges.push(this.targets.length);
    }
  }

  get complete(): boolean {
    return this.firstEdges.length > this.count;
  }
}
