import type { Cell, Grid } from 'gridchase';
import { between, type Point } from '../draw/canvas.js';
import { plus } from '../ui/cells.js';
import { TILE } from './arena.js';

/** The hero moves from cell to cell as monsters do, and is slowed by mud as they are. */
export class Player implements Cell {
  x: number;
  y: number;
  private from: Cell;
  private progress = 1;
  private readonly grid: Grid;

  constructor(grid: Grid, start: Cell) {
    this.grid = grid;
    this.x = start.x;
    this.y = start.y;
    this.from = start;
  }

  get position(): Point {
    return between(this.from, this, this.progress);
  }

  /** Covers `speed` of cost. On reaching a cell, it asks which ways are wanted, the most wanted first. */
  advance(speed: number, wanted: () => readonly Cell[]): void {
    this.progress += speed / (this.grid.get(this) === TILE.mud ? this.grid.costAt(this) : 1);
    if (this.progress < 1) return;
    const wasMoving = this.from.x !== this.x || this.from.y !== this.y;
    const step = this.choose(wanted());
    this.from = { x: this.x, y: this.y };
    this.progress = !step ? 1 : wasMoving ? this.progress - 1 : speed;
    if (step) Object.assign(this, plus(this, step));
  }

  private choose(ways: readonly Cell[]): Cell | undefined {
    const [first] = ways;
    if (!first) return undefined;
    // One who misses a doorway by a cell is nudged into it.
    const nudges = [1, -1].map((side) => ({ x: first.y * side, y: first.x * side }));
    return (
      ways.find((way) => this.canEnter(plus(this, way))) ??
      nudges.find(
        (nudge) => this.canEnter(plus(this, nudge)) && this.canEnter(plus(plus(this, nudge), first)),
      )
    );
  }

  /** A shut door gives way to the player. */
  private canEnter(cell: Cell): boolean {
    return this.grid.costAt(cell) < Infinity || this.grid.get(cell) === TILE.shut;
  }
}
