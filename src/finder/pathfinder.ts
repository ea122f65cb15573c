import { type Field, fieldOn } from '../field/field.js';
import { type Range, rangeFrom } from '../field/range.js';
import { readCellList } from '../grid/cells.js';
import {
  checkCount,
  checkNumber,
  checkOptions,
  checkPenalty,
  refuse,
  refuseOptions,
} from '../grid/checks.js';
import { checkGrid, type Grid } from '../grid/grid.js';
import { publicLink } from '../grid/links.js';
import type { Cell, GridLink } from '../grid/types.js';
import { MoverGraph, priceOfPath } from '../graph/mover-graph.js';
import { checkStepPenalty, type MoverOptions, readRules } from '../graph/rules.js';
import { sharedTerrain } from '../graph/sharing.js';
import { Terrain } from '../graph/terrain.js';
import { boxOf, Metric } from '../graph/metric.js';
import { type FieldOfView, fieldOfView } from '../sight/field-of-view.js';
import { cellsInLine, lineOfSight } from '../sight/line-of-sight.js';
import { smooth } from '../sight/smooth.js';
import { ask, isReachable } from './ask.js';
import { Planner } from './planner.js';
import { jobFor, type PreparationJob, readEffort } from './preparation-job.js';
import { changesToRestore, type SavedFinder, savePenalties } from './saved-finder.js';
import { REACH_OPTIONS, readQuestion, RULE_OPTIONS } from './question.js';
import { SlicedSearch } from './sliced-search.js';
import type {
  Destination,
  PathOptions,
  PathSearch,
  PrepareOptions,
  Preparing,
  ReachOptions,
  Result,
  RuleOptions,
} from './types.js';

/**
 * One kind of mover in a world. Make one for each kind and keep it: it sees every edit to the grid.
 *
 * @example
 * ```ts
 * const finder = new Pathfinder(Grid.fromText('.#.\n...'));
 * console.log(finder.findPath({ x: 0, y: 0 }, { x: 2, y: 0 }).cost); // 4
 * ```
 */
export class Pathfinder {
  /** The world that it moves in. */
  readonly grid: Grid;
  /** @internal Call its `sync` before reading it. */
  readonly graph: MoverGraph;
  /** @internal */
  planner: Planner;
  /** @internal The planner as it was before any `prepare`. */
  readonly plainPlanner: Planner;
  /** @internal The calls of `prepare` and `preparing` are numbered. These are the latest begun and done. */
  private readonly preparations = { begun: 0, done: 0 };
  /** @internal How the tables in use were asked for. It is a new object for each set, for workers to follow. */
  preparedWith: PrepareOptions | undefined = undefined;
  /** @internal What its latest call of `prepare` or `preparing` works on. */
  private job: PreparationJob | undefined = undefined;

  /** By default it is one cell big, moves in four directions and pays the grid's costs. */
  constructor(grid: Grid, options: MoverOptions = {}) {
    this.grid = checkGrid(grid, 'grid');
    const rules = readRules(options, grid.world);
    const stepPenalty = checkStepPenalty(options.stepPenalty);
    this.graph = new MoverGraph(
      sharedTerrain(grid.world, rules, options.costs),
      rules,
      stepPenalty && [stepPenalty],
    );
    this.planner = this.plainPlanner = new Planner(this.graph);
  }

  /**
   * A cheapest path to a cell, to any of several, or to any that passes a test. "No path" is a result, but a
   * cell off the grid is a `RangeError`. A one-cell mover may start in a wall, and steps out of it.
   *
   * @example
   * ```ts
   * const finder = new Pathfinder(Grid.fromText('..#.'));
   * const [from, to] = [{ x: 0, y: 0 }, { x: 3, y: 0 }];
   * console.log(finder.findPath(from, to).status); // unreachable
   * console.log(finder.findPath(from, to, { closest: true }).path); // [ { x: 0, y: 0 }, { x: 1, y: 0 } ]
   * ```
   */
  findPath(from: Cell, to: Destination, options?: PathOptions): Result {
    return ask(this.planner, readQuestion(this.graph.geometry, from, to, options));
  }

