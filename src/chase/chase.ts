import { checkFinder, type Pathfinder } from '../finder/pathfinder.js';
import { flood } from '../graph/flood.js';
import type { Edges } from '../graph/graph.js';
import { readCells } from '../grid/cells.js';
import { checkCount, checkOptions, showCell } from '../grid/checks.js';
import { checkText } from '../grid/saved.js';
import type { Cell } from '../grid/types.js';
import { type Handle, SHARED_OPTIONS } from '../pursuit/handle.js';
import { Movers } from '../pursuit/movers.js';
import { checkNonNegative } from '../pursuit/pursuer.js';
import { Pursuit } from '../pursuit/pursuit.js';
import type { Inspection, PursuerOptions, Units } from '../pursuit/types.js';
import { Agent } from './agent.js';
import { inspectAgent } from './inspection.js';
import { restoreChase, saveChase, type SavedChase } from './saving.js';
import { Stage } from './stage.js';
import { step } from './step.js';
import type { Monster, MonsterOptions } from './types.js';

/**
 * Monsters after a moving player, or after each other. They never overlap, and the same calls always give the
 * same chase.
 *
 * @example
 * ```ts
 * const chase = new Chase(new Pathfinder(Grid.fromText('....')));
 * const monster = chase.add({ x: 0, y: 0 });
 * chase.step({ x: 3, y: 0 });
 * console.log(monster.x); // 1
 * ```
 */
export class Chase {
  private readonly finder: Pathfinder;
  private readonly units: Units;
  private readonly stage: Stage;
  /** @internal */
  readonly pursuit: Pursuit<Agent>;
  private isStepping = false;

  /** `finder` is the kind of mover that monsters are, unless they are added with another. */
  constructor(finder: Pathfinder) {
    const { geometry } = checkFinder(finder, 'finder').graph;
    this.finder = finder;
    this.units = {
      noun: 'monster',
      cellSize: 1,
      cellTime: 1,
      mostLag: 0,
      readPlace: (cell, name) => geometry.cellAt(geometry.indexOf(cell, name)),
      cellOf: (cell) => geometry.indexOf(cell, 'cell'),
      checkAmount: (value, name) => checkCount(value, name, 0),
      checkSpeed: checkNonNegative,
    };
    this.stage = new Stage(geometry);
    this.pursuit = new Pursuit(finder, this.units);
  }

  /** Every monster, oldest first. It is safe to remove monsters while looping over it. */
  get monsters(): readonly Monster[] {
    return this.pursuit.roster.handles as unknown as Monster[];
  }

  /**
   * Puts a new monster on a cell. Its whole body must be clear of walls and of other monsters of its layer.
   *
   * @example
   * ```ts
   * const chase = new Chase(new Pathfinder(Grid.fromText('......')));
   * const knight = chase.add({ x: 0, y: 0 }, { team: 'blue', intent: { chase: 'red' } });
   * const orc = chase.add({ x: 5, y: 0 }, { team: 'red', intent: { chase: 'blue' } });
   * chase.step();
   * console.log(knight.x, orc.x, knight.target === orc); // 1 4 true
   * ```
   */
  add(cell: Cell, options: MonsterOptions = {}): Monster {
    this.checkIdle('add');
    checkOptions(options, ['finder', ...SHARED_OPTIONS], 'add');
    const agent = this.agentWith(options);
    agent.placeAt(this.checkRoom(agent, cell));
    const monster = this.pursuit.roster.add(agent);
    this.stage.boardOf(agent).enter(agent);
    return monster as unknown as Monster;
  }

  /** Takes a monster out, and frees its cells. Says false if it was not in this chase. */
  remove(monster: Monster): boolean {
    this.checkIdle('remove');
    const agent = this.pursuit.roster.find(monster);
    if (agent === undefined) return false;
    agent.board.leave(agent);
    this.pursuit.roster.remove(agent);
    return true;
  }

  /** Puts a monster on a cell at once, as `add` would, and ends any move under way. */
  place(monster: Monster, cell: Cell): void {
    this.checkIdle('place');
    const agent = this.pursuit.roster.present(monster);
    const index = this.checkRoom(agent, cell);
    agent.board.leave(agent);
    agent.placeAt(index);
    agent.board.enter(agent);
  }

  /** The monster of a layer whose body covers a cell, if any does. A cell off the grid is a `RangeError`. */
  at(cell: Cell, layer = 'ground'): Monster | undefined {
    const index = this.stage.geometry.indexOf(cell, 'cell');
    return this.stage.boards.get(checkText(layer, 'layer'))?.at(index)?.handle as Monster | undefined;
  }

