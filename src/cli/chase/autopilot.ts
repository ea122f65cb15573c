import { cellsIn, squareAt } from '../../graph/bodies.js';
import type { Cell } from '../../grid/types.js';
import { enter, type Game } from './game.js';

/** The player heeds monsters within this many rows and columns. */
const ALERTNESS = 6;
const PLACES_TRIED = 12;
const MOST_DRAWS = 100;

/**
 * The scripted player, which makes a move at each call. It runs from one random place to the next. It keeps a cell clear
 * of the monsters if it can, brushes past them if it must, and otherwise stands.
 */
export function autopilotOf(game: Game): () => void {
  const { chase, dice, walker } = game;
  const { geometry } = walker.graph;
  let place = game.player;

  function stepAvoiding(avoid: readonly Cell[]): Cell | undefined {
    for (let tries = 0; tries < PLACES_TRIED; tries++) {
      const next = walker.findPath(game.player, place, { avoid }).path?.[1];
      if (next !== undefined) return next;
      place = somewhere();
    }
    return undefined;
  }

  function somewhere(): Cell {
    for (let draws = 0; draws < MOST_DRAWS; draws++) {
      const cell = geometry.cellAt(dice.below(geometry.cellCount));
      if (walker.canReach(game.player, cell)) return cell;
    }
    return game.player;
  }

  return () => {
    const near = squareAt(geometry, geometry.indexOf(game.player, 'player'), ALERTNESS, 2 * ALERTNESS + 1);
    const held = cellsIn(geometry, near)
      .map((cell) => geometry.cellAt(cell))
      .filter((cell) => chase.at(cell));
    const next =
      stepAvoiding([...held, ...held.flatMap((cell) => walker.neighbors(cell))]) ?? stepAvoiding(held);
    // A link may lead further than the player looks.
    if (next !== undefined) enter(game, next);
  };
}