  /**
   * `findPath`, spread over frames. The answer is legal and truly priced when it is delivered, and was a
   * cheapest one at some moment since this call.
   *
   * @example
   * ```ts
   * const search = new Pathfinder(Grid.fromText('.2.3.')).search({ x: 0, y: 0 }, { x: 4, y: 0 });
   * console.log(search.advance(2)); // undefined
   * console.log(search.advance(100)?.cost); // 7
   * ```
   */
  search(from: Cell, to: Destination, options?: PathOptions): PathSearch {
    return new SlicedSearch(this.planner, readQuestion(this.graph.geometry, from, to, options, 'search'));
  }

  /**
   * Whether `findPath` would find a path. It needs no search unless there are one-way fences, `avoid`, rules of the
   * game's own, or more cells `within` reach of the goals than the grid has.
   *
   * @example
   * ```ts
   * const finder = new Pathfinder(Grid.fromText('...'));
   * const [from, to] = [{ x: 0, y: 0 }, { x: 2, y: 0 }];
   * console.log(finder.canReach(from, to), finder.canReach(from, to, { avoid: [{ x: 1, y: 0 }] })); // true false
   * finder.grid.set(to, '#');
   * console.log(finder.canReach(from, to), finder.canReach(from, to, { within: 1 })); // false true
   * ```
   */
  canReach(from: Cell, to: Destination, options?: ReachOptions): boolean {
    return isReachable(
      this.planner,
      readQuestion(this.graph.geometry, from, to, options, 'canReach', REACH_OPTIONS),
    );
  }

  /** Spends time and memory now for quicker queries. Answers stay exact after any edit. */
  prepare(options: PrepareOptions = {}): void {
    this.preparing({ effort: readEffort(options, 'prepare') }).advance(Infinity);
  }

  /**
   * `prepare`, spread over frames. It measures the map as it is at this call, and the grid may be edited meanwhile.
   * The old tables serve until it is done. If those of a later call are in use by then, they stay.
   *
   * @example
   * ```ts
   * const preparing = new Pathfinder(Grid.fromText('.2.3.')).preparing();
   * console.log(preparing.advance(10)); // false
   * console.log(preparing.advance(1e6)); // true
   * ```
   */
  preparing(options: PrepareOptions = {}): Preparing {
    const effort = readEffort(options, 'preparing');
    const job = (this.job = jobFor(this.graph.sync().terrain, effort, this.job));
    const call = ++this.preparations.begun;
    return {
      advance: (work: number, extra?: unknown): boolean => {
        refuseOptions(extra, 'preparing.advance');
        checkCount(work, 'work', 0);
        if (this.preparations.done >= call) return true;
        const preparation = job.advance(work);
        if (preparation === undefined) return false;
        if (preparation !== this.planner.preparation) this.preparedWith = { effort };
        this.planner = new Planner(this.graph, preparation);
        this.preparations.done = call;
        return true;
      },
    };
  }

  /**
   * Adds `extra` to what a cell costs this mover, in place of any earlier penalty. 0 clears it.
   *
   * @example
   * ```ts
   * const finder = new Pathfinder(Grid.fromText('...'));
   * finder.setPenalty({ x: 1, y: 0 }, 5);
   * console.log(finder.findPath({ x: 0, y: 0 }, { x: 2, y: 0 }).cost); // 7
   * ```
   */
  setPenalty(cell: Cell, extra: number): void {
    refuseOptions(arguments[2], 'finder.setPenalty');
    const index = this.grid.world.geometry.indexOf(cell, 'cell');
    checkPenalty(extra, 'extra');
    const { graph } = this;
    const { world, rules, prices, penaltyEdits } = graph.sync().terrain;
    if (extra === (prices.penalties.get(index) ?? 0)) return;
    // Until its first penalty, it shares the terrain of equal movers.
    if (penaltyEdits.version === 0) graph.invalidate(new Terrain(world, rules, prices.copy()));
    graph.terrain.setPenalty(index, extra);
  }

  /** Its penalties as plain data. Its options are the game's code, and the grid has a `save` of its own. */
  save(): SavedFinder {
    refuseOptions(arguments[0], 'finder.save');
    return savePenalties(this.graph.terrain.prices.penalties, this.graph.geometry);
  }

  /** Replaces its penalties with saved ones. Damaged data is refused, and changes nothing. */
  restore(saved: SavedFinder): void {
    refuseOptions(arguments[1], 'finder.restore');
    const { terrain, geometry } = this.graph.sync();
    for (const change of changesToRestore(saved, terrain.prices.penalties, geometry))
      this.setPenalty(...change);
  }

