import { type Field, TargetField } from '../field/field.js';
import { type Range, rangeFrom } from '../field/range.js';
import { readCellList } from '../grid/cells.js';
import { checkNumber, checkOptions, MAX_COST, refuse } from '../grid/checks.js';
import { Grid } from '../grid/grid.js';
import type { Cell } from '../grid/types.js';
import { Moves } from '../moves/moves.js';
import { MoverGraph, priceOf } from '../graph/mover-graph.js';
import { Patch } from '../graph/patch.js';
import { sharedTerrain } from '../graph/sharing.js';
import { Terrain } from '../graph/terrain.js';
import { checkStepPenalty, type MoverOptions, readRules } from '../graph/rules.js';
import { lineOfSight } from '../sight/line-of-sight.js';
import { smooth } from '../sight/smooth.js';
import { isCutOff } from './cut-off.js';
import { Planner } from './planner.js';
import { Query } from './query.js';
import { readRequest } from './request.js';
import { changesToRestore, type SavedFinder, savePenalties } from './saved-finder.js';
import { SlicedSearch } from './sliced-search.js';
import type { PathOptions, PathSearch, Result } from './types.js';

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
  /** @internal Whether its terrain is its own. Until it has a penalty, it shares that of equal movers. */
  private ownsTerrain = false;
  /** @internal */
  readonly planner: Planner;
  /** @internal How often `prepare` has been called, for workers to follow. */
  preparations = 0;

  /** By default it is one cell big, moves in four directions and pays the grid's costs. */
  constructor(grid: Grid, options: MoverOptions = {}) {
    if (!(grid instanceof Grid)) refuse('grid', grid, 'a Grid, made by Grid.fromText, fromRows or fromArray');
    this.grid = grid;
    const rules = readRules(options, grid.world.geometry);
    const stepPenalty = checkStepPenalty(options.stepPenalty);
    this.graph = new MoverGraph(
      sharedTerrain(grid.world, rules, options.costs),
      rules,
      stepPenalty && [stepPenalty],
    );
    this.planner = new Planner(new Moves(grid.world, options));
  }

  /**
   * A cheapest path to a cell, or to whichever of several is cheapest to reach. "No path" is a result, but a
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
  findPath(from: Cell, to: Cell | Iterable<Cell>, options?: PathOptions): Result {
    const { planner } = this;
    const request = readRequest(planner.moves, from, to, options);
    planner.sync();
    return new Query(planner, request).advance(Infinity) as Result;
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
  search(from: Cell, to: Cell | Iterable<Cell>, options?: PathOptions): PathSearch {
    return new SlicedSearch(this.planner, readRequest(this.planner.moves, from, to, options, 'search'));
  }

  /** Whether there is any path. It needs no search unless the map has one-way moves. */
  canReach(from: Cell, to: Cell | Iterable<Cell>): boolean {
    const { planner } = this;
    const request = readRequest(planner.moves, from, to);
    if (request.targets.reached(request.start)) return true;
    planner.sync();
    planner.regions.settle();
    if (isCutOff(planner.moves, planner.regions, request.start, request.targets)) return false;
    return (
      planner.moves.reversible || (new Query(planner, request).advance(Infinity) as Result).path !== null
    );
  }

  /** Spends time and memory now for quicker queries. Answers stay exact after any edit. */
  prepare(): void {
    this.planner.prepare();
    this.preparations++;
  }

  /** Adds `extra` to what a cell costs this mover, in place of any earlier penalty. 0 clears it. */
  setPenalty(cell: Cell, extra: number): void {
    const index = this.grid.world.geometry.indexOf(cell, 'cell');
    if (extra !== Infinity) checkNumber(extra, 'extra', 0, MAX_COST);
    this.moves().setPenalty(index, extra);
    const { graph } = this;
    const { world, rules, prices } = graph.sync().terrain;
    if (extra === (prices.penalties.get(index) ?? 0)) return;
    if (!this.ownsTerrain) graph.invalidate(new Terrain(world, rules, prices.copy()));
    this.ownsTerrain = true;
    graph.terrain.setPenalty(index, extra);
  }

  /** Its penalties as plain data. Its options are the game's code, and the grid has a `save` of its own. */
  save(): SavedFinder {
    return savePenalties(this.graph.terrain.prices.penalties, this.graph.geometry);
  }

  /** Replaces its penalties with saved ones. Damaged data is refused, and changes nothing. */
  restore(saved: SavedFinder): void {
    const { terrain, geometry } = this.graph.sync();
    for (const change of changesToRestore(saved, terrain.prices.penalties, geometry))
      this.setPenalty(...change);
  }

  /** Says that the mover's `stepPenalty` now gives other answers, so that fields, ranges and monsters ask again. */
  refresh(): void {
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
  range(from: Cell, maxCost: number): Range {
    const start = this.grid.world.geometry.indexOf(from, 'from');
    return rangeFrom(this.moves(), start, checkNumber(maxCost, 'maxCost', 0));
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
    const field = new TargetField(this.graph);
    field.retarget(targets);
    return field;
  }

  /**
   * Whether no wall of this mover's stands between the centres of two cells. It is symmetric, and does not
   * slip between two walls that touch. The two cells themselves may be walls, and fences do not block it.
   */
  lineOfSight(from: Cell, to: Cell): boolean {
    const { geometry } = this.grid.world;
    return lineOfSight(this.graph.sync(), geometry.indexOf(from, 'from'), geometry.indexOf(to, 'to'));
  }

  /**
   * The cells of a path, both ends among them, between which the mover can walk in straight lines. No shortcut
   * clips a wall or fence with any part of the body, or leaves a road for dearer ground. Both ends of a link
   * and of a step over a wrap's seam are kept. A path that `canFollow` rejects is a `RangeError`.
   * Pass the `avoid` that the path was found with, and the lines keep clear of those cells too.
   *
   * @example
   * ```ts
   * const finder = new Pathfinder(Grid.fromText('....\n....'));
   * const { path } = finder.findPath({ x: 0, y: 0 }, { x: 3, y: 1 });
   * console.log(finder.smooth(path ?? [])); // [ { x: 0, y: 0 }, { x: 3, y: 1 } ]
   * ```
   */
  smooth(path: readonly Cell[], options: Pick<PathOptions, 'avoid'> = {}): Cell[] {
    const graph = this.graph.sync();
    const cells = readCellList(graph.geometry, path, 'path');
    checkOptions(options, ['avoid'], 'smooth');
    const avoid = readCellList(graph.geometry, options.avoid ?? [], 'avoid');
    const waypoints = smooth(graph.view(new Patch(graph.terrain, avoid, cells[0] ?? 0)), cells);
    return waypoints.map((cell) => graph.geometry.cellAt(cell));
  }

  /** Whether every move of a path is legal now. Its first cell may be a wall. */
  canFollow(path: readonly Cell[]): boolean {
    return priceOf(this.graph.sync(), readCellList(this.graph.geometry, path, 'path')) < Infinity;
  }

  /** @internal The mover, in step with the grid. */
  moves(): Moves {
    this.planner.moves.sync();
    return this.planner.moves;
  }
}
