import { Line, spanBetween } from './line.js';
import type { MoverGraph } from '../graph/mover-graph.js';

/**
 * The cells of a path at which a mover has to turn. A leg between two of them is a single move of the path,
 * a run of like steps, or a shortcut past steps that all cost the same, over ground that costs no more and
 * past no step that the game's rules price higher.
 */
export function smooth(graph: MoverGraph, path: readonly number[]): number[] {
  const { geometry } = graph;
  const headings = path.map((_, at) => (at === 0 ? NaN : headingOf(graph, path, at)));
  const extras = path.map((cell, at) => (headings[at] >= 0 ? graph.penaltyFor(path[at - 1], cell) : 0));
  const waypoints = path.slice(0, 1);
  for (let at = 0, limit = 0; at < path.length - 1;) {
    const from = path[at];
    const cost = graph.costAt(path[++at]);
    const extra = extras[at];
    const isAlike = (next: number): boolean =>
      headings[next] >= 0 && graph.costAt(path[next]) === cost && extras[next] === extra;
    const reaches = (to: number): boolean =>
      to !== from &&
      canSlide(graph, from, new Line(geometry, from, ...spanBetween(geometry, from, to)), cost, extra);
    if (limit < at) {
      limit = at;
      while (headings[limit] >= 0 && isAlike(limit + 1)) limit++;
    }
    while (headings[at + 1] === headings[at]) at++;
    // Strides double until one fails and then halve, so a leg of n cells takes about log n looks.
    for (
      let stride = 1, growing = true;
      stride > 0 && at < limit;
      stride = growing ? 2 * stride : stride >> 1
    ) {
      const next = Math.min(at + stride, limit);
      if (reaches(path[next])) at = next;
      else growing = false;
    }
    waypoints.push(path[at]);
  }
  return waypoints;
}

/** A number that like steps share. A hop, by link or over a seam, is `NaN`: it is like no other move. */
function headingOf(graph: MoverGraph, path: readonly number[], at: number): number {
  const { geometry } = graph;
  const cost = graph.costBetween(path[at - 1], path[at]);
  if (cost === Infinity) {
    const { x, y } = geometry.cellAt(path[at]);
    throw new RangeError(
      `path[${at}] (${x}, ${y}) is not one legal move from the cell before it. ` +
        'Pass every cell of a path, and after an edit check it with canFollow.',
    );
  }
  const [u, v] = spanBetween(geometry, path[at - 1], path[at]);
  const adjacent = Math.abs(u) <= 1 + +geometry.shiftsRows && Math.abs(v) <= 1 + +geometry.shiftsColumns;
  return adjacent && cost < graph.linkCost(path[at - 1], path[at]) ? 5 * (u + 2) + v + 2 : NaN;
}

/**
 * Whether the whole body can follow a line, past no fence, over nothing dearer than `cost`, and by no step with a
 * penalty above `extra`. A big body covers just what the placements that its top-left cell overlaps do, so it needs
 * no rule of its own.
 */
function canSlide(graph: MoverGraph, from: number, line: Line, cost: number, extra: number): boolean {
  const { geometry } = graph;
  // Two cells overlap while their centres are less than a whole cell apart.
  const reach = 2 * line.touching - 1;
  return !line.some(reach, (x, y, u, v) => {
    const cell = geometry.indexAt(x, y);
    // Hexes jut out past the ragged edge of their map, where there is nothing to hit.
    if (cell < 0) return false;
    if (cell === from ? !graph.isOpen(cell) : graph.costAt(cell) > cost) return true;
    if (graph.world.fences.count === 0 && graph.stepPenalties.length === 0) return false;
    const steps = graph.stepsFrom(cell);
    return line.someStep(geometry.sides | steps, (stepU, stepV, direction) => {
      if (line.progress(stepU, stepV) < 0 || !line.covers(u + stepU, v + stepV, reach)) return false;
      const next = geometry.beside(x, y, direction);
      return next >= 0 && (((steps >> direction) & 1) === 0 || graph.penaltyFor(cell, next) > extra);
    });
  });
}
