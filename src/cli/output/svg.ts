import type { SearchNode } from '../../explain/types.js';
import { STEP_X, STEP_Y } from '../../grid/geometry.js';
import type { Cell } from '../../grid/types.js';
import { type Look, LOOKS } from './looks.js';
import type { Scene } from './scene.js';
import { groundOf, PITCH, type Point, Shapes } from './svg-ground.js';
import { figure, flow } from './words.js';

/** What a picture shows beyond its scene. */
export interface Story {
  caption: string;
  path: readonly Cell[];
  waypoints?: readonly Cell[] | undefined;
  lists?: { open: readonly SearchNode[]; closed: readonly SearchNode[] };
  /** Breadth-first search has a G, but no H or F. */
  countsMoves?: boolean;
}

const INK = '#1f2530';
const ORANGE = '#e8730c';
const BLUE = '#0b63b6';
const GREEN = '#00845f';
const PURPLE = '#9440ad';
const RED = '#c8332b';
const BADGES = new Map<Look, string>([
  [LOOKS.start, BLUE],
  [LOOKS.goal, GREEN],
  [LOOKS.end, ORANGE],
  [LOOKS.avoided, RED],
]);

/** In pixels. */
const LONGEST_SIDE = 1100;
const LARGEST_CELL = 80;
const NARROWEST = 480;
const PADDING = 20;
const LINE_HEIGHT = 20;
const LETTER_WIDTH = 7.4;

/** An SVG picture in pieces. Its only text is ours: no name from a map file is in it. */
export function* svgOf(scene: Scene, story: Story): Generator<string> {
  const { caption, path, waypoints, lists, countsMoves = false } = story;
  const shapes = new Shapes(scene.geometry);
  const scale = Math.min(LARGEST_CELL / PITCH, LONGEST_SIDE / Math.max(shapes.width, shapes.height));
  const cellPixels = PITCH * scale;
  const sketch = new Sketch(scene, shapes, Math.max(1, 1.2 / scale));
  const labelled = lists !== undefined && cellPixels >= 48;
  const inner = Math.ceil(Math.max(shapes.width * scale, NARROWEST));
  const scores = countsMoves ? 'G, its moves from the start' : 'F above, G on the left and H on the right';
  const key = lists
    ? `Closed cells are violet and open cells are blue.${labelled ? ` Each shows ${scores}.` : ''}`
    : '';
  const lines = [caption, key].filter(Boolean).flatMap((text) => flow(text.split(' '), inner / LETTER_WIDTH));
  const below = Math.ceil(shapes.height * scale) + PADDING + 8;
  const [width, height] = [inner + 2 * PADDING, below + lines.length * LINE_HEIGHT + PADDING];

  yield `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" role="img">`;
  yield `<title>${caption}</title><rect width="100%" height="100%" fill="#fff"/>`;
  yield `<g transform="translate(${PADDING} ${PADDING}) scale(${scale})" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">`;
  yield* groundOf(scene, shapes, cellPixels >= 10);
  if (lists) yield* sketch.tint(lists.closed, '#7a5cd6');
  if (lists) yield* sketch.tint(lists.open, '#14a5d9');
  yield* sketch.fences();
  yield* sketch.links();
  yield sketch.route(path, ORANGE, waypoints ? 1 : labelled ? 1.4 : 2.6);
  if (waypoints) yield sketch.route(waypoints, BLUE, 2, path);
  yield* sketch.badges(labelled ? 3.4 : 6.5);
  if (labelled) yield* sketch.scores([...lists.closed, ...lists.open], countsMoves);
  yield '</g>';
  for (const [at, line] of lines.entries()) {
    yield `<text x="${PADDING}" y="${below + (at + 1) * LINE_HEIGHT}" font-size="14" fill="${INK}">${line}</text>`;
  }
  yield '</svg>';
}

/** What is drawn over the ground. */
class Sketch {
  private readonly scene: Scene;
  private readonly shapes: Shapes;
  /** Thickens lines and badges on a large map, so that they can still be seen. */
  private readonly boldness: number;

  constructor(scene: Scene, shapes: Shapes, boldness: number) {
    this.scene = scene;
    this.shapes = shapes;
    this.boldness = boldness;
  }

  *tint(cells: readonly Cell[], colour: string): Generator<string> {
    const batch = 1000;
    for (let first = 0; first < cells.length; first += batch) {
      const outlines = cells
        .slice(first, first + batch)
        .map((cell) => this.shapes.outline(this.indexOf(cell)));
      yield `<path fill="${colour}" fill-opacity=".25" d="${outlines.join('')}"/>`;
    }
  }

