import type { Cell, Field, RoutePoint } from 'gridchase';
import { angleBetween, between, chevron, type Point, type Surface } from '../draw/canvas.js';
import type { Palette, Token } from '../draw/palette.js';
import { renderSprite, type SpriteName } from '../draw/sprites.js';
import { clamp, same } from '../ui/cells.js';
import { DETAILED, outline } from './draw-cells.js';
import { costAt, type Edge, indexOf } from './scene.js';
import type { View } from './view.js';

/** The start and the goal stay this many pixels wide, however far out the view is. */
export const SMALLEST_MARKER = 20;

/** A path of more pieces in view is drawn one pixel wide, which browsers do many times faster. */
const MOST_THICK_PIECES = 3000;

function isBeside(a: Cell, b: Cell): boolean {
  return Math.abs(a.x - b.x) <= 1 && Math.abs(a.y - b.y) <= 1;
}

/** Draws what lies on top of the cells. */
export class Marks {
  private readonly context: CanvasRenderingContext2D;
  private readonly density: number;
  private readonly view: View;
  private readonly palette: Palette;
  /** The side of the mover's body, in cells. */
  private readonly size: number;
  private readonly thickness: number;

  constructor({ context, density }: Surface, view: View, palette: Palette, size: number) {
    this.context = context;
    this.density = density;
    this.view = view;
    this.palette = palette;
    this.size = size;
    this.thickness = clamp(view.scale * 0.2, view.scale < 4 ? 2 : 2.75, 7);
    context.lineCap = context.lineJoin = 'round';
  }

  field(field: Field): void {
    const { context, view } = this;
    if (view.scale < DETAILED) return;
    context.beginPath();
    for (const cell of view.visibleCells()) {
      const next = costAt(view.world, cell) < Infinity && field.next(cell);
      if (!next) continue;
      const at = view.centerOf(cell);
      chevron(context, at, angleBetween(at, view.centerOf(view.unwrapped(next, cell))), view.scale * 0.15);
    }
    this.stroke('field', 1.5);
  }

  /** A bar along each blocked edge, with an arrowhead if it can be crossed the other way. */
  edges(edges: readonly Edge[]): void {
    const { context, view } = this;
    const shown = edges.filter(({ from }) => view.shows(view.centerOf(from), 2 * view.scale));
    if (view.scale < 4) return this.dots(shown);
    const blocked = this.keysOf(shown);
    const half = view.world.layout === 'square' ? 0.5 : 0.29;
    context.beginPath();
    for (const { from, to } of shown) {
      const [a, b] = [view.centerOf(from), view.centerOf(view.unwrapped(to, from))];
      const middle = between(a, b, 0.5);
      const [acrossX, acrossY] = [(a.y - b.y) * half, (b.x - a.x) * half];
      context.moveTo(middle.x - acrossX, middle.y - acrossY);
      context.lineTo(middle.x + acrossX, middle.y + acrossY);
      if (!blocked.has(this.keyOf(to, from)))
        chevron(context, between(a, b, 0.27), angleBetween(b, a), view.scale * 0.2);
    }
    this.stroke('link', this.thickness * 0.6);
  }

  /** Edges that are too short to see as bars. A map may have 200,000, so those on one spot are drawn once. */
  private dots(edges: readonly Edge[]): void {
    const drawn = new Set<number>();
    this.context.fillStyle = this.palette.css.link;
    for (const { from } of edges) {
      const center = this.view.centerOf(from);
      const [x, y] = [Math.round(center.x), Math.round(center.y)];
      const spot = (y >> 1) * 2 ** 16 + (x >> 1);
      if (!drawn.has(spot)) this.context.fillRect(x - 2, y - 2, 4, 4);
      drawn.add(spot);
    }
  }

