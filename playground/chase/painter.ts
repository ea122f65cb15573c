import { angleBetween, between, chevron, FONT, type Point, type Surface } from '../draw/canvas.js';
import type { Palette, Token } from '../draw/palette.js';
import { renderSprite, type SpriteName } from '../draw/sprites.js';
import { clamp } from '../ui/cells.js';
import { TILE } from './arena.js';
import { DOOR_STAYS_SHUT, type Game } from './game.js';
import { Ground } from './ground.js';
import { type Member, STEPS_A_SECOND } from './horde.js';
import { Signs } from './signs.js';

/** Below this many pixels a cell, a monster is a dot. */
const SMALLEST_SPRITE = 9;
/** In CSS pixels: how far a finger may miss the monster that it is meant for. */
const PICK_REACH = 16;
const MINIMAP_WIDTH = 0.2;
/** The minimap moves to the other corner when the player comes within this many cells of it. */
const MINIMAP_CLEARANCE = 3;

export interface Look {
  wholeMap: boolean;
  field: boolean;
  /** No blinking and no drifting text. */
  calm: boolean;
  flashes: Record<'you' | 'ouch', string>;
}

/** Draws a game on a surface, in device pixels. Make a new one when either changes, or the theme. */
export class Painter {
  private readonly game: Game;
  private readonly context: CanvasRenderingContext2D;
  private readonly density: number;
  private readonly palette: Palette;
  private readonly look: Look;
  private readonly ground: Ground;
  private readonly signs: Signs;
  private readonly sprites = new Map<string, OffscreenCanvas>();
  /** Pixels in a cell, and where the top-left cell's corner falls. */
  private readonly cell: number;
  private corner: Point = { x: 0, y: 0 };
  private readonly showsAll: boolean;

  constructor(game: Game, { context, density }: Surface, palette: Palette, look: Look) {
    const { grid } = game.arena;
    const fit = Math.min(context.canvas.width / grid.width, context.canvas.height / grid.height);
    const readable = (game.horde.members.length >= 300 ? 15 : 18) * density;
    this.game = game;
    this.context = context;
    this.density = density;
    this.palette = palette;
    this.look = look;
    this.ground = new Ground(game, palette);
    this.signs = new Signs(game, context, palette);
    this.showsAll = look.wholeMap || fit >= readable;
    this.cell = !this.showsAll ? Math.round(readable) : fit > 6 ? Math.floor(fit) : fit;
  }

  /** `blend` is how far time has gone from the last step but one to the last, from 0 to 1. */
  draw(blend: number, picked: Member | undefined): void {
    const { context, game, cell, look } = this;
    const { width, height } = context.canvas;
    const { grid } = game.arena;
    const player = between(game.before, game.player.position, blend);
    const follow = (at: number, view: number, map: number): number =>
      Math.round(map <= view ? (view - map) / 2 : clamp(view / 2 - (at + 0.5) * cell, view - map, 0));
    this.corner = {
      x: follow(player.x, width, grid.width * cell),
      y: follow(player.y, height, grid.height * cell),
    };

    context.fillStyle = this.palette.css.stage;
    context.fillRect(0, 0, width, height);
    context.imageSmoothingEnabled = false;
    const ground = look.field ? this.ground.withField() : this.ground.plain;
    context.drawImage(ground, this.corner.x, this.corner.y, grid.width * cell, grid.height * cell);
    if (cell >= SMALLEST_SPRITE * this.density) this.drawScenery();
    context.setTransform(cell, 0, 0, cell, this.corner.x + cell / 2, this.corner.y + cell / 2);
    this.signs.draw(blend, picked);
    context.resetTransform();
    this.drawDoors();
    for (const prize of game.prizes)
      this.drawSprite(this.sprite(prize.kind, prize.kind === 'star' ? 1.4 : 1.1), prize.x, prize.y);
    if (cell < SMALLEST_SPRITE * this.density) this.drawDots(blend);
    else this.drawMonsters(blend);
    for (const [name, { x, y }] of this.signs.badges(blend)) this.drawSprite(this.sprite(name, 1), x, y);
    this.drawPlayer(player);
    this.drawFlashes(blend);
    if (!this.showsAll) this.drawMinimap(player);
  }

