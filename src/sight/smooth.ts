import type { MoverGraph } from '../graph/mover-graph.js';
import { lowestBit } from '../grid/bits.js';
import { showCell } from '../grid/checks.js';
import { gallop } from '../grid/gallop.js';
import type { Geometry } from '../grid/geometry.js';
import { lineOver } from './line.js';

/** The heading of a move by link or over a seam. */
const HOP = -1;

/**
 * The cells of a path at which a mover has to turn. A leg between two of them is a single move of the path,
 * a run of like steps, or a shortcut past steps that all cost the same, over ground that costs no more and
 * past no step that the game's rules price higher.
 */
export function smooth(graph: MoverGraph, path: readonly number[]): number[] {
  const headings = path.map((_, at) => (at === 0 ? HOP : headingOf(graph, path, at)));
  const penalties = path.map((cell, at) => (headings[at] === HOP ? 0 : graph.penaltyFor(path[at - 1], cell)));
  const waypoints = path.slice(0, 1);
  // The last place of the stretch of steps that all cost the same.
  let limit = 0;
  for (let at = 1; at < path.length; at++) {
    const from = path[at - 1];
    if (headings[at] !== HOP) {
      const cost = graph.costAt(path[at]);
      const penalty = penalties[at];
      const isAlike = (next: number): boolean =>
        penalties[next] === penalty && headings[next] !== HOP && graph.costAt(path[next]) === cost;
      limit = Math.max(limit, at);
      while (isAlike(limit + 1)) limit++;
      while (headings[at + 1] === headings[at]) at++;
      at = gallop(at, limit, (next) => canSlide(graph, from, path[next], cost, penalty));
    }
    waypoints.push(path[at]);
  }
  return waypoints;
}

/** A number that like steps share, or `HOP`. */
function headingOf(graph: MoverGraph, path: readonly number[], at: number): number {
  const { geometry } = graph;
  const cost = graph.costBetween(path[at - 1], path[at]);
  if (cost === Infinity) {
    throw new RangeError(
      `path[${at}] ${showCell(geometry.cellAt(path[at]))} is not one legal move from the cell before it. ` +
        'Pass every cell of a path, and after an edit check it with canFollow.',
    );
  }
  const { u, v } = spanBetween(geometry, path[at - 1], path[at]);
  const adjacent = Math.abs(u) <= 1 + geometry.shiftsRows && Math.abs(v) <= 1 + geometry.shiftsColumns;
  return adjacent && cost < graph.linkCost(path[at - 1], path[at]) ? 5 * (u + 2) + v + 2 : HOP;
}

/**
 * Whether the whole body can follow a line, past no fence, over nothing that costs more than `cost`, and by no step
 * with more than that `penalty`. A big body covers just what the placements that its top-left cell overlaps do, so
 * it needs no rule of its own.
 */
function canSlide(graph: MoverGraph, from: number, to: number, cost: number, penalty: number): boolean {
  if (from === to || !graph.isOpen(from)) return false;
  const { geometry } = graph;
  const { compass, fences } = graph.world;
  const startU = geometry.uAt(from);
  const startV = geometry.vAt(from);
  const span = spanBetween(geometry, from, to);
  const line = lineOver(geometry, span.u, span.v);
  // Two cells overlap while their centres are less than a whole cell apart.
  const overlap = geometry.isHex ? (4 * line.touching) / 3 : line.touching;
  const progress = (u: number, v: number): number => compass.dot(u, v, span.u, span.v);
  const length = progress(span.u, span.v);

  /** Whether a centre is one of the ends, or lies between them and near enough to be swept. */
  const isSwept = (u: number, v: number): boolean => {
    const aside = Math.abs(v * span.u - u * span.v);
    if (aside >= overlap) return false;
    const along = progress(u, v);
    return aside === 0 ? along >= 0 && along <= length : along > 0 && along < length;
  };

  const isInTheWay = (u: number, v: number): boolean => {
    const cell = geometry.indexAtCenter(startU + u, startV + v, geometry.zOf(from));
    // Hexes jut out past the ragged edge of their map, where there is nothing to hit.
    if (cell < 0) return false;
    if (cell !== from && graph.costAt(cell) > cost) return true;
    if (fences.count === 0 && graph.stepPenalties.length === 0) return false;
    for (let rest = geometry.sides | graph.stepsFrom(cell); rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const stepU = compass.stepU[direction];
      const stepV = compass.stepV[direction];
      const next = geometry.beside(cell, direction);
      if (next < 0 || progress(stepU, stepV) < 0 || !isSwept(u + stepU, v + stepV)) continue;
      if (!graph.canStep(cell, direction) || graph.penaltyFor(cell, next) > penalty) return true;
    }
    return false;
  };

  for (let row = 0; row <= line.depth; row++) {
    // No swept centre is as much as two columns from the line.
    const low = Math.floor((row * line.column) / line.depth);
    for (let column = low - 1; column <= low + 2; column++) {
      const u = row * line.outU + column * line.acrossU;
      const v = row * line.outV + column * line.acrossV;
      if (isSwept(u, v) && isInTheWay(u, v)) return false;
    }
  }
  return true;
}

/** From one centre to another in drawn coordinates, without going round a wrap. */
function spanBetween(geometry: Geometry, from: number, to: number): { u: number; v: number } {
  return { u: geometry.uAt(to) - geometry.uAt(from), v: geometry.vAt(to) - geometry.vAt(from) };
}
