import { Edges, LINK } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { Rules } from '../graph/rules.js';
import { legalSteps } from '../graph/steps.js';
import { lowestBit } from '../grid/bits.js';
import { directionOf, opposite, STEP_X, STEP_Y } from '../grid/geometry.js';
import type { Rectangle } from '../grid/types.js';
import { type AStar, SAME_SUM } from '../search/a-star.js';
import type { CellSuccessors } from '../search/cell-search.js';
import { forcedTurns, onwardFrom } from '../search/forced-turns.js';
import type { Goal } from '../search/goal.js';
import { boxAround, gapTo } from './boxes.js';
import { type Rims, SPECIAL } from './rims.js';
import { CORNER, DIRECTIONS, END, EXTENT, LEGS, NONE, run, SWEPT } from './scanner.js';

/** Sweeps may go this many steps further than the goal is. */
const SPARE_REACH = 4;
/** Nothing that could start another search is called while these are read. */
const edges = new Edges();

/**
 * The successors of jump point search (Harabor and Grastien, 2011 and 2014).
 *
 * Where all ground costs the same, some cheapest path takes its diagonals as early as it can (its vertical
 * steps, if it has no diagonals). Such a path turns off a straight run only at the end of a wall. The argument
 * looks no further than a cell's neighbours, so it fails only on the rim of a special cell. There it still holds
 * with that cell taken for a wall, and the moves that such a wall would forbid are tried one by one.
 */
export class Jumps implements CellSuccessors {
  readonly nodeBits = 0;
  readonly leaps = true;
  readonly bucketsPerUnit: number;
  /** They must show the graph, patch and all, while the search runs. */
  private readonly rims: Rims;
  private readonly graph: MoverGraph;
  /** The areas round the goals. Jumps must stop there, though no bitboard shows them. */
  private readonly boxes: Rectangle[];
  /** How far sweeps may go. It grows with the search, so a short one stays local on a vast map. */
  private reach = 0;

  constructor(graph: MoverGraph, goal: Goal, rims: Rims) {
    const { rules, geometry } = graph;
    this.bucketsPerUnit = rules.diagonals ? 16 : 1;
    this.graph = graph;
    this.rims = rims;
    this.boxes = goal.cells.map((cell) => boxAround(geometry, goal.areaAround(cell)));
  }

  expand(search: AStar): void {
    const { scanner, ground } = this.rims;
    const { current: cell, arrival } = search;
    this.reach ||= Math.min(SPARE_REACH + search.heuristic.estimate(cell) / ground, 1e6) | 0;
    this.reach += 2;
    const record = scanner.recall(cell, arrival, this.reach);
    this.openAll(search, record === NONE ? this.scan(search) : record);
  }

  /** Scans from the current cell, and returns the record. */
  private scan(search: AStar): number {
    const { graph, rims } = this;
    const { current: cell, arrival } = search;
    // The bitboards know of no run that starts in a wall.
    const isOpen = arrival !== LINK || graph.isOpen(cell);
    if (!isOpen || (rims.hasFlags && rims.flags[cell] !== 0))
      return rims.scanner.record(cell, LINK, this.relaxSteps(search, isOpen), this.reach);
    const steps = graph.stepsFrom(cell);
    const directions =
      arrival === LINK
        ? steps
        : waysOn(graph.rules, arrival, steps, graph.stepsFrom(cell - graph.geometry.offsets[arrival]));
    return rims.scanner.record(cell, arrival, directions, this.reach);
  }

  /** Relaxes the edges that no jump can take, and returns the directions of the rest. */
  private relaxSteps(search: AStar, isOpen: boolean): number {
    const { graph } = this;
    const { flags } = this.rims;
    const { current: cell, arrival, g } = search;
    const wanted = arrival === LINK || flags[cell] & SPECIAL ? -1 : ~this.needless(cell, arrival);
    let directions = 0;
    for (let edge = graph.successors(cell, edges) - 1; edge >= 0; edge--) {
      const next = edges.nodes[edge];
      const direction = edges.directions[edge];
      const cost = g + edges.costs[edge];
      if (((wanted >> direction) & 1) === 0 || search.nodes.costTo(next) <= cost * SAME_SUM) continue;
      const isPlainStep = isOpen && ((flags[cell] | flags[next]) & SPECIAL) === 0;
      if (direction !== LINK && isOpen && flags[next] === 0) directions |= 1 << direction;
      else search.relax(next, cost, isPlainStep ? direction : LINK);
    }
    return directions;
  }