  /** The monster that was last drawn at a point of the canvas, given in CSS pixels. */
  memberAt({ x, y }: Point): Member | undefined {
    const { corner, cell, density } = this;
    const point = { x: (x * density - corner.x) / cell - 0.5, y: (y * density - corner.y) / cell - 0.5 };
    return this.game.horde.nearest(point, (PICK_REACH * density) / cell);
  }

  /** Ripples on water, grit on mud, and the field's arrows if they are wanted. */
  private drawScenery(): void {
    const { context, cell, corner } = this;
    const { grid } = this.game.arena;
    const textures = { [TILE.water]: this.sprite('ripple', 1), [TILE.mud]: this.sprite('grit', 1) };
    const right = Math.min(grid.width, (context.canvas.width - corner.x) / cell);
    const bottom = Math.min(grid.height, (context.canvas.height - corner.y) / cell);
    context.beginPath();
    context.globalAlpha = 0.6;
    for (let y = Math.max(0, Math.floor(-corner.y / cell)); y < bottom; y++) {
      for (let x = Math.max(0, Math.floor(-corner.x / cell)); x < right; x++) {
        const at = { x, y };
        const texture = textures[grid.get(at) as number];
        if (texture) this.drawSprite(texture, x, y);
        const next = this.look.field && grid.costAt(at) < Infinity && this.ground.field.next(at);
        if (next) chevron(context, this.toCanvas(at), angleBetween(at, next), cell * 0.13);
      }
    }
    context.globalAlpha = 1;
    context.strokeStyle = this.palette.css.field;
    context.lineWidth = this.density;
    context.stroke();
  }

  /** An open door is two stubs. A shut one spans the gap, and thins as its time runs out. */
  private drawDoors(): void {
    const { context, game, cell } = this;
    const inReach = game.doorInReach;
    context.fillStyle = this.palette.css.door;
    for (const door of game.arena.doors) {
      const { x, y } = this.toCanvas(door.center);
      if (!this.shows(x, y) || (door.shutUntil === 0 && cell < 6)) continue;
      const isUpright = door.cells[0].x === door.cells[1].x;
      const bar = (offset: number, length: number, thickness: number): void => {
        const [along, across] = [(offset - length / 2) * cell, (-thickness / 2) * cell];
        if (isUpright) context.fillRect(x + across, y + along, thickness * cell, length * cell);
        else context.fillRect(x + along, y + across, length * cell, thickness * cell);
      };
      for (const end of [-0.9, 0.9]) bar(end, 0.2, 0.7);
      if (door.shutUntil > 0) bar(0, 2, 0.2 + (0.6 * (door.shutUntil - game.steps)) / DOOR_STAYS_SHUT);
      else if (door === inReach) for (const dash of [-0.5, 0, 0.5]) bar(dash, 0.28, 0.2);
    }
  }

  /** The colour of the hunters while they are scared. It flickers in the last second, as a warning. */
  private scaredColour(): Token | undefined {
    const left = this.game.scaredUntil - this.game.steps;
    const isWarning = left < STEPS_A_SECOND && (this.look.calm || left % 12 < 6);
    return left > 0 && !isWarning ? 'coward' : undefined;
  }

  private drawMonsters(blend: number): void {
    const scared = this.scaredColour();
    const sprites = {
      monster: this.sprite('monster', 1, scared),
      ogre: this.sprite('ogre', 2, scared),
      bat: this.sprite('bat', 1.25, scared),
      coward: this.sprite('coward', 1),
      guard: this.sprite('guard', 1.2, scared),
    };
    for (const { kind, before, now } of this.game.horde.members) {
      this.drawSprite(
        sprites[kind],
        before.x + (now.x - before.x) * blend,
        before.y + (now.y - before.y) * blend,
      );
    }
  }