  /**
   * Says that the mover's `stepPenalty` now gives other answers, so that fields, ranges and monsters ask again.
   *
   * @example
   * ```ts
   * let toll = 0;
   * const finder = new Pathfinder(Grid.fromText('...'), { stepPenalty: () => toll });
   * const field = finder.field({ x: 2, y: 0 });
   * toll = 3;
   * finder.refresh();
   * console.log(field.costFrom({ x: 0, y: 0 })); // 8
   * ```
   */
  refresh(): void {
    refuseOptions(arguments[0], 'finder.refresh');
    this.graph.invalidate();
  }

  /**
   * Every cell that can be reached for at most `maxCost`, with a path to each.
   *
   * @example
   * ```ts
   * const range = new Pathfinder(Grid.fromText('..3..')).range({ x: 0, y: 0 }, 4);
   * console.log(range.cells.length, range.costTo({ x: 2, y: 0 })); // 3 4
   * ```
   */
  range(from: Cell, maxCost: number, options?: RuleOptions): Range {
    const question = readQuestion(this.graph.geometry, from, [], options, 'range', RULE_OPTIONS);
    const findPath = (end: number): Cell[] | null => ask(this.planner, { ...question, cells: [end] }).path;
    return rangeFrom(this.planner, question, checkNumber(maxCost, 'maxCost', 0), findPath);
  }

  /**
   * One search that leads everyone to a cell, or to the nearest of several.
   *
   * @example
   * ```ts
   * const field = new Pathfinder(Grid.fromText('.....')).field({ x: 0, y: 0 });
   * console.log(field.next({ x: 2, y: 0 })); // { x: 1, y: 0 }
   * console.log(field.flee().next({ x: 2, y: 0 })); // { x: 3, y: 0 }
   * ```
   */
  field(targets: Cell | Iterable<Cell>): Field {
    refuseOptions(arguments[1], 'finder.field');
    const field = fieldOn(this.graph);
    field.retarget(targets);
    return field;
  }

  /**
   * Whether nothing `opaque` stands between the centres of two cells. It is symmetric, and does not slip between
   * two opaque cells that touch. The two cells themselves may be opaque, and fences do not block it.
   * It is false between floors.
   */
  lineOfSight(from: Cell, to: Cell): boolean {
    refuseOptions(arguments[2], 'finder.lineOfSight');
    const { geometry } = this.grid.world;
    return lineOfSight(this.graph.sync(), geometry.indexOf(from, 'from'), geometry.indexOf(to, 'to'));
  }

  /**
   * What can be seen within a straight-line `radius`: each clear cell that `lineOfSight` reaches, and each opaque
   * one that borders such a cell on the viewer's side.
   *
   * @example
   * ```ts
   * const view = new Pathfinder(Grid.fromText('..#..')).fieldOfView({ x: 0, y: 0 }, 10);
   * console.log(view.cells.length, view.has({ x: 3, y: 0 })); // 3 false
   * ```
   */
  fieldOfView(from: Cell, radius: number): FieldOfView {
    refuseOptions(arguments[2], 'finder.fieldOfView');
    const eye = this.grid.world.geometry.indexOf(from, 'from');
    return fieldOfView(this.graph.sync(), eye, checkNumber(radius, 'radius', 0));
  }

  /**
   * The cells that a shot from one centre to another passes through, both ends included. Walls do not cut it
   * short: `lineOfSight` is true just when no cell between its ends is opaque. Ends on two floors are a `RangeError`.
   *
   * @example
   * ```ts
   * const finder = new Pathfinder(Grid.fromText('...\n...'));
   * console.log(finder.line({ x: 0, y: 0 }, { x: 2, y: 1 }).map(({ x, y }) => `${x},${y}`).join(' ')); // 0,0 1,0 1,1 2,1
   * ```
   */
  line(from: Cell, to: Cell): Cell[] {
    refuseOptions(arguments[2], 'finder.line');
    const { geometry } = this.grid.world;
    const start = geometry.indexOf(from, 'from');
    const end = geometry.indexOf(to, 'to');
    if (!geometry.sharesFloor(start, end))
      refuse('to.z', to.z ?? 0, `${from.z ?? 0}, as no line leaves its floor`, 'number');
    return cellsInLine(this.graph.sync(), start, end).map((cell) => geometry.cellAt(cell));
  }

