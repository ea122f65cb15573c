import { Heap } from '../../search/heap.js';
import type { Core, Meeting, PointGraph } from '../core.js';
import type { Packed } from '../lists.js';
import { addRun, reversed, runTo } from '../runs.js';
import { VIA } from './contraction.js';
import type { Scale } from './scale.js';

/** The cells that upward edges lead to from one cell. */
class Climb {
  size = 0;
  readonly cells: number[] = [];
  readonly distances: number[] = [];
  /** The cell before each. */
  readonly parents: number[] = [];
}

/** A contracted map. Its nodes are cells, and the edges of any cell but a point lead upwards. */
export class Hierarchy implements Core, PointGraph {
  readonly points: readonly number[];
  readonly edges: readonly Packed[];
  readonly unit: number;
  readonly isExact: boolean;
  readonly bytes: number;
  private readonly scale: Scale;
  private readonly heap = new Heap();
  private readonly isPoint: Uint8Array;
  /** By end. */
  private readonly climbs = [new Climb(), new Climb()];
  /** By cell: its place in the latest climb, which counts only if that place holds the cell. */
  private readonly places: Int32Array;

  constructor(scale: Scale, edges: readonly Packed[], points: readonly number[]) {
    const { length } = edges[0].firsts;
    this.points = points;
    this.edges = edges;
    this.scale = scale;
    this.unit = scale.unit;
    this.isExact = scale.isExact;
    this.bytes = edges.reduce((sum, { bytes }) => sum + bytes, 5 * length + 8 * points.length);
    this.places = new Int32Array(length);
    this.isPoint = new Uint8Array(length);
    for (const point of points) this.isPoint[point] = 1;
  }

  approach(end: number, origin: number, meeting: Meeting): void {
    const climb = this.climb(end, origin);
    const { cells, distances, size } = climb;
    for (let at = 0; at < size; at++)
      if (this.isPoint[cells[at]] && !this.isBypassed(end, cells[at], distances[at]))
        meeting.read(end, cells[at], distances[at], true);
    if (end === meeting.sourceEnd) return;
    const other = this.climbs[1 - end];
    for (let at = 0; at < other.size; at++)
      meeting.meetAt(other.cells[at], other.distances[at] + this.distanceIn(climb, other.cells[at]));
  }

  runsTo(end: number, cell: number): number[] {
    const { cells, parents } = this.climbs[end];
    const place = cells.indexOf(cell);
    return place === 0 ? [] : this.unpack(end, parents[place], cell, false, this.runsTo(end, parents[place]));
  }

  wayBack(end: number, point: number, edge: number): number[] {
    return this.unpack(1 - end, this.edges[end].targets[edge], point, true, []);
  }

  private edgesAt(end: number): Packed {
    return this.edges[end % this.edges.length];
  }

  /** Dijkstra's algorithm over the upward edges. */
  private climb(end: number, origin: number): Climb {
    const { places, isPoint, heap } = this;
    const { firsts, targets, lengths } = this.edgesAt(end);
    const climb = this.climbs[end];
    const { cells, distances, parents } = climb;
    cells[0] = origin;
    distances[0] = this.scale.leadAt(end, origin);
    places[origin] = 0;
    climb.size = 1;
    if (!isPoint[origin]) heap.push(origin, distances[0], 0);
    while (heap.size > 0) {
      const lead = heap.leastKey;
      const cell = heap.pop();
      if (lead > distances[places[cell]]) continue;
      for (let edge = firsts[cell]; edge < firsts[cell + 1]; edge++) {
        const next = targets[edge];
        const distance = lead + lengths[edge];
        const old = this.distanceIn(climb, next);
        if (distance >= old) continue;
        if (old === Infinity) places[next] = climb.size++;
        const place = places[next];
        cells[place] = next;
        distances[place] = distance;
        parents[place] = cell;
        if (!isPoint[next]) heap.push(next, distance, 0);
      }
    }
    return climb;
  }

  /** For the latest climb. */
  private distanceIn({ cells, distances, size }: Climb, cell: number): number {
    const place = this.places[cell];
    return place < size && cells[place] === cell ? distances[place] : Infinity;
  }

  /** Whether a point is reached as soon by way of another, whose label then says all that its own would. */
  private isBypassed(end: number, point: number, distance: number): boolean {
    const { firsts, targets, lengths } = this.edgesAt(1 - end);
    for (let edge = firsts[point]; edge < firsts[point + 1]; edge++)
      if (this.distanceIn(this.climbs[end], targets[edge]) + lengths[edge] <= distance) return true;
    return false;
  }

  /** Adds to some runs those of the edge between two cells, which is in the list of the lower, and returns them. */
  private unpack(end: number, from: number, to: number, leadsDown: boolean, runs: number[]): number[] {
    const { firsts, targets, tags } = this.edgesAt(leadsDown ? 1 - end : end);
    let edge = firsts[leadsDown ? to : from];
    while (targets[edge] !== (leadsDown ? from : to)) edge++;
    const tag = tags[edge];
    if (tag >= VIA)
      return this.unpack(end, tag - VIA, to, false, this.unpack(end, from, tag - VIA, true, runs));
    addRun(runs, runTo(to, leadsDown ? reversed(tag) : tag));
    return runs;
  }
}
