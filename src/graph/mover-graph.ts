import { lowestBit } from '../grid/bits.js';
import { readCellList } from '../grid/cells.js';
import { checkPenalty } from '../grid/checks.js';
import { type Geometry, opposite } from '../grid/geometry.js';
import type { Link } from '../grid/links.js';
import type { Cell } from '../grid/types.js';
import type { World } from '../grid/world.js';
import { WALL } from './cost-layer.js';
import { Edges, type Graph, LINK } from './graph.js';
import { Patch } from './patch.js';
import type { Rules, StepPenalty } from './rules.js';
import { legalSteps } from './steps.js';
import type { CellLinks, CellState, Terrain } from './terrain.js';

/** Where a question starts, and how it sees the mover. */
export interface Outset {
  readonly start: number;
  readonly avoid: readonly number[];
  readonly stepPenalty: StepPenalty | undefined;
}

/**
 * What one mover may do: the edges in and out of each cell, steps and links together. It is a terrain seen
 * through the game's own rules and, for one question, through a patch. Reading it changes nothing.
 */
export class MoverGraph implements Graph {
  terrain: Terrain;
  readonly world: World;
  readonly geometry: Geometry;
  readonly rules: Rules;
  readonly stepPenalties: readonly StepPenalty[];
  readonly patch: Patch | undefined;
  /** What `version` is ahead of the terrain's log by, and the version before which that log says too little. */
  private lead = 0;
  private horizon = 0;

  constructor(
    terrain: Terrain,
    rules = terrain.rules,
    stepPenalties: readonly StepPenalty[] = [],
    patch?: Patch,
  ) {
    this.terrain = terrain;
    this.world = terrain.world;
    this.geometry = terrain.geometry;
    this.rules = rules;
    this.stepPenalties = stepPenalties;
    this.patch = patch;
  }

  /**
   * The graph as one question sees it: with walls at `avoid`, except under a body at `start`, and perhaps one
   * more rule. It does not follow edits, but a `lasting` one has a patch that can hide them.
   */
  seenBy({ start, avoid, stepPenalty }: Outset, lasting = false): MoverGraph {
    const { terrain, rules, stepPenalties } = this;
    const patch = avoid.length > 0 || lasting ? new Patch(terrain, avoid, start) : undefined;
    if (patch === undefined && stepPenalty === undefined) return this;
    return new MoverGraph(
      terrain,
      rules,
      stepPenalty ? [...stepPenalties, stepPenalty] : stepPenalties,
      patch,
    );
  }

  /** Catches up with the grid. */
  sync(): this {
    this.terrain.sync();
    return this;
  }

  /** Rises whenever an edge may have changed. */
  get version(): number {
    return this.terrain.edits.version + this.lead;
  }

  /** Visits each cell edited since a version, with what it was before. Says false, instead, if anything may have changed. */
  forEachEditSince(version: number, visit: (cell: number, old: CellState) => void): boolean {
    return !this.isInvalidSince(version) && this.terrain.edits.forEachSince(version - this.lead, visit);
  }

  isInvalidSince(version: number): boolean {
    return version < this.horizon;
  }

  /** Notes that anything may have changed, and goes on with the same terrain or another. */
  invalidate(terrain = this.terrain): void {
    this.horizon = this.version + 1;
    this.terrain = terrain;
    this.lead = this.horizon - terrain.edits.version;
  }

  /** No open cell costs less than this. */
  get cheapest(): number {
    return this.terrain.costs.cheapest;
  }

  /** Whether the regions tell just what can be reached. One-way fences, a patch or a rule may shut more off. */
  get followsRegions(): boolean {
    const isAltered = this.stepPenalties.length > 0 || Boolean(this.patch?.avoided.size);
    return !this.terrain.hasOneWayFences && !isAltered;
  }

  /** Whether the body fits at a cell. */
  isOpen(cell: number): boolean {
    return (this.patch ?? this.terrain).isOpen(cell);
  }

  /** Whether a single cell is a wall to this mover, whatever its size. */
  isWall(cell: number): boolean {
    if (this.rules.size === 1) return !this.isOpen(cell);
    return this.terrain.ground.levels[cell] === WALL || this.patch?.avoided.has(cell) === true;
  }

  /** What entering a cell by a straight step costs, before any `stepPenalty`. */
  costAt(cell: number): number {
    const state = this.patch?.stateOf(cell);
    return state === undefined ? this.terrain.costs.at(cell) : state.cost;
  }

  /** A step costs its length times the cost of the cell entered. */
  lengthOf(direction: number): number {
    return direction < 4 ? 1 : this.rules.diagonalCost;
  }

