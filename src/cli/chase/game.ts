import type { Chase } from '../../chase/chase.js';
import type { MonsterOptions, MonsterState } from '../../chase/types.js';
import type { Pathfinder } from '../../finder/pathfinder.js';
import { cellsIn, footprint } from '../../graph/bodies.js';
import { STEP_X, STEP_Y } from '../../grid/geometry.js';
import type { Cell } from '../../grid/types.js';
import type { Dice } from './dice.js';

/** Monsters begin at least this many cheapest steps from the player, where the map has room. */
const HEAD_START = 8;
const STARTS_TRIED = 16;

/** A player and the monsters after it. */
export interface Game {
  readonly chase: Chase;
  /** How the monsters move. */
  readonly finder: Pathfinder;
  /** How the player moves: by the same rules, but in one cell. */
  readonly walker: Pathfinder;
  readonly dice: Dice;
  player: Cell;
  steps: number;
}

/** Of a few open cells, the one that most of the others can reach: so seldom one in a sealed room. */
export function roomyStart(finder: Pathfinder, dice: Dice): Cell {
  const graph = finder.graph.sync();
  const cells: Cell[] = [];
  for (const index of dice.shuffled(graph.geometry.cellCount)) {
    if (graph.isOpen(index) && cells.push(graph.geometry.cellAt(index)) === STARTS_TRIED) break;
  }
  if (cells.length === 0) throw new RangeError('The map has no open cell with room for a monster.');
  const company = cells.map((cell) => cells.filter((other) => finder.canReach(other, cell)).length);
  return cells[company.indexOf(Math.max(...company))];
}

/** Adds up to `count` monsters: first well away from the player, then anywhere with a route, then anywhere. */
export function populate(
  { chase, finder, player, dice }: Game,
  count: number,
  options: MonsterOptions,
): void {
  const graph = finder.graph.sync();
  const { geometry } = graph;
  const field = finder.field(player);
  const taken = new Set([geometry.indexOf(player, 'player')]);
  const wishes: ((cost: number) => boolean)[] = [
    (cost) => cost >= HEAD_START * graph.cheapest && cost < Infinity,
    Number.isFinite,
    () => true,
  ];
  for (const wish of wishes) {
    for (const index of dice.shuffled(geometry.cellCount)) {
      if (chase.monsters.length === count) return;
      if (!graph.isOpen(index) || !wish(field.costFrom(geometry.cellAt(index)))) continue;
      const body = cellsIn(geometry, footprint(geometry, index, graph.rules.size));
      if (body.some((cell) => taken.has(cell))) continue;
      for (const cell of body) taken.add(cell);
      chase.add(geometry.cellAt(index), options);
    }
  }
}

/** Moves the player to the next column or row in a direction, if that is one legal move. */
export function nudge(game: Game, direction: number): void {
  const graph = game.walker.graph.sync();
  const { geometry } = graph;
  const from = geometry.indexOf(game.player, 'player');
  const to = geometry.indexAt(
    geometry.xOf(from) + STEP_X[direction],
    geometry.yOf(from) + STEP_Y[direction],
    geometry.zOf(from),
  );
  if (to >= 0 && graph.costBetween(from, to) < Infinity) enter(game, geometry.cellAt(to));
}

export function takeLink(game: Game): void {
  const graph = game.walker.graph.sync();
  const from = graph.geometry.indexOf(game.player, 'player');
  graph.linksAt(from).leaving.some(({ to }) => graph.isOpen(to) && enter(game, graph.geometry.cellAt(to)));
}

/** Puts the player on a cell, unless a monster is there. */
export function enter(game: Game, cell: Cell): boolean {
  if (game.chase.at(cell) !== undefined) return false;
  game.player = cell;
  return true;
}

export function tick(game: Game): void {
  game.chase.step(game.player);
  game.steps++;
}

export function censusOf({ chase }: Game): Record<MonsterState, number> {
  const states = { moving: 0, arrived: 0, waiting: 0, idle: 0, unreachable: 0 };
  for (const { state } of chase.monsters) states[state]++;
  return states;
}