  /** A curve from each link's ring, with an arrowhead halfway if it leads only one way. */
  links(links: readonly Edge[]): void {
    const { context, view } = this;
    const radius = clamp(view.scale * 0.35, 3, 20);
    const linked = this.keysOf(links);
    context.beginPath();
    for (const { from, to } of links) {
      const [a, b] = [view.centerOf(from), view.centerOf(to)];
      for (const { x, y } of [a, b])
        context.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius);
      const halfway = between(between(a, b, 0.5), this.arc(a, b), 0.5);
      if (!linked.has(this.keyOf(to, from))) chevron(context, halfway, angleBetween(a, b), 3 + radius * 0.7);
    }
    this.stroke('link', this.thickness * 0.6);
  }

  path(cells: readonly Cell[], isFaint: boolean): void {
    const { context, view } = this;
    const corner = view.toPane({ x: 0, y: 0 });
    context.save();
    context.beginPath();
    context.rect(corner.x, corner.y, view.extent.x * view.scale, view.extent.y * view.scale);
    context.clip();
    context.beginPath();
    const pieces = this.trace(cells);
    if (isFaint) context.globalAlpha = 0.35;
    // A casing keeps the path clear on any colour, for any eyes.
    else if (view.scale >= 4) this.stroke('floor', this.thickness + 2.5);
    this.stroke('path', pieces > MOST_THICK_PIECES ? 1 / this.density : this.thickness * (isFaint ? 0.6 : 1));
    context.restore();
  }

  /** A free route, on a band as wide as the body that takes it. */
  route(points: readonly RoutePoint[], radius: number): void {
    const { context, view } = this;
    const { origin } = view.world;
    context.beginPath();
    for (const point of points) {
      const { x, y } = view.toPane({ x: point.x - origin.x, y: point.y - origin.y });
      if (point.hop) context.moveTo(x, y);
      context.lineTo(x, y);
    }
    if (points.length > MOST_THICK_PIECES && view.scale < 4) return this.stroke('hero', 1 / this.density);
    context.globalAlpha = 0.3;
    this.stroke('hero', 2 * radius * view.scale);
    context.globalAlpha = 1;
    this.stroke('hero', this.thickness * 0.6);
  }

  waypoints(cells: readonly Cell[]): void {
    const { context } = this;
    if (this.view.scale < 4) return;
    context.fillStyle = this.palette.css.floor;
    for (const point of cells.map((cell) => this.middleOf(cell))) {
      if (!this.view.shows(point, this.thickness)) continue;
      context.beginPath();
      context.arc(point.x, point.y, this.thickness * 1.1, 0, 2 * Math.PI);
      context.fill();
      this.stroke('path', this.thickness * 0.6);
    }
  }

  marker(name: SpriteName, cell: Cell): void {
    const side = Math.max(SMALLEST_MARKER, this.view.scale * this.size);
    const { x, y } = this.middleOf(cell);
    this.context.drawImage(
      renderSprite(name, side * this.density, this.palette),
      x - side / 2,
      y - side / 2,
      side,
      side,
    );
  }

  cursor(cell: Cell, colour: Token): void {
    outline(this.context, this.view, cell, Math.max(1, 8 / this.view.scale));
    this.stroke('floor', 4);
    this.stroke(colour, 2);
  }

  /**
   * Adds a path's line, and gives the number of its pieces. In a big maze a path has 100,000 cells, so steps
   * that are out of view or too small to see are passed over before any work is spent on them.
   */
  private trace(cells: readonly Cell[]): number {
    const { view } = this;
    const linked = this.keysOf(view.world.links);
    const [first, last] = view.visibleCorners();
    const smallestPiece = 3 / view.scale;
    let [pen, pieces] = [cells[0], 0];
    for (let at = 1; at < cells.length; at++) {
      const from = cells[at - 1];
      const to = cells[at];
      const isStep = isBeside(from, to);
      if (isStep && at < cells.length - 1) {
        const isInView =
          to.x >= first.x - this.size && to.x <= last.x && to.y >= first.y - this.size && to.y <= last.y;
        if (!isInView) pen = to;
        if (Math.abs(to.x - pen.x) + Math.abs(to.y - pen.y) < smallestPiece) continue;
      }
      if (!isStep && pen !== from) this.line(pen, from);
      if (!linked.has(this.keyOf(from, to))) this.line(isStep ? pen : from, to);
      else this.arc(this.middleOf(from), this.middleOf(to));
      pen = to;
      pieces++;
    }
    return pieces;
  }

  /** A step over a wrap is drawn twice: leaving one side of the map, and entering the other. */
  private line(from: Cell, to: Cell): void {
    const beyond = this.view.unwrapped(to, from);
    const wraps = !same(to, beyond) && isBeside(from, beyond);
    const lines = wraps
      ? [
          [from, beyond],
          [this.view.unwrapped(from, to), to],
        ]
      : [[from, to]];
    for (const [a, b] of lines.map((ends) => ends.map((cell) => this.middleOf(cell)))) {
      this.context.moveTo(a.x, a.y);
      this.context.lineTo(b.x, b.y);
    }
  }

  /** The middle of a body that is placed on this cell. */
  private middleOf(cell: Cell): Point {
    const { x, y } = this.view.centerOf(cell);
    const offset = ((this.size - 1) / 2) * this.view.scale;
    return { x: x + offset, y: y + offset };
  }

  /** Curves from `a` to `b`, by the same line in both directions, and gives the point that it bends towards. */
  private arc(a: Point, b: Point): Point {
    const middle = between(a, b, 0.5);
    const side = (Math.sign(b.x - a.x) || Math.sign(b.y - a.y)) * 0.25;
    const bend = { x: middle.x + (b.y - a.y) * side, y: middle.y - (b.x - a.x) * side };
    this.context.moveTo(a.x, a.y);
    this.context.quadraticCurveTo(bend.x, bend.y, b.x, b.y);
    return bend;
  }

  private keyOf(from: Cell, to: Cell): number {
    const { world } = this.view;
    return indexOf(world, from) * world.tiles.length + indexOf(world, to);
  }

  private keysOf(edges: readonly Edge[]): Set<number> {
    return new Set(edges.map(({ from, to }) => this.keyOf(from, to)));
  }

  private stroke(colour: Token, width: number): void {
    this.context.strokeStyle = this.palette.css[colour];
    this.context.lineWidth = width;
    this.context.stroke();
  }
}
