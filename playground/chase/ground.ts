import type { Field } from 'gridchase';
import { fieldShare, mix, toBitmap } from '../draw/colours.js';
import type { Palette } from '../draw/palette.js';
import { TILE } from './arena.js';
import type { Game } from './game.js';

const RING_SPACING = 8;
const STEPS_A_MINIMAP = 5;

/** The arena as a bitmap of one pixel a cell, plain, tinted by the field, or dotted with monsters. */
export class Ground {
  readonly plain: OffscreenCanvas;
  readonly field: Field;
  private readonly game: Game;
  private readonly palette: Palette;
  private readonly colours: Int32Array<ArrayBuffer>;
  private readonly faint: Int32Array<ArrayBuffer>;
  private dotted: { key: number; bitmap: OffscreenCanvas } | undefined;
  private tinted: { key: string; bitmap: OffscreenCanvas } | undefined;

  constructor(game: Game, palette: Palette) {
    const { grid } = game.arena;
    const { rgb } = palette;
    const special = {
      [TILE.wall]: rgb.wall,
      [TILE.water]: rgb.water,
      [TILE.mud]: mix(rgb.floor, rgb.mud, 0.55),
    };
    this.game = game;
    this.palette = palette;
    this.field = game.horde.walker.field(game.player);
    this.colours = Int32Array.from({ length: grid.width * grid.height }, (_, index) => {
      const [x, y] = [index % grid.width, Math.floor(index / grid.width)];
      return special[grid.get({ x, y }) as number] ?? mix(rgb.floor, rgb.wall, ((x + y) % 2) * 0.035);
    });
    this.faint = this.colours.map((colour) => mix(rgb.floor, colour, 0.25));
    this.plain = toBitmap(this.colours, grid.width);
  }

  /** With a pixel for each monster, and the walls made faint. It is redrawn a few times a second. */
  withMonsters(): OffscreenCanvas {
    const { arena, horde, steps } = this.game;
    const { width } = arena.grid;
    const key = Math.floor(steps / STEPS_A_MINIMAP);
    if (this.dotted?.key === key) return this.dotted.bitmap;
    const colours = this.faint.slice();
    for (const { now, kind } of horde.members)
      colours[Math.round(now.y) * width + Math.round(now.x)] = this.palette.rgb[kind];
    this.dotted = { key, bitmap: toBitmap(colours, width) };
    return this.dotted.bitmap;
  }

  /** Redrawn only when the player reaches another cell or a door moves. */
  withField(): OffscreenCanvas {
    const { player, arena } = this.game;
    const { width } = arena.grid;
    const key = [player.x, player.y, ...arena.doors.map(({ shutUntil }) => shutUntil).filter(Boolean)].join();
    if (this.tinted?.key === key) return this.tinted.bitmap;
    this.field.retarget(player);
    const colours = this.colours.map((colour, index) => {
      const cell = { x: index % width, y: Math.floor(index / width) };
      if (arena.grid.costAt(cell) === Infinity) return colour;
      return mix(colour, this.palette.rgb.field, 0.7 * fieldShare(this.field.costFrom(cell), RING_SPACING));
    });
    this.tinted = { key, bitmap: toBitmap(colours, width) };
    return this.tinted.bitmap;
  }
}