  /** The directions in which walls and fences allow a step from a cell, which may itself be a wall. */
  stepsFrom(cell: number): number {
    return this.patch?.touches(cell) ? legalSteps(this.patch, cell) : this.terrain.stepsFrom(cell);
  }

  canStep(cell: number, direction: number): boolean {
    return ((this.stepsFrom(cell) >> direction) & 1) === 1;
  }

  linksAt(cell: number): CellLinks {
    return this.patch?.stateOf(cell)?.links ?? this.terrain.linksAt(cell);
  }

  /** The moves out of a cell, which may be a wall. */
  successors(cell: number, out: Edges): number {
    let count = 0;
    for (let rest = this.stepsFrom(cell); rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const next = this.geometry.neighbor(cell, direction);
      const cost = this.stepCost(cell, next, direction);
      if (cost < Infinity) count = out.put(count, next, cost, direction);
    }
    for (const { to, cost } of this.linksAt(cell).leaving)
      if (this.isOpen(to)) count = out.put(count, to, cost, LINK);
    return count;
  }

  /** The cells that those moves lead to. */
  exitsFrom(cell: number): number[] {
    const edges = new Edges();
    this.successors(cell, edges);
    return edges.nodes;
  }

  /** The moves from open cells into an open cell. */
  predecessors(cell: number, out: Edges): number {
    let count = 0;
    for (let rest = this.stepsInto(cell); rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const previous = this.geometry.neighbor(cell, direction);
      const cost = this.stepCost(previous, cell, direction);
      if (cost < Infinity) count = out.put(count, previous, cost, direction);
    }
    for (const { from, cost } of this.linksAt(cell).arriving)
      if (this.isOpen(from)) count = out.put(count, from, cost, LINK);
    return count;
  }

  /** The cost of the cheapest single move between two cells: `Infinity` if there is none. */
  costBetween(from: number, to: number): number {
    return this.isOpen(to) ? Math.min(this.stepCostBetween(from, to), this.linkCost(from, to)) : Infinity;
  }

  /** The link that is the cheapest move between two cells, if one is. A step wins a tie. */
  linkBetween(from: number, to: number): Link | undefined {
    const link = this.linksAt(from).leaving.find((each) => each.to === to);
    return link && this.isOpen(to) && link.cost < this.stepCostBetween(from, to) ? link : undefined;
  }

  /** `Infinity` where there is no link that this mover may take. */
  linkCost(from: number, to: number): number {
    for (const link of this.linksAt(from).leaving) if (link.to === to) return link.cost;
    return Infinity;
  }

  /** What a step that walls and fences allow costs: `Infinity` if a rule forbids it. */
  stepCost(from: number, to: number, direction: number): number {
    // Round a wrap that is one cell wide, a step goes nowhere.
    if (from === to) return Infinity;
    return this.lengthOf(direction) * this.costAt(to) + this.penaltyFor(from, to);
  }

  /** What the game's rules add to a step. */
  penaltyFor(from: number, to: number): number {
    return this.stepPenalties.length === 0 ? 0 : this.askRules(from, to);
  }

  /** It stands apart, so that `penaltyFor` is small enough to be inlined. */
  private askRules(from: number, to: number): number {
    let sum = 0;
    for (const stepPenalty of this.stepPenalties) {
      const extra = stepPenalty(this.geometry.cellAt(from), this.geometry.cellAt(to));
      sum += checkPenalty(extra, 'What stepPenalty returns, unless it is Infinity,');
    }
    return sum;
  }

  /** `Infinity` where no legal step joins two cells. */
  stepCostBetween(from: number, to: number): number {
    for (let rest = this.stepsFrom(from); rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      if (this.geometry.neighbor(from, direction) === to) return this.stepCost(from, to, direction);
    }
    return Infinity;
  }

  /** The directions in which lie the open neighbours that can step into a cell. */
  stepsInto(cell: number): number {
    const { geometry } = this;
    if (!this.terrain.hasOneWayFences && !this.patch?.touches(cell)) return this.stepsFrom(cell);
    let steps = 0;
    for (let rest = this.rules.directions; rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const previous = geometry.beside(cell, direction);
      if (previous >= 0 && this.isOpen(previous) && this.canStep(previous, opposite(direction)))
        steps |= 1 << direction;
    }
    return steps;
  }
}

/** What walking a path costs now, turns aside: `Infinity` if any move is illegal. */
export function priceOfPath(graph: MoverGraph, path: readonly Cell[]): number {
  return priceOf(graph, readCellList(graph.geometry, path, 'path'));
}

export function priceOf(graph: MoverGraph, cells: readonly number[]): number {
  let cost = 0;
  for (let at = 1; at < cells.length; at++) cost += graph.costBetween(cells[at - 1], cells[at]);
  return cost;
}