  /**
   * Where `add` or `place` could put a monster, the fewest moves from a cell: the cell itself if it is free. It
   * looks past monsters but not through walls, except to get out of one. `null` if there is no such cell.
   *
   * @example
   * ```ts
   * const chase = new Chase(new Pathfinder(Grid.fromText('...')));
   * const nest = { x: 0, y: 0 };
   * chase.add(nest);
   * console.log(chase.freeCellNear(nest)); // { x: 1, y: 0 }
   * ```
   */
  freeCellNear(cell: Cell, options: Pick<MonsterOptions, 'finder' | 'layer'> = {}): Cell | null {
    checkOptions(options, ['finder', 'layer'], 'freeCellNear');
    const probe = this.agentWith(options);
    const board = this.stage.boards.get(probe.layer);
    const graph = probe.graph.sync();
    const { geometry } = graph;
    const neighbors = (at: number, out: Edges): number => {
      if (graph.isOpen(at)) return graph.successors(at, out);
      let count = 0;
      for (let direction = 0; direction < 8; direction++) {
        const next = geometry.beside(at, direction);
        if (next >= 0 && (graph.rules.directions >> direction) & 1)
          count = out.put(count, next, 1, direction);
      }
      return count;
    };
    const isFree = (at: number): boolean => graph.isOpen(at) && !board?.holderOf(probe, at);
    const { stoppedAt } = flood([geometry.indexOf(cell, 'cell')], neighbors, isFree);
    return stoppedAt < 0 ? null : geometry.cellAt(stoppedAt);
  }

  /**
   * What a monster is doing, and why. It changes nothing.
   *
   * @example
   * ```ts
   * const chase = new Chase(new Pathfinder(Grid.fromText('....')));
   * const knight = chase.add({ x: 0, y: 0 }, { team: 'blue', intent: { chase: 'rde' } });
   * chase.step();
   * console.log(chase.inspect(knight).reason); // No member has the team "rde". The only team is "blue".
   * ```
   */
  inspect(monster: Monster): Inspection<Monster> {
    const agent = this.pursuit.roster.present(monster);
    return inspectAgent(this.pursuit, agent) as Inspection<unknown> as Inspection<Monster>;
  }

  /** One tick of the game, in which each monster makes at most one move. The targets may be one, several or none. */
  step(target: Cell | Iterable<Cell> = []): void {
    this.checkIdle('step');
    const targets = readCells(this.stage.geometry, target, 'target');
    const { kinds, members } = this.pursuit.roster;
    // The game's own rules run inside a step. If one throws, the step is taken back.
    const mayThrow = [...kinds.keys()].filter((graph) => graph.sync().stepPenalties.length > 0).length > 0;
    const finders =
      mayThrow && this.name(Object.fromEntries([...new Set(members.map(({ finder }) => finder))].entries()));
    const before = finders && saveChase(this.stage, this.pursuit, finders);
    this.isStepping = true;
    try {
      step(this.stage, this.pursuit, targets);
    } catch (error) {
      if (finders) restoreChase(this.stage, this.pursuit, before, finders);
      throw error;
    } finally {
      this.isStepping = false;
    }
  }

  /**
   * The whole state of the chase as plain data. Name every finder but the chase's own, as in `{ ogre, bat }`. The
   * grid and each finder's penalties are saved by their own `save`.
   *
   * @example
   * ```ts
   * const chase = new Chase(new Pathfinder(Grid.fromText('....')));
   * const monster = chase.add({ x: 0, y: 0 });
   * const saved = chase.save();
   * chase.step({ x: 3, y: 0 });
   * chase.restore(saved);
   * console.log(monster.x); // 0
   * ```
   */
  save(finders: Readonly<Record<string, Pathfinder>> = {}): SavedChase {
    this.checkIdle('save');
    this.pursuit.roster.remember();
    return saveChase(this.stage, this.pursuit, this.name(finders));
  }

  /**
   * Puts the chase in a saved state, from which it takes the same steps as it would have. A monster keeps its object
   * and its `id`, even if it has been removed since. The grid may be any that contains the monsters.
   */
  restore(saved: SavedChase, finders: Readonly<Record<string, Pathfinder>> = {}): void {
    this.checkIdle('restore');
    restoreChase(this.stage, this.pursuit, saved, this.name(finders));
  }

  private name(finders: unknown): Movers<Agent> {
    return new Movers(this.finder, finders, 'finders', (finder, name) => this.blankAgent(finder, name));
  }

  private checkIdle(method: string): void {
    if (this.isStepping)
      throw new TypeError(`A stepPenalty cannot call chase.${method}. Call it after the step.`);
  }

  private agentWith(options: MonsterOptions): Agent {
    const { finder = this.finder } = options;
    const agent = this.blankAgent(finder, 'finder');
    agent.configure(options as PursuerOptions<unknown> as PursuerOptions<Handle>);
    return agent;
  }

  private blankAgent(given: unknown, name: string): Agent {
    const finder = checkFinder(given, name);
    if (finder.grid === this.finder.grid) return new Agent(finder, this.units);
    throw new RangeError(`${name} is on another grid. Make it with new Pathfinder(grid) on the chase's own.`);
  }

  private checkRoom(agent: Agent, cell: Cell): number {
    const { size, graph } = agent;
    const index = graph.geometry.indexOf(cell, 'cell');
    const place = `cell ${showCell(cell)}`;
    if (!graph.sync().isOpen(index)) {
      const fault = size === 1 ? 'is a wall' : `puts a ${size} x ${size} body on a wall or off the grid`;
      throw new RangeError(`${place} ${fault}. Choose a cell where this monster can stand.`);
    }
    const other = this.stage.boardOf(agent).holderOf(agent, index);
    if (other === undefined) return index;
    throw new RangeError(
      `${place} is occupied by the monster at ${showCell(graph.geometry.cellAt(other.cell))}. Ask chase.freeCellNear(cell) for a free one.`,
    );
  }
}
