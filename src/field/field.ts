import { readCells } from '../grid/cells.js';
import type { Cell } from '../grid/types.js';
import { type MoverGraph, priceOf } from '../graph/mover-graph.js';
import { Course } from '../shape/course.js';
import { Descent } from './descent.js';
import { startEscape } from './escape.js';
import { AT_SOURCE, DistanceField } from './distance-field.js';

/** The way to some targets from everywhere. It searches only as far as it is asked, and follows edits. */
export interface Field {
  /** The cost of `pathFrom(cell)`: `Infinity` if there is no path. */
  costFrom(cell: Cell): number;
  /** The cell to move to: `null` at the end of the way, or if there is no path. */
  next(cell: Cell): Cell | null;
  /** A cheapest path to the nearest target, both ends included: `null` if there is none. */
  pathFrom(cell: Cell): Cell[] | null;
  /** Moves the targets, and keeps the memory. */
  retarget(targets: Cell | Iterable<Cell>): void;
  /**
   * The field that leads away from the same targets, and follows them when they move. Its paths end at the
   * refuge that is best for the run it takes, and never pass through a target. It floods all that can reach them.
   */
  flee(): Field;
}

/** A field that leads to its targets or, given a `threat`, away from that one's. */
export class TargetField implements Field {
  private readonly distances: DistanceField;
  private readonly descent = new Descent();
  private readonly threat: TargetField | undefined;
  private escape: TargetField | undefined = undefined;
  private targets = new Set<number>();
  /** The version of the mover that the distances are for: -1 if they are for other targets. */
  private version = -1;

  constructor(graph: MoverGraph, threat?: TargetField) {
    this.distances = new DistanceField(graph);
    this.threat = threat;
  }

  costFrom(cell: Cell): number {
    const { distances } = this;
    const start = this.read(cell);
    if (this.threat === undefined && distances.graph.isOpen(start)) {
      if (!distances.reach(start, Infinity)) return Infinity;
      return distances.costs[start] === AT_SOURCE ? 0 : distances.costs[start];
    }
    const path = this.pathFrom(cell);
    return path === null
      ? Infinity
      : priceOf(distances.graph, readCells(distances.graph.geometry, path, 'path'));
  }

  next(cell: Cell): Cell | null {
    const start = this.read(cell);
    const next = this.targets.has(start) ? -1 : this.descent.next(this.distances, start, this.aimFrom(start));
    return next < 0 ? null : this.distances.graph.geometry.cellAt(next);
  }

  pathFrom(cell: Cell): Cell[] | null {
    const { distances } = this;
    const { geometry } = distances.graph;
    const start = this.read(cell);
    const path = [geometry.cellAt(start)];
    if (this.targets.has(start)) return path;
    const [aim, course] = [this.aimFrom(start), new Course()];
    for (let at = start; (at = this.descent.next(distances, at, aim, course)) >= 0;)
      path.push(geometry.cellAt(at));
    return path.length > 1 || (this.threat ?? this).distances.knows(start) ? path : null;
  }

  retarget(targets: Cell | Iterable<Cell>): void {
    const field = this.threat ?? this;
    field.targets = new Set(readCells(this.distances.graph.geometry, targets, 'targets'));
    field.version = -1;
    if (field.escape !== undefined) field.escape.version = -1;
  }

  flee(): Field {
    return this.threat === undefined ? (this.escape ??= new TargetField(this.distances.graph, this)) : this;
  }

  /** Where the way down from a cell ends, if the mover's shape needs to know. */
  private aimFrom(start: number): number {
    const { distances, descent, targets } = this;
    if (distances.graph.rules.shape !== 'line') return -1;
    if (targets.size === 1) return targets.values().next().value!;
    let end = start;
    for (let at = start; at >= 0; at = descent.next(distances, at, -1)) end = at;
    return end;
  }

  /** Checks a cell, and catches up with the grid and the targets. */
  private read(cell: Cell): number {
    const { distances, threat } = this;
    const { graph } = distances;
    const index = graph.geometry.indexOf(cell, 'cell');
    graph.sync();
    if (this.version === graph.version) return index;
    if (threat === undefined) {
      distances.restart(this.targets);
    } else {
      threat.read(cell);
      while (threat.distances.frontier < Infinity) threat.distances.advance();
      startEscape(distances, threat.distances);
    }
    this.version = graph.version;
    return index;
  }
}