  /** Opens the jump points of a record, and the goals that its runs and sweeps pass. */
  private openAll(search: AStar, record: number): void {
    const { scanner, ground, geometry, rules } = this.rims;
    const { current: cell, g } = search;
    const { records } = scanner;
    const sweepCost = ground * rules.diagonalCost;
    const end = records[record + END];
    let pruned = -1;
    for (let at = record + LEGS; at < end; at += 2) {
      const leg = records[at + 1];
      const firstDirection = (leg >> 12) & 7;
      if (firstDirection === pruned) continue;
      const cost = g + ((leg >> 4) & 255) * sweepCost + (leg >> 15) * ground;
      if ((leg & CORNER) === 0) search.relax(records[at], cost, leg & 7);
      // If the corner is already reached as cheaply, the rest of the sweep is another's work.
      else if (search.nodes.costTo(records[at]) <= cost * SAME_SUM) pruned = firstDirection;
    }
    const y = (cell / geometry.width) | 0;
    const x = (cell - Math.imul(y, geometry.width)) | 0;
    for (const box of this.boxes) {
      if (
        this.stepsToLineUp(gapTo(box.x, box.width, x), gapTo(box.y, box.height, y)) > records[record + EXTENT]
      )
        continue;
      for (let rest = records[record + DIRECTIONS]; rest !== 0; rest &= rest - 1)
        this.openBox(search, box, x, y, lowestBit(rest), records[record + SWEPT]);
    }
  }

  /** No fewer steps of a sweep lead to a cell from which a run may enter a box that lies so far off. */
  private stepsToLineUp(across: number, down: number): number {
    return this.rims.rules.diagonals ? Math.min(Math.abs(across), Math.abs(down)) : Math.abs(down);
  }

  /** Opens the cells at which a run, or a sweep and the runs off it, enter a box. */
  private openBox(
    search: AStar,
    box: Rectangle,
    fromX: number,
    fromY: number,
    direction: number,
    swept: number,
  ): void {
    const { bitboards, geometry, rules, ground } = this.rims;
    const first = (bitboards.sweeping >> direction) & 1;
    const last = first * ((swept >> (direction << 3)) & 255);
    for (let steps = first; steps <= last;) {
      const x = fromX + steps * STEP_X[direction];
      const y = fromY + steps * STEP_Y[direction];
      const across = gapTo(box.x, box.width, x);
      const down = gapTo(box.y, box.height, y);
      const skipped = this.stepsToLineUp(across, down);
      if (skipped === 0) {
        const gap = Math.abs(across + down);
        const cell = (y + down) * geometry.width + x + across;
        const cost = search.g + (steps * rules.diagonalCost + gap) * ground;
        // Any cell of a box may end the search, so a run that starts inside one takes a single step.
        if (gap === 0 && steps === 0)
          return search.relax(cell + geometry.offsets[direction], cost + ground, direction);
        if (gap === 0) return search.relax(cell, cost, direction);
        const side = directionOf(Math.sign(across), Math.sign(down));
        const isOnward = ((onwardFrom(rules, direction) >> side) & 1) === 1;
        // A stop at the very edge is a jump point already, or a wall.
        if (
          isOnward &&
          gap < Math.abs(run(bitboards.words, bitboards.addressOf(side, x, bitboards.lineOf(y)), gap + 1))
        )
          search.relax(cell, cost, side);
      }
      steps += skipped || 1;
    }
  }

  /** The steps from a cell that some path which avoids it, and every special cell, makes needless. */
  private needless(cell: number, arrival: number): number {
    const { rims } = this;
    const steps = legalSteps(rims, cell);
    if (((steps >> opposite(arrival)) & 1) === 0) return 0;
    return (
      steps & ~waysOn(rims.rules, arrival, steps, legalSteps(rims, cell - rims.geometry.offsets[arrival]))
    );
  }
}

/** The ways on from a jump point that no path avoiding it does as well. `behind` has the steps of the cell before. */
function waysOn(rules: Rules, arrival: number, steps: number, behind: number): number {
  return (steps & onwardFrom(rules, arrival)) | forcedTurns(rules, arrival, steps, behind);
}