  /** The moves from the mover's nearest cell at `from` to another cell, with no walls or links, as `within` counts them. It is `Infinity` between floors. */
  distance(from: Cell, to: Cell): number {
    refuseOptions(arguments[2], 'finder.distance');
    const { geometry, rules } = this.graph;
    const { u, v, z } = boxOf(geometry, geometry.indexOf(from, 'from'));
    const goal = boxOf(geometry, geometry.indexOf(to, 'to'), rules.size);
    return z === goal.z ? Metric.ofMoves(geometry, rules).toBox(u, v, goal) : Infinity;
  }

  /**
   * The cells that are one legal move away, by a step or a link.
   *
   * @example
   * ```ts
   * const finder = new Pathfinder(Grid.fromText('#..'));
   * console.log(finder.neighbors({ x: 1, y: 0 })); // [ { x: 2, y: 0 } ]
   * ```
   */
  neighbors(cell: Cell): Cell[] {
    refuseOptions(arguments[1], 'finder.neighbors');
    const { geometry } = this.graph.sync();
    const exits = this.graph.exitsFrom(geometry.indexOf(cell, 'cell'));
    return Array.from(new Set(exits), (next) => geometry.cellAt(next));
  }

  /**
   * The link that this mover takes from one cell to another: the cheapest that it may. It is `null` if a step costs
   * no more, or if there is no such move. A `turnCost` or `stepPenalty` that was given to one call is not counted.
   *
   * @example
   * ```ts
   * const grid = Grid.fromText('.#.');
   * const [west, east] = [{ x: 0, y: 0 }, { x: 2, y: 0 }];
   * grid.link(west, east, { tag: 'jump', cost: 3 });
   * grid.link(west, east, { tag: 'fly', cost: 2 });
   * console.log(new Pathfinder(grid).linkBetween(west, east)?.tag); // fly
   * console.log(new Pathfinder(grid, { links: ['jump'] }).linkBetween(west, east)?.tag); // jump
   * ```
   */
  linkBetween(from: Cell, to: Cell): GridLink | null {
    refuseOptions(arguments[2], 'finder.linkBetween');
    const { geometry } = this.grid.world;
    const link = this.graph.sync().linkBetween(geometry.indexOf(from, 'from'), geometry.indexOf(to, 'to'));
    return link === undefined ? null : publicLink(geometry, link);
  }

  /**
   * The cells of a path, both ends among them, between which the mover can walk in straight lines. No shortcut
   * clips a wall or fence with any part of the body, or leaves a road for more expensive ground. Both ends of a link
   * and of a step over a wrap's seam are kept. A path that `canFollow` rejects is a `RangeError`.
   * Pass the `avoid` and `stepPenalty` that the path was found with, and the lines obey them too.
   *
   * @example
   * ```ts
   * const finder = new Pathfinder(Grid.fromText('....\n....'));
   * const { path } = finder.findPath({ x: 0, y: 0 }, { x: 3, y: 1 });
   * console.log(finder.smooth(path ?? [])); // [ { x: 0, y: 0 }, { x: 3, y: 1 } ]
   * ```
   */
  smooth(path: readonly Cell[], options: RuleOptions = {}): Cell[] {
    const graph = this.graph.sync();
    const cells = readCellList(graph.geometry, path, 'path');
    checkOptions(options, RULE_OPTIONS, 'smooth');
    const avoid = readCellList(graph.geometry, options.avoid ?? [], 'avoid');
    const stepPenalty = checkStepPenalty(options.stepPenalty);
    const waypoints = smooth(graph.seenBy({ start: cells[0] ?? 0, avoid, stepPenalty }), cells);
    return waypoints.map((cell) => graph.geometry.cellAt(cell));
  }

  /** Whether every move of a path is legal now. Its first cell may be a wall. */
  canFollow(path: readonly Cell[]): boolean {
    refuseOptions(arguments[1], 'finder.canFollow');
    return priceOfPath(this.graph.sync(), path) < Infinity;
  }
}

/** @internal */
export function checkFinder(finder: unknown, name: string): Pathfinder {
  return finder instanceof Pathfinder
    ? finder
    : refuse(name, finder, 'a Pathfinder, made by new Pathfinder(grid)');
}
