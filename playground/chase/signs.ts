import { drawCrowd } from 'gridchase/debug';
import { between, type Point } from '../draw/canvas.js';
import type { Palette } from '../draw/palette.js';
import type { SpriteName } from '../draw/sprites.js';
import { TILE } from './arena.js';
import { SHOVE_REACH } from './free-horde.js';
import type { Game } from './game.js';
import { type Guard, Guards, MEMORY_SECONDS } from './guards.js';
import { type Member, STEPS_A_SECOND } from './horde.js';

/** How many steps a shove's ring takes to spread. */
const RING_STEPS = 8;
const FULL_TURN = 2 * Math.PI;

/** Draws why the monsters act as they do. The context's unit is a cell, and a cell's middle is whole. */
export class Signs {
  private readonly game: Game;
  private readonly context: CanvasRenderingContext2D;
  private readonly palette: Palette;
  private readonly guards: readonly Guard[];

  constructor(game: Game, context: CanvasRenderingContext2D, palette: Palette) {
    this.game = game;
    this.context = context;
    this.palette = palette;
    this.guards = game.horde instanceof Guards ? game.horde.guards : [];
  }

  /** What lies on the ground, under the monsters. */
  draw(blend: number, picked: Member | undefined): void {
    this.drawLight();
    if (picked) this.drawPicked(picked, blend);
    for (const guard of this.guards) if (guard.noticed === 'remembers') this.drawMemory(guard);
    this.drawShove(blend);
  }

  /** The sprites over the heads of guards that are after the player. */
  badges(blend: number): [SpriteName, Point][] {
    return this.guards.flatMap(({ noticed, member: { before, now } }) => {
      if (!noticed) return [];
      const { x, y } = between(before, now, blend);
      return [[noticed === 'sees' ? 'alarmed' : 'puzzled', { x, y: y - 1.05 }]];
    });
  }

  private drawLight(): void {
    const { context } = this;
    const { grid } = this.game.arena;
    context.beginPath();
    for (const { light } of this.guards)
      for (const cell of light)
        if (grid.get(cell) !== TILE.wall) context.rect(cell.x - 0.5, cell.y - 0.5, 1, 1);
    context.globalAlpha = 0.35;
    context.fillStyle = this.palette.css.glow;
    context.fill();
    context.globalAlpha = 1;
  }

  /** Its route, and a ring that tells it from the crowd. */
  private drawPicked({ monster, size, before, now }: Member, blend: number): void {
    const { context, game } = this;
    const { x, y } = between(before, now, blend);
    context.strokeStyle = this.palette.css.ink;
    context.lineWidth = 0.12;
    context.beginPath();
    context.arc(x, y, size / 2 + 0.3, 0, FULL_TURN);
    context.stroke();
    context.save();
    // The library has a cell's corner at whole numbers.
    context.translate(-0.5, -0.5);
    drawCrowd(context, game.horde.crowd, { cellSize: 1, members: [monster], map: false });
    context.restore();
  }

  /** A ring where the player was last seen, which runs out with the guard's memory. */
  private drawMemory({ member, unseenFor }: Guard): void {
    const { context, palette } = this;
    const to = member.monster.target!;
    context.strokeStyle = palette.css.field;
    const left = Math.max(0, 1 - unseenFor / (MEMORY_SECONDS * STEPS_A_SECOND));
    context.lineWidth = 0.2;
    context.beginPath();
    context.arc(to.x, to.y, 0.7, -FULL_TURN / 4, FULL_TURN * (left - 1 / 4));
    context.stroke();
    context.globalAlpha = 0.35;
    context.fillStyle = palette.css.hero;
    context.beginPath();
    context.arc(to.x, to.y, 0.45, 0, FULL_TURN);
    context.fill();
    context.globalAlpha = 1;
  }

  private drawShove(blend: number): void {
    const { context, game } = this;
    if (!game.lastShove) return;
    const share = (game.steps - game.lastShove.step + blend) / RING_STEPS;
    if (share >= 1) return;
    context.beginPath();
    context.arc(game.lastShove.x, game.lastShove.y, SHOVE_REACH * Math.sqrt(share), 0, FULL_TURN);
    context.fillStyle = context.strokeStyle = this.palette.css.hero;
    context.globalAlpha = 0.3 * (1 - share);
    context.fill();
    context.globalAlpha = 1 - share ** 2;
    context.lineWidth = 0.25;
    context.stroke();
    context.globalAlpha = 1;
  }
}
