import type { MoverGraph } from '../graph/mover-graph.js';
import { CLOCKWISE } from '../grid/geometry.js';
import { firstStep } from './course.js';
import type { Section } from './section.js';

/** How the steps in two neighbouring directions are ordered. The leading one is that which `firstStep` prefers. */
export type Order = 'mixed' | 'lead-first' | 'lead-last';

/** A shortest way between two cells of an empty map, traced backwards over the real one. */
export interface Shortcut {
  /** By step, the cell entered. Those before an obstacle are missing. */
  readonly cells: number[];
  readonly cost: number;
  /** How many steps were left to trace at an obstacle: 0 if it is clear. */
  readonly stepsLeft: number;
  /** After how many steps it bends, unless its order is `'mixed'`. */
  readonly elbow: number;
}

/** It is clear where every step is legal, and pays what those of a section do. */
export function traceShortcut(
  graph: MoverGraph,
  { price, penalty }: Section,
  from: number,
  to: number,
  order: Order,
): Shortcut {
  const { geometry } = graph;
  const { stepU, stepV } = graph.world.compass;
  const { lead, other, leadCount, length } = split(graph, from, to);
  const elbow = order === 'lead-first' ? leadCount : length - leadCount;
  const share = order === 'mixed' ? leadCount : order === 'lead-first' ? length : 0;
  const distance = leadCount * graph.lengthOf(lead) + (length - leadCount) * graph.lengthOf(other);
  const cost = price * distance + penalty * length;
  const cells = new Array<number>(length + 1);
  // Stepping in drawn coordinates needs no division, on any layout.
  let u = geometry.uAt(to);
  let v = geometry.vAt(to);
  const z = geometry.zOf(to);
  let leadsLeft = leadCount;
  let stepsLeft = length;
  for (let cell = to; stepsLeft > 0; stepsLeft--) {
    cells[stepsLeft] = cell;
    // Bresenham's rule: lead if that keeps the count of leading steps nearer to its share.
    const leads = Number(2 * share * (stepsLeft - 1) < (2 * leadsLeft - 1) * length);
    const direction = other + leads * (lead - other);
    u -= stepU[direction];
    v -= stepV[direction];
    const previous = geometry.indexAtCenter(u, v, z);
    if (previous < 0 || (stepsLeft > 1 && graph.costAt(previous) !== price)) break;
    if (!graph.canStep(previous, direction) || graph.penaltyFor(previous, cell) !== penalty) break;
    leadsLeft -= leads;
    cell = previous;
  }
  return { cells, cost, stepsLeft, elbow };
}

/** The two directions that the span between some cells lies between, and how many steps it takes. */
function split(
  { rules, world }: MoverGraph,
  from: number,
  to: number,
): Record<'lead' | 'other' | 'leadCount' | 'length', number> {
  const { u, v, stepU, stepV } = world.compass.measure(from, to);
  // The last direction clockwise is north-west, or else west.
  let left = rules.directions >> 7 ? 7 : 3;
  for (let at = 0; ; at++) {
    const right = CLOCKWISE[at];
    if (((rules.directions >> right) & 1) === 0) continue;
    const lefts = u * stepV[right] - v * stepU[right];
    const rights = v * stepU[left] - u * stepV[left];
    if (lefts < 0 || rights < 0) {
      left = right;
      continue;
    }
    const area = stepU[left] * stepV[right] - stepV[left] * stepU[right];
    const lead = firstStep(rules, (1 << left) | (1 << right));
    return {
      lead,
      other: left + right - lead,
      leadCount: ((lead === left ? lefts : rights) / area) | 0,
      length: ((lefts + rights) / area) | 0,
    };
  }
}
