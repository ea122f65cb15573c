import type { MoverGraph } from '../graph/mover-graph.js';
import { directionOf, STEP_X, STEP_Y } from '../grid/geometry.js';
import { type Section, stepWithin } from './walk.js';

// For a mover whose diagonal costs just what two sides do. A penalty for each step would break that tie.

/** Takes two sides for each diagonal, where it can. */
export function splitDiagonals(graph: MoverGraph, section: Section): void {
  if (section.penalty > 0) return;
  let cell = section.start;
  const canTake = ([one, other]: number[]): boolean => {
    const middle = stepWithin(graph, section, cell, one);
    return middle >= 0 && stepWithin(graph, section, middle, other) >= 0;
  };
  const split = [...section.directions].flatMap((direction) => {
    const sides = [direction & 3, (direction + 1) & 3];
    const steps = direction < 4 ? undefined : [sides, sides.toReversed()].find(canTake);
    cell = graph.geometry.neighbor(cell, direction);
    return steps ?? direction;
  });
  section.directions = Uint8Array.from(split);
}

/** Takes a diagonal for each two sides that it can stand for. */
export function joinSides(graph: MoverGraph, section: Section): void {
  if (section.penalty > 0) return;
  const { directions } = section;
  let count = 0;
  for (let at = 0, cell = section.start; at < directions.length; at++) {
    const one = directions[at];
    const other = directions[Math.min(at + 1, directions.length - 1)];
    const isCorner = one < 4 && other < 4 && ((one ^ other) & 1) === 1;
    const diagonal = isCorner ? directionOf(STEP_X[one] + STEP_X[other], STEP_Y[one] + STEP_Y[other]) : -1;
    const joins = isCorner && stepWithin(graph, section, cell, diagonal) >= 0;
    if (joins) at++;
    directions[count++] = joins ? diagonal : one;
    cell = graph.geometry.neighbor(cell, joins ? diagonal : one);
  }
  section.directions = directions.subarray(0, count);
}
