import { forEachIn, squareAt } from '../../graph/bodies.js';
import type { Cell } from '../../grid/types.js';
import type { Game } from './game.js';

/** The player heeds monsters within this many rows and columns. */
const ALERTNESS = 6;
const PLACES_TRIED = 12;
const MOST_DRAWS = 100;

/** The scripted player. It runs from one random place to the next, round any monsters that are near. */
export class Autopilot {
  private readonly game: Game;
  private place: Cell;

  constructor(game: Game) {
    this.game = game;
    this.place = game.player;
  }

  /** Keeps a cell clear of the monsters if it can, brushes past them if it must, and otherwise stands. */
  move(): void {
    const { game } = this;
    const held = this.heldCells();
    const next =
      this.stepAvoiding([...held, ...held.flatMap((cell) => game.exits(cell))]) ?? this.stepAvoiding(held);
    // A link may lead further than the player looks.
    if (next !== undefined && game.chase.at(next) === undefined) game.player = next;
  }

  private stepAvoiding(avoid: readonly Cell[]): Cell | undefined {
    const { walker, player } = this.game;
    for (let tries = 0; tries < PLACES_TRIED; tries++) {
      const next = walker.findPath(player, this.place, { avoid }).path?.[1];
      if (next !== undefined) return next;
      this.place = this.somewhere();
    }
    return undefined;
  }

  private somewhere(): Cell {
    const { dice, walker, player } = this.game;
    const { geometry } = walker.graph;
    for (let draws = 0; draws < MOST_DRAWS; draws++) {
      const place = geometry.cellAt(dice.below(geometry.cellCount));
      if (walker.canReach(player, place)) return place;
    }
    return this.game.exits()[0] ?? player;
  }

  private heldCells(): Cell[] {
    const { chase, walker, player } = this.game;
    const { geometry } = walker.graph;
    const near = squareAt(geometry, geometry.indexOf(player, 'player'), ALERTNESS, 2 * ALERTNESS + 1);
    const cells: Cell[] = [];
    forEachIn(geometry, near, (index) => {
      if (chase.at(geometry.cellAt(index))) cells.push(geometry.cellAt(index));
    });
    return cells;
  }
}
