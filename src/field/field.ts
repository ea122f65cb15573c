import { refuseOptions } from '../grid/checks.js';
import { readCells } from '../grid/cells.js';
import type { Cell } from '../grid/types.js';
import { type MoverGraph, priceOfPath } from '../graph/mover-graph.js';
import { Route } from '../search/route.js';
import { Course } from '../shape/course.js';
import { shapedCells } from '../shape/reshape.js';
import { type Aims, aimsOn } from './aims.js';
import { stepDown } from './descent.js';
import { startEscape } from './escape.js';
import { AT_SOURCE, DistanceField } from './distance-field.js';

/** The way to some targets from everywhere. It searches only as far as it is asked, and follows edits. */
export interface Field {
  /** The cost of `pathFrom(cell)`: `Infinity` if there is no path. */
  costFrom(cell: Cell): number;
  /** The second cell of `pathFrom(cell)`: `null` at the end of the way, or if there is no path. */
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
  /** Only `'line'` needs to know where the way is heading. */
  private aims: Aims | undefined = undefined;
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
    refuseOptions(arguments[1], 'field.costFrom');
    const { distances } = this;
    const start = this.read(cell);
    if (this.threat === undefined && distances.graph.isOpen(start)) {
      if (!distances.reach(start, Infinity)) return Infinity;
      return distances.costs[start] === AT_SOURCE ? 0 : distances.costs[start];
    }
    const path = this.pathFrom(cell);
    return path === null ? Infinity : priceOfPath(distances.graph, path);
  }

  next(cell: Cell): Cell | null {
    refuseOptions(arguments[1], 'field.next');
    const start = this.read(cell);
    const next = this.targets.has(start) ? -1 : this.stepFrom(start);
    return next < 0 ? null : this.distances.graph.geometry.cellAt(next);
  }

  pathFrom(cell: Cell): Cell[] | null {
    refuseOptions(arguments[1], 'field.pathFrom');
    const start = this.read(cell);
    const { distances, aims, threat } = this;
    if (this.targets.has(start)) return [distances.graph.geometry.cellAt(start)];
    // A way out must not be pulled across what it flees.
    const path =
      aims === undefined || threat !== undefined ? this.walkFrom(start) : this.lineFrom(start, aims);
    return path.length > 1 || (threat ?? this).distances.knows(start) ? path : null;
  }

  retarget(targets: Cell | Iterable<Cell>): void {
    refuseOptions(arguments[1], 'field.retarget');
    const field = this.threat ?? this;
    field.targets = new Set(readCells(this.distances.graph.geometry, targets, 'targets'));
    field.version = -1;
    if (field.escape !== undefined) field.escape.version = -1;
  }

  flee(): Field {
    refuseOptions(arguments[0], 'field.flee');
    return this.threat === undefined ? (this.escape ??= new TargetField(this.distances.graph, this)) : this;
  }

  private stepFrom(cell: number, course?: Course): number {
    return stepDown(this.distances, cell, this.aims?.(cell).aim, course);
  }

  private walkFrom(start: number): Cell[] {
    const path: Cell[] = [];
    for (let at = start, course = new Course(); at >= 0; at = this.stepFrom(at, course))
      path.push(this.distances.graph.geometry.cellAt(at));
    return path;
  }

  private lineFrom(start: number, aims: Aims): Cell[] {
    const { graph, costs } = this.distances;
    const shapedFrom = (cell: number): Cell[] => {
      const route = new Route(cell);
      for (let stop = aims(cell).next; stop !== undefined; stop = stop.next) route.addMove(stop.cell);
      route.cost = costs[cell];
      return shapedCells(graph, route);
    };
    const path = shapedFrom(start);
    // `next` sees less far ahead, and has the last word on the first step.
    const next = this.stepFrom(start);
    return next < 0 || graph.geometry.indexOf(path[1], 'cell') === next
      ? path
      : [path[0], ...shapedFrom(next)];
  }

  /** Checks a cell, and catches up with the grid and the targets. */
  private read(cell: Cell): number {
    const { distances, threat } = this;
    const { graph } = distances;
    const index = graph.geometry.indexOf(cell, 'cell');
    graph.sync();
    if (this.version === graph.version) return index;
    if (graph.rules.shape === 'line') this.aims = aimsOn(distances);
    if (threat === undefined) {
      distances.restart(this.targets);
    } else {
      threat.read(cell);
      startEscape(distances, threat.distances);
    }
    this.version = graph.version;
    return index;
  }
}
