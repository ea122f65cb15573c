import type { SearchNode } from '../../explain/types.js';
import { lowestBit } from '../../grid/bits.js';
import type { Cell } from '../../grid/types.js';
import { type Look, LOOKS } from './looks.js';
import type { Scene } from './scene.js';
import { groundOf, PITCH, type Shapes, shapesOf } from './svg-ground.js';
import { figure, nameOf, wrap } from './words.js';

/** What a picture shows beyond its scene. */
export interface Story {
  caption: string;
  path: readonly Cell[];
  waypoints?: readonly Cell[] | undefined;
  lists?: Record<'open' | 'closed', readonly SearchNode[]>;
  /** Breadth-first search has a G, but no H or F. */
  countsMoves?: boolean;
}

const INK = '#1f2530';
const ORANGE = '#e8730c';
const BLUE = '#0b63b6';
const GREEN = '#00845f';
const PURPLE = '#9440ad';
const SKY = '#14a5d9';
const VIOLET = '#7a5cd6';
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
  const { caption, path, waypoints, lists, countsMoves } = story;
  const shapes = shapesOf(scene.geometry);
  const scale = Math.min(LARGEST_CELL / PITCH, LONGEST_SIDE / Math.max(shapes.width, shapes.height));
  const cellPixels = PITCH * scale;
  // Lines and badges are thicker on a large map, so that they can still be seen.
  const boldness = Math.max(1, 1.2 / scale);
  const labelled = lists && cellPixels >= 48;
  const inner = Math.ceil(Math.max(shapes.width * scale, NARROWEST));
  const scores = countsMoves ? 'G, its moves from the start' : 'F above, G on the left and H on the right';
  const key = `Closed cells are violet and open cells are blue.${labelled ? ` Each shows ${scores}.` : ''}`;
  const lines = (lists ? [caption, key] : [caption]).flatMap((text) => wrap(text, inner / LETTER_WIDTH));
  const below = Math.ceil(shapes.height * scale) + PADDING + 8;
  const width = inner + 2 * PADDING;
  const height = below + lines.length * LINE_HEIGHT + PADDING;
  const onCell = (cell: Cell, content: string): string =>
    `<g transform="translate(${shapes.centreOf(scene.indexOf(cell))})">${content}</g>`;
  const route = (stops: readonly Cell[], colour: string, thickness: number): string =>
    `<path d="${lineThrough(scene, shapes, stops, path)}" fill="none" stroke="${colour}" stroke-width="${thickness * boldness}"/>`;

  yield `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" fill="${INK}" role="img">`;
  yield `<title>${caption}</title><rect width="100%" height="100%" fill="#fff"/>`;
  yield `<g transform="translate(${PADDING} ${PADDING}) scale(${scale})" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">`;
  yield* groundOf(scene, shapes, cellPixels >= 10);
  for (const [list, nodes] of Object.entries(lists ?? {})) {
    const tint = `<path fill="${list === 'open' ? SKY : VIOLET}" fill-opacity=".25" d="M0 0${shapes.outline(1)}"/>`;
    for (const node of nodes) yield onCell(node, tint);
  }
  yield* fencesOf(scene, shapes);
  yield* linksOf(scene, shapes, boldness);
  yield route(path, ORANGE, waypoints ? 1 : labelled ? 1.4 : 2.6);
  if (waypoints) yield route(waypoints, BLUE, 2);
  yield* badgesOf(scene, shapes, labelled ? 0.34 : boldness > 1 ? 0.91 * boldness : 0.65);
  if (labelled) {
    for (const node of [...lists.closed, ...lists.open]) yield onCell(node, scoresOf(node, countsMoves));
  }
  yield '</g>';
  for (const [at, line] of lines.entries()) {
    yield `<text x="${PADDING}" y="${below + (at + 1) * LINE_HEIGHT}" font-size="14">${line}</text>`;
  }
  yield '</svg>\n';
}

function scoresOf({ g, h, f }: SearchNode, onlyG: boolean | undefined): string {
  const above = `<text y="-4.6" font-size="4.2" font-weight="700">${figure(onlyG ? g : f)}</text>`;
  const below = `<text x="-4.6" y="6.6">${figure(g)}</text><text x="4.6" y="6.6">${figure(h)}</text>`;
  return `<g font-size="3" stroke="#fff" stroke-opacity=".7" stroke-width=".7" paint-order="stroke">${above}${onlyG ? '' : below}</g>`;
}

/** A line along each blocked edge, with an arrowhead where it can be crossed one way. */
function* fencesOf(scene: Scene, shapes: Shapes): Generator<string> {
  // Each is drawn for a step of 1 to the right, and then turned and scaled to fit its own step.
  const edge = scene.geometry.isHex ? 'M.5 -.29V.29' : 'M.5 -.5V.5';
  for (const index of scene.graph.world.fences.blocked?.keys() ?? []) {
    for (const [direction, isTwoWay] of scene.fencesAt(index)) {
      const [dx, dy] = scene.stride(direction, shapes);
      const arrow = isTwoWay ? '' : 'M.5 .12L.34 0L.5 -.12';
      yield `<path transform="matrix(${dx} ${dy} ${-dy} ${dx} ${shapes.centreOf(index)})" d="${edge}${arrow}" fill="${RED}" stroke="${RED}" stroke-width=".07"/>`;
    }
  }
}

/** A dashed line for each link, with a ring where it can be entered. */
function* linksOf({ graph }: Scene, shapes: Shapes, boldness: number): Generator<string> {
  for (const { from, to } of graph.world.links.all()) {
    yield `<circle transform="translate(${shapes.centreOf(from)}) scale(${boldness})" r="5" fill="none" stroke="${PURPLE}" stroke-width="1.2"/>`;
    // Both ways start from the same end, so that their dashes coincide.
    const line = `M${shapes.centreOf(Math.min(from, to))}L${shapes.centreOf(Math.max(from, to))}`;
    yield `<path d="${line}" stroke="${PURPLE}" stroke-width="${boldness}" stroke-dasharray="${boldness} ${3 * boldness}"/>`;
  }
}

/** At a `size` of 1 a badge fills its cell. */
function* badgesOf({ marks }: Scene, shapes: Shapes, size: number): Generator<string> {
  for (const [index, look] of marks) {
    if (!BADGES.has(look)) continue;
    yield `<g transform="translate(${shapes.centreOf(index)}) scale(${size})"><circle r="10" fill="${BADGES.get(look)}" stroke="#fff" stroke-width="1.25"/><text dy=".36em" font-size="12" font-weight="700" fill="#fff">${look.glyph}</text></g>`;
  }
}

/** Path data through some of the cells of a path. It breaks at a link, and runs off the edge at a seam. */
function lineThrough(scene: Scene, shapes: Shapes, stops: readonly Cell[], path: readonly Cell[]): string {
  const { geometry, graph } = scene;
  const stopsAt = new Set(stops.map(nameOf));
  const parts = path.map((cell, at) => {
    if (!stopsAt.has(nameOf(cell))) return '';
    const before = path[at - 1] ?? cell;
    const from = scene.indexOf(before);
    const to = scene.indexOf(cell);
    const centre = shapes.centreOf(to);
    const directions = geometry.directionsBetween(from, to, graph.stepsFrom(from));
    if (at === 0 || directions === 0) return `M${centre}`;
    if (Math.hypot(cell.x - before.x, cell.y - before.y) < 2) return `L${centre}`;
    const [dx, dy] = scene.stride(lowestBit(directions), shapes);
    return `l${dx / 2} ${dy / 2}M${centre}l${-dx / 2} ${-dy / 2}M${centre}`;
  });
  return parts.join('');
}
