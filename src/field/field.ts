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

/** The cells that a field and its `flee()` are about. It is a new set whenever they move. */
interface Targets {
  cells: ReadonlySet<number>;
}

/** A field that leads to some targets or, given the up-to-date distances to them as a `threat`, away from them. */
export function fieldOn(
  graph: MoverGraph,
  targets: Targets = { cells: new Set() },
  threat?: () => DistanceField,
): Field {
  const { geometry } = graph;
  const distances = new DistanceField(graph);
  // Only `'line'` needs to know where the way is heading.
  let aims: Aims | undefined;
  let escape: Field | undefined;
  // The version of the mover, and the targets, that the distances are for.
  let version = -1;
  let sources: ReadonlySet<number> | undefined;
  const field: Field = {
    costFrom(cell) {
      refuseOptions(arguments[1], 'field.costFrom');
      const start = read(cell);
      if (threat === undefined && graph.isOpen(start)) {
        if (!distances.reach(start, Infinity)) return Infinity;
        return distances.costs[start] === AT_SOURCE ? 0 : distances.costs[start];
      }
      const path = field.pathFrom(cell);
      return path === null ? Infinity : priceOfPath(graph, path);
    },
    next(cell) {
      refuseOptions(arguments[1], 'field.next');
      const start = read(cell);
      const next = hasArrived(start) ? -1 : stepFrom(start);
      return next < 0 ? null : geometry.cellAt(next);
    },
    pathFrom(cell) {
      refuseOptions(arguments[1], 'field.pathFrom');
      const start = read(cell);
      if (hasArrived(start)) return [geometry.cellAt(start)];
      // A way out must not be pulled across what it flees.
      const path = aims === undefined || threat !== undefined ? walkFrom(start) : lineFrom(start);
      return path.length > 1 || (threat?.() ?? distances).knows(start) ? path : null;
    },
    retarget(cells) {
      refuseOptions(arguments[1], 'field.retarget');
      targets.cells = new Set(readCells(geometry, cells, 'targets'));
    },
    flee() {
      refuseOptions(arguments[0], 'field.flee');
      return threat === undefined ? (escape ??= fieldOn(graph, targets, catchUp)) : field;
    },
  };
  return field;

  function read(cell: Cell): number {
    const index = geometry.indexOf(cell, 'cell');
    catchUp();
    return index;
  }

  function catchUp(): DistanceField {
    if (version === graph.sync().version && sources === targets.cells) return distances;
    if (graph.rules.shape === 'line') aims = aimsOn(distances);
    if (threat === undefined) distances.restart(targets.cells);
    else startEscape(distances, threat());
    version = graph.version;
    sources = targets.cells;
    return distances;
  }

  function hasArrived(cell: number): boolean {
    return threat === undefined && targets.cells.has(cell);
  }

  function stepFrom(cell: number, course?: Course): number {
    return stepDown(distances, cell, aims?.(cell).aim, course);
  }

  function walkFrom(start: number): Cell[] {
    const path: Cell[] = [];
    for (let at = start, course = new Course(); at >= 0; at = stepFrom(at, course))
      path.push(geometry.cellAt(at));
    return path;
  }

  function lineFrom(start: number): Cell[] {
    const path = shapedFrom(start);
    // `next` sees less far ahead, and has the last word on the first step.
    const next = stepFrom(start);
    return next < 0 || geometry.indexOf(path[1], 'cell') === next ? path : [path[0], ...shapedFrom(next)];
  }

  function shapedFrom(start: number): Cell[] {
    const route = new Route(start);
    for (let stop = aims!(start).next; stop !== undefined; stop = stop.next) route.addMove(stop.cell);
    route.cost = distances.costs[start];
    return shapedCells(graph, route);
  }
}
