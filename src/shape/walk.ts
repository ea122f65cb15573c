import { LINK } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { lowestBit } from '../grid/bits.js';
import { directionOf, STEP_X, STEP_Y } from '../grid/geometry.js';
import { PlainCell } from '../grid/plain-cell.js';
import type { Cell } from '../grid/types.js';

// An import is looked up at each use, and a constant of this module is not.
const NewCell = PlainCell;
const ACROSS = Int8Array.from(STEP_X);
const DOWN = Int8Array.from(STEP_Y);

/** Steps that follow each other, and that all pay the same for the cell entered and to the game's rule. */
export interface Section {
  readonly start: number;
  /** Whether a link leads to `start`. If not, the section before ends there. */
  readonly isLinked: boolean;
  readonly price: number;
  readonly penalty: number;
  directions: Uint8Array;
}

const NO_STEPS = new Uint8Array(0);

/** A route's moves, in sections that share some memory. Reordering the steps of one changes no cost. */
export function sectionsOf(graph: MoverGraph, waypoints: readonly number[], memory: Uint8Array): Section[] {
  const { geometry } = graph;
  let cell = waypoints[0];
  let section: Section = { start: cell, isLinked: true, price: 0, penalty: 0, directions: NO_STEPS };
  const sections = [section];
  let first = 0;
  let count = 0;
  for (let at = 1; at < waypoints.length; at++) {
    const isLeg = waypoints[at] >= 0;
    const next = isLeg ? waypoints[at] : ~waypoints[at];
    if (next === cell) continue;
    const direction = isLeg ? 0 : directionOfMove(graph, cell, next);
    const isLinked = direction === LINK;
    const price = isLinked ? 0 : graph.costAt(next);
    const penalty = isLeg || isLinked ? 0 : graph.penaltyFor(cell, next);
    if (isLinked || price !== section.price || penalty !== section.penalty) {
      if (count > first) section.directions = memory.subarray(first, (first = count));
      sections.push(
        (section = { start: isLinked ? next : cell, isLinked, price, penalty, directions: NO_STEPS }),
      );
    }
    if (isLeg) {
      const down = geometry.yOf(next) - geometry.yOf(cell);
      count = addLeg(memory, count, next - cell - down * geometry.width, down, graph.rules.diagonals);
    } else if (!isLinked) memory[count++] = direction;
    cell = next;
  }
  section.directions = memory.subarray(first, count);
  return sections;
}

/** A move that a link could make is left as it is, even if it is a step as well. */
function directionOfMove(graph: MoverGraph, from: number, to: number): number {
  const { flat, width } = graph.geometry;
  const down = +(to - from > 1) - +(to - from < -1);
  // On a flat map with no links, the change in the index tells.
  if (flat && width > 2 && graph.terrain.links.size === 0 && graph.patch === undefined)
    return directionOf(to - from - down * width, down);
  const directions = graph.geometry.directionsBetween(from, to, graph.stepsFrom(from));
  return directions === 0 || graph.linkCost(from, to) < Infinity ? LINK : lowestBit(directions);
}

/** Writes the steps of a leg from a place on, and returns the place after them. */
function addLeg(
  directions: Uint8Array,
  first: number,
  across: number,
  down: number,
  diagonals: boolean,
): number {
  const stepX = across < 0 ? -1 : 1;
  const stepY = down < 0 ? -1 : 1;
  const slants = diagonals ? Math.min(across * stepX, down * stepY) : 0;
  let at = first;
  for (let left = slants, slant = directionOf(stepX, stepY); left > 0; left--) directions[at++] = slant;
  for (let left = down * stepY - slants; left > 0; left--) directions[at++] = 1 + stepY;
  for (let left = across * stepX - slants; left > 0; left--) directions[at++] = 2 - stepX;
  return at;
}

/** Where a step lands: -1 if it is not allowed, or does not pay what the steps of a section do. */
export function stepWithin(graph: MoverGraph, section: Section, cell: number, direction: number): number {
  if (((graph.stepsFrom(cell) >> direction) & 1) === 0) return -1;
  const next = graph.geometry.neighbor(cell, direction);
  const isAlike = graph.costAt(next) === section.price && graph.linkCost(cell, next) === Infinity;
  return isAlike && graph.penaltyFor(cell, next) === section.penalty ? next : -1;
}

/** Every cell of some sections. */
export function cellsOf({ geometry }: MoverGraph, sections: readonly Section[]): Cell[] {
  let count = 0;
  for (const { isLinked, directions } of sections) count += directions.length + (isLinked ? 1 : 0);
  const path = new Array<Cell>(count);
  let at = 0;
  for (const { start, isLinked, directions } of sections) {
    if (isLinked) path[at++] = geometry.cellAt(start);
    if (geometry.flat) {
      let { x, y } = path[at - 1];
      for (let step = 0; step < directions.length; step++)
        path[at++] = new NewCell((x += ACROSS[directions[step]]), (y += DOWN[directions[step]]));
    } else {
      let cell = start;
      for (const direction of directions)
        path[at++] = geometry.cellAt((cell = geometry.neighbor(cell, direction)));
    }
  }
  return path;
}