  private drawDots(blend: number): void {
    const { context, corner, cell } = this;
    let colour: Token | undefined;
    const scared = this.scaredColour();
    for (const { kind, size, before, now } of this.game.horde.members) {
      if ((scared ?? kind) !== colour) context.fillStyle = this.palette.css[(colour = scared ?? kind)];
      const side = Math.max(1, Math.round(size * cell * 0.9));
      const x = corner.x + (before.x + (now.x - before.x) * blend + 0.5) * cell;
      const y = corner.y + (before.y + (now.y - before.y) * blend + 0.5) * cell;
      context.fillRect(Math.round(x - side / 2), Math.round(y - side / 2), side, side);
    }
  }

  private drawPlayer(player: Point): void {
    const { context, game } = this;
    const safeFor = game.safeUntil - game.steps;
    const size = Math.max(1.15, (14 * this.density) / this.cell);
    this.drawSprite(this.sprite('hero', size * 1.25, 'floor'), player.x, player.y);
    context.globalAlpha = safeFor > 0 && (this.look.calm || safeFor % 12 < 6) ? 0.45 : 1;
    this.drawSprite(this.sprite('hero', size), player.x, player.y);
    context.globalAlpha = 1;
  }

  private drawFlashes(blend: number): void {
    const { context, palette, density } = this;
    context.font = `800 ${15 * density}px ${FONT}`;
    context.textAlign = 'center';
    context.lineJoin = 'round';
    context.lineWidth = 4 * density;
    context.strokeStyle = palette.css.floor;
    context.fillStyle = palette.css.ink;
    for (const flash of this.game.flashes) {
      const { x, y } = this.toCanvas(flash);
      const rise = (14 + (this.look.calm ? 0 : (this.game.steps - flash.step + blend) * 0.7)) * density;
      const text = typeof flash.what === 'number' ? `+${flash.what}` : this.look.flashes[flash.what];
      context.strokeText(text, x, y - rise);
      context.fillText(text, x, y - rise);
    }
  }

  private drawMinimap(player: Point): void {
    const { context, palette, density } = this;
    const { grid } = this.game.arena;
    const width = Math.max(96 * density, context.canvas.width * MINIMAP_WIDTH);
    const cell = width / grid.width;
    const inset = 10 * density;
    const corner = { x: context.canvas.width - width - inset, y: inset };
    const { x, y } = this.toCanvas(player);
    const clearance = MINIMAP_CLEARANCE * this.cell;
    if (x > corner.x - clearance && y < inset + grid.height * cell + clearance) corner.x = inset;
    context.fillStyle = palette.css.ink;
    context.fillRect(
      corner.x - density,
      corner.y - density,
      width + 2 * density,
      grid.height * cell + 2 * density,
    );
    context.imageSmoothingEnabled = cell < 2;
    context.drawImage(this.ground.withMonsters(), corner.x, corner.y, width, grid.height * cell);
    const hero = this.sprite('hero', (9 * density) / this.cell);
    context.drawImage(
      hero,
      corner.x + player.x * cell - hero.width / 2,
      corner.y + player.y * cell - hero.width / 2,
    );
  }

  /** `size` is in cells. */
  private sprite(name: SpriteName, size: number, body?: Token): OffscreenCanvas {
    const key = `${name} ${size} ${body}`;
    const pixels = Math.max(size * this.cell, 7 * this.density);
    if (!this.sprites.has(key)) this.sprites.set(key, renderSprite(name, pixels, this.palette, body));
    return this.sprites.get(key)!;
  }

  private drawSprite(sprite: OffscreenCanvas, cellX: number, cellY: number): void {
    const x = this.corner.x + (cellX + 0.5) * this.cell;
    const y = this.corner.y + (cellY + 0.5) * this.cell;
    if (this.shows(x, y))
      this.context.drawImage(sprite, Math.round(x - sprite.width / 2), Math.round(y - sprite.width / 2));
  }

  private toCanvas({ x, y }: Point): Point {
    return { x: this.corner.x + (x + 0.5) * this.cell, y: this.corner.y + (y + 0.5) * this.cell };
  }

  private shows(x: number, y: number): boolean {
    const { cell, context } = this;
    return x > -cell && y > -cell && x < context.canvas.width + cell && y < context.canvas.height + cell;
  }
}
