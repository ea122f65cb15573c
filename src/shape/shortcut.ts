import type { MoverGraph } from '../graph/mover-graph.js';
import { opposite } from '../grid/geometry.js';
import { firstStep } from './course.js';
import type { Section } from './section.js';

/** How the steps in two neighbouring directions are ordered. The leading one is that which `firstStep` prefers. */
export type Order = 'mixed' | 'lead-first' | 'lead-last';

const CLOCKWISE = [0, 4, 1, 5, 2, 6, 3, 7];

/** A shortest way between two cells of an empty map. It is traced over the real one, and holds the latest trace. */
export class Shortcut {
  /** From the far end backwards, as far as it was clear: each cell, and the cost from there to the end. */
  readonly cells: number[] = [];
  readonly costs: number[] = [];
  /** How many steps it has, and how many of those at the far end are clear. */
  length = 0;
  clearSteps = 0;
  /** After how many steps it bends, unless its order is `'mixed'`. */
  elbow = 0;
  private readonly graph: MoverGraph;
  private readonly clockwise: number[];
  private lead = 0;
  private other = 0;
  private leadCount = 0;

  constructor(graph: MoverGraph) {
    this.graph = graph;
    this.clockwise = CLOCKWISE.filter((direction) => (graph.rules.directions >> direction) & 1);
  }

  /** Says whether every step is legal, and pays what those of a section do. */
  trace(section: Section, from: number, to: number, order: Order): boolean {
    this.split(from, to);
    const { graph, cells, costs, length, lead, other, leadCount } = this;
    const { price, penalty } = section;
    this.elbow = order === 'lead-first' ? leadCount : length - leadCount;
    cells[0] = to;
    costs[0] = 0;
    let leadsLeft = leadCount;
    let clear = 0;
    for (let cell = to; clear < length; clear++) {
      const stepsBefore = length - clear - 1;
      // Bresenham's rule: lead if that keeps the count of leading steps nearer to its share.
      const isLead =
        order === 'mixed'
          ? 2 * leadCount * stepsBefore < (2 * leadsLeft - 1) * length
          : stepsBefore < this.elbow === (order === 'lead-first');
      const direction = isLead ? lead : other;
      const previous = graph.geometry.neighbor(cell, opposite(direction));
      if (previous < 0 || (stepsBefore > 0 && graph.costAt(previous) !== price)) break;
      if (!graph.canStep(previous, direction) || graph.penaltyFor(previous, cell) !== penalty) break;
      leadsLeft -= Number(isLead);
      cells[clear + 1] = previous;
      costs[clear + 1] = costs[clear] + graph.lengthOf(direction) * price + penalty;
      cell = previous;
    }
    this.clearSteps = clear;
    return clear === length;
  }

  /** Finds the two directions that the span between some cells lies between, and how many steps it takes in each. */
  private split(from: number, to: number): void {
    const { clockwise, graph } = this;
    const { u, v, stepU, stepV } = graph.world.compass.measure(from, to);
    let left = clockwise[clockwise.length - 1];
    for (const right of clockwise) {
      const area = stepU[left] * stepV[right] - stepV[left] * stepU[right];
      const leftArea = u * stepV[right] - v * stepU[right];
      const rightArea = v * stepU[left] - u * stepV[left];
      if (leftArea >= 0 && rightArea >= 0) {
        this.lead = firstStep(graph.rules, (1 << left) | (1 << right));
        this.other = this.lead === left ? right : left;
        this.leadCount = ((this.lead === left ? leftArea : rightArea) / area) | 0;
        this.length = ((leftArea + rightArea) / area) | 0;
        return;
      }
      left = right;
    }
  }
}
