import { Chase } from '../../chase/chase.js';
import type { MonsterOptions, MonsterState } from '../../chase/types.js';
import type { Pathfinder } from '../../finder/pathfinder.js';
import { footprint, forEachIn } from '../../graph/bodies.js';
import type { Cell } from '../../grid/types.js';
import type { Dice } from './dice.js';

/** Monsters begin at least this many cheapest steps from the player, where the map has room. */
const HEAD_START = 8;
const STARTS_TRIED = 16;

/** A player and the monsters after it. */
export class Game {
  readonly chase: Chase;
  /** How the monsters move. */
  readonly finder: Pathfinder;
  /** How the player moves: by the same rules, but in one cell. */
  readonly walker: Pathfinder;
  readonly dice: Dice;
  player: Cell;
  steps = 0;

  constructor(finder: Pathfinder, walker: Pathfinder, dice: Dice, start: Cell | undefined) {
    this.chase = new Chase(finder);
    this.finder = finder;
    this.walker = walker;
    this.dice = dice;
    this.player = start ?? this.roomyStart();
  }

  /** Adds up to `count` monsters: first well away from the player, then anywhere with a route, then anywhere. */
  populate(count: number, options: MonsterOptions): void {
    const { chase, finder, player } = this;
    const graph = finder.graph.sync();
    const { geometry } = graph;
    const field = finder.field(player);
    const taken = new Set([geometry.indexOf(player, 'player')]);
    const wishes: ((cost: number) => boolean)[] = [
      (cost) => cost >= HEAD_START * graph.cheapest && cost < Infinity,
      (cost) => cost < Infinity,
      () => true,
    ];
    for (const wish of wishes) {
      for (const index of this.dice.shuffled(geometry.cellCount)) {
        if (chase.monsters.length === count) return;
        if (!graph.isOpen(index) || !wish(field.costFrom(geometry.cellAt(index)))) continue;
        const body: number[] = [];
        forEachIn(geometry, footprint(geometry, index, graph.rules.size), (cell) => body.push(cell));
        if (body.some((cell) => taken.has(cell))) continue;
        for (const cell of body) taken.add(cell);
        chase.add(geometry.cellAt(index), options);
      }
    }
  }

  /** The cells to which the player can go in one move, by step or by link. */
  exits(from = this.player): Cell[] {
    return this.walker.neighbors(from);
  }

  /** Moves the player by an offset if that is one legal move and no monster is in the way. */
  nudge(across: number, down: number): void {
    const { geometry } = this.walker.graph;
    const index = geometry.indexOf(this.player, 'player');
    this.enter(
      geometry.indexAt(geometry.xOf(index) + across, geometry.yOf(index) + down, geometry.zOf(index)),
    );
  }

  takeLink(): void {
    const graph = this.walker.graph.sync();
    graph.linksAt(graph.geometry.indexOf(this.player, 'player')).leaving.some(({ to }) => this.enter(to));
  }

  tick(): void {
    this.chase.step(this.player);
    this.steps++;
  }

  census(): Record<MonsterState, number> {
    const states = { moving: 0, arrived: 0, waiting: 0, idle: 0, unreachable: 0 };
    for (const { state } of this.chase.monsters) states[state]++;
    return states;
  }

  private enter(index: number): boolean {
    const { geometry } = this.walker.graph;
    const cell = this.exits().find((exit) => geometry.indexOf(exit, 'exit') === index);
    if (cell === undefined || this.chase.at(cell) !== undefined) return false;
    this.player = cell;
    return true;
  }

  /** Of a few open cells, the one that most of the others can reach: so seldom one in a sealed room. */
  private roomyStart(): Cell {
    const { finder } = this;
    const graph = finder.graph.sync();
    const cells: Cell[] = [];
    for (const index of this.dice.shuffled(graph.geometry.cellCount)) {
      if (graph.isOpen(index) && cells.push(graph.geometry.cellAt(index)) === STARTS_TRIED) break;
    }
    if (cells.length === 0) throw new RangeError('The map has no open cell with room for a monster.');
    const company = cells.map((cell) => cells.filter((other) => finder.canReach(other, cell)).length);
    return cells[company.indexOf(Math.max(...company))];
  }
}
