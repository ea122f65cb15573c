import { Edges, LINK } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { legalSteps } from '../graph/steps.js';
import { opposite } from '../grid/geometry.js';
import { type AStar, SAME_SUM } from '../search/a-star.js';
import type { CellSuccessors } from '../search/cell-search.js';
import type { Goal } from '../search/goal.js';
import { RIM, type Rims, SPECIAL } from './rims.js';
import { Scanner } from './scanner.js';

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
  /** They must show the graph, patch and all, while it expands. */
  rims: Rims;
  private readonly graph: MoverGraph;
  private readonly scanner: Scanner;
  private edges: Edges | undefined = undefined;

  constructor(graph: MoverGraph, goal: Goal, rims: Rims) {
    const { rules, geometry } = graph;
    this.bucketsPerUnit = rules.diagonals ? 16 : 1;
    this.graph = graph;
    this.rims = rims;
    this.scanner = new Scanner(geometry, rims.ground, rims.ground * rules.diagonalCost);
    for (const cell of goal.cells) this.scanner.goals.add(geometry, goal.areaAround(cell));
  }

  expand(search: AStar): void {
    const { rims } = this;
    const { terrain, patch, rules, geometry } = this.graph;
    const { current: cell, arrival } = search;
    const steps = terrain.plainSteps[cell];
    if (steps === 0 || arrival === LINK || this.flagsAt(cell) !== 0 || patch?.touches(cell))
      return this.expandAny(search);
    // Without diagonals, a level run turns where the cell behind could not.
    const behind = rules.diagonals ? 0 : terrain.plainSteps[cell - geometry.offsets[arrival]];
    if (behind === 0 && !rules.diagonals) return this.expandAny(search);
    this.scanner.jump(search, rims.bitboards, rims.onward[(arrival << 8) | (behind << 4) | steps]);
  }

  private flagsAt(cell: number): number {
    const { flags } = this.rims;
    return flags === undefined ? 0 : flags[cell];
  }

  /** `expand` for a start, the ends of a link, a rim, and a cell whose steps have to be worked out. */
  private expandAny(search: AStar): void {
    const { graph } = this;
    const { current: cell, arrival, g } = search;
    const flags = this.flagsAt(cell);
    // The bitboards know of no run that starts in a wall.
    const isOpen = graph.isOpen(cell);
    const wanted = arrival === LINK || flags & SPECIAL ? -1 : ~this.needless(cell, arrival);
    if (isOpen && flags === 0)
      return this.scanner.jump(search, this.rims.bitboards, graph.stepsFrom(cell) & wanted);
    const edges = (this.edges ??= new Edges());
    let directions = 0;
    for (let edge = graph.successors(cell, edges) - 1; edge >= 0; edge--) {
      const next = edges.nodes[edge];
      const direction = edges.directions[edge];
      const cost = g + edges.costs[edge];
      if (((wanted >> direction) & 1) === 0 || search.nodes.costTo(next) <= cost * SAME_SUM) continue;
      const isPlainStep = direction !== LINK && isOpen && ((flags | this.flagsAt(next)) & SPECIAL) === 0;
      if (direction !== LINK && isOpen && this.flagsAt(next) === 0) directions |= 1 << direction;
      else search.relax(next, cost, isPlainStep ? direction : LINK);
    }
    this.scanner.jump(search, this.rims.bitboards, directions);
  }

  /** The steps from a cell that some path which avoids it, and every special cell, makes needless. */
  private needless(cell: number, arrival: number): number {
    const { graph, rims } = this;
    const { geometry, rules } = graph;
    const isRim = (this.flagsAt(cell) & RIM) !== 0;
    const stepsFrom = (from: number): number => (isRim ? legalSteps(rims, from) : graph.stepsFrom(from));
    const steps = stepsFrom(cell);
    if (((steps >> opposite(arrival)) & 1) === 0) return 0;
    const behind = rules.diagonals ? 0 : stepsFrom(cell - geometry.offsets[arrival]) << 4;
    return steps & ~rims.onward[(arrival << 8) | steps | behind];
  }
}