  *scores(nodes: readonly SearchNode[], onlyG: boolean): Generator<string> {
    for (const node of nodes) {
      const [x, y] = this.shapes.centreOf(this.indexOf(node));
      yield `<g fill="${INK}" font-size="3" stroke="#fff" stroke-opacity=".7" stroke-width=".7" paint-order="stroke"><text x="${x}" y="${y - 4.6}" font-size="4.2" font-weight="700">${figure(onlyG ? node.g : node.f)}</text>`;
      if (!onlyG)
        yield `<text x="${x - 4.6}" y="${y + 6.6}">${figure(node.g)}</text><text x="${x + 4.6}" y="${y + 6.6}">${figure(node.h)}</text>`;
      yield '</g>';
    }
  }

  /** A line along each blocked edge, with an arrowhead where it can be crossed one way. */
  *fences(): Generator<string> {
    const { geometry, graph } = this.scene;
    const { fences } = graph.world;
    const half = geometry.layout === 'square' ? 0.5 : 0.29;
    for (let index = 0; fences.count > 0 && index < geometry.cellCount; index++) {
      for (let direction = 0; fences.at(index) >> direction !== 0; direction++) {
        if (!fences.blocks(index, direction)) continue;
        const [x, y] = this.shapes.centreOf(index);
        const [dx, dy] = this.shapes.stride(STEP_X[direction], STEP_Y[direction]);
        const at = (out: number, aside: number): Point => [
          x + out * dx - aside * dy,
          y + out * dy + aside * dx,
        ];
        const bothWays = fences.isTwoWay(index, direction);
        const arrow = bothWays ? '' : polyline([at(0.5, 0.12), at(0.34, 0), at(0.5, -0.12)]);
        yield `<path d="${polyline([at(0.5, half), at(0.5, -half)])}${arrow}" fill="${RED}" stroke="${RED}" stroke-width="1.4"/>`;
      }
    }
  }

  /** A dashed line for each link, with a ring where it can be entered. */
  *links(): Generator<string> {
    const { links } = this.scene.graph.world;
    const { boldness, shapes } = this;
    for (const { from, to } of links.all()) {
      const [x, y] = shapes.centreOf(from);
      yield `<circle cx="${x}" cy="${y}" r="${5 * boldness}" fill="none" stroke="${PURPLE}" stroke-width="${1.2 * boldness}"/>`;
      if (to < from && links.from(to).some((back) => back.to === from)) continue;
      yield `<path d="${polyline([[x, y], shapes.centreOf(to)])}" stroke="${PURPLE}" stroke-width="${boldness}" stroke-dasharray="${boldness} ${3 * boldness}"/>`;
    }
  }

  /** A line through some of the cells of a path. It breaks at a link, and runs off the edge at a seam. */
  route(stops: readonly Cell[], colour: string, thickness: number, path = stops): string {
    const hops = new Map(path.slice(1).map((cell, at) => [this.indexOf(cell), this.hop(path[at], cell)]));
    const parts = stops.map((cell, at) => {
      const index = this.indexOf(cell);
      return `${at === 0 ? 'M' : (hops.get(index) ?? 'L')}${this.shapes.centreOf(index).join(' ')}`;
    });
    if (parts.length < 2) return '';
    return `<path d="${parts.join('')}" fill="none" stroke="${colour}" stroke-width="${thickness * this.boldness}"/>`;
  }

  *badges(radius: number): Generator<string> {
    const size = radius * this.boldness * (this.boldness > 1 ? 1.4 : 1);
    for (const [index, look] of this.scene.marks) {
      const fill = BADGES.get(look);
      if (fill === undefined) continue;
      const [x, y] = this.shapes.centreOf(index);
      yield `<circle cx="${x}" cy="${y}" r="${size}" fill="${fill}" stroke="#fff" stroke-width="${size / 8}"/>`;
      yield `<text x="${x}" y="${y}" dy=".36em" font-size="${1.2 * size}" font-weight="700" fill="#fff">${look.glyph}</text>`;
    }
  }

  /** The path data that leads up to the far end of a move, if that is more than a straight line. */
  private hop(from: Cell, to: Cell): string | undefined {
    const { geometry, graph } = this.scene;
    const [start, end] = [this.indexOf(from), this.indexOf(to)];
    const directions = geometry.directionsBetween(start, end, graph.stepsFrom(start));
    if (directions === 0) return 'M';
    if (Math.abs(from.x - to.x) < 2 && Math.abs(from.y - to.y) < 2) return undefined;
    const direction = 31 - Math.clz32(directions);
    const [dx, dy] = this.shapes.stride(STEP_X[direction], STEP_Y[direction]);
    const [x, y] = this.shapes.centreOf(end);
    return `l${dx / 2} ${dy / 2}M${x - dx / 2} ${y - dy / 2}L`;
  }

  private indexOf(cell: Cell): number {
    return this.scene.geometry.indexOf(cell, 'cell');
  }
}

function polyline(points: readonly Point[]): string {
  return `M${points.map((point) => point.map((value) => Number(value.toFixed(2))).join(' ')).join('L')}`;
}
