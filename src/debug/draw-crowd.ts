import type { Chase } from '../chase/chase.js';
import type { Monster } from '../chase/types.js';
import { shifted } from '../free/points.js';
import type { Pathfinder } from '../finder/pathfinder.js';
import type { Swarm } from '../free/swarm/swarm.js';
import type { Body } from '../free/swarm/types.js';
import type { Point } from '../free/types.js';
import { isList } from '../grid/cells.js';
import { checkCount, checkNumber, checkOptions, refuse } from '../grid/checks.js';
import type { Geometry } from '../grid/geometry.js';
import type { Cell } from '../grid/types.js';

/** Options of `drawCrowd`. */
export interface DrawOptions {
  /** The side of a cell on the canvas. Default: 32 for a chase, and its mover's `cellSize` for a swarm. */
  cellSize?: number | undefined;
  /** The only members to draw. Default: all. Each route may cost a search, so pick a few out of a horde. */
  members?: Iterable<Monster | Body> | undefined;
  /** The floor to draw. Default 0. */
  z?: number | undefined;
  /** Whether to draw the walls, fences and links, as the crowd's own mover finds them. Default true. */
  map?: boolean | undefined;
}

/** What `drawCrowd` uses of a 2D canvas's context, so that an offscreen canvas or one for Node will do. */
export type DrawingContext = Pick<
  CanvasRenderingContext2D,
  'save' | 'restore' | 'beginPath' | 'moveTo' | 'lineTo' | 'arc' | 'fillRect' | 'lineWidth'
> & {
  /** Fills the current path. */
  fill(): void;
  /** Outlines the current path. */
  stroke(): void;
  /** Set to a CSS colour. */
  fillStyle: unknown;
  /** Set to a CSS colour. */
  strokeStyle: unknown;
};

interface View {
  readonly context: DrawingContext;
  readonly cellSize: number;
  readonly z: number;
}

const COLOURS = {
  wall: '#59627399',
  fence: '#e8590c',
  link: '#ae3ec9',
  moving: '#1c7ed6',
  arrived: '#2f9e44',
  waiting: '#f59f00',
  idle: '#868e96',
  unreachable: '#e03131',
};
/** How far apart rows of hexes lie, as a share of the way between neighbours. */
const HEX_ROW = 0.8660254037844386;

/**
 * Draws what a crowd goes by, over whatever is on the canvas: walls in grey, fences in orange and links in purple,
 * and each member with its route. A member is blue if it is moving, green if arrived, yellow if waiting, grey if idle
 * and red if unreachable. The context's transform applies, so a camera works, and the context is left as it was.
 */
export function drawCrowd(context: DrawingContext, crowd: Chase | Swarm, options: DrawOptions = {}): void {
  if (typeof context?.arc !== 'function') refuse('context', context, "what canvas.getContext('2d') gives");
  if (crowd?.pursuit === undefined) refuse('crowd', crowd, 'a Chase or a Swarm');
  checkOptions(options, ['cellSize', 'members', 'z', 'map'], 'drawCrowd');
  const { finder, roster } = crowd.pursuit;
  const { geometry } = finder.graph.sync();
  const isSwarm = 'bodies' in crowd;
  const unit = roster.units.cellSize;
  const {
    cellSize = isSwarm ? unit : 32,
    members = isSwarm ? crowd.bodies : crowd.monsters,
    z = 0,
    map = true,
  } = options;
  if (!(checkNumber(cellSize, 'cellSize', 0) > 0)) refuse('cellSize', cellSize, 'above 0', 'number');
  if (!isList(members)) refuse('members', members, 'a list of members');
  checkCount(z, 'z', 0, geometry.floors - 1);
  const shown = Array.from(members, (member) => ({
    member,
    route: crowd.inspect(member as never).route ?? [],
  }));
  const view = { context, cellSize, z };
  context.save();
  context.lineWidth = cellSize / 12;
  if (map) drawMap(view, finder);
  for (const { member, route } of shown) {
    const size = 'radius' in member ? (2 * member.radius) / unit : member.finder.graph.rules.size;
    const inCells = (place: Point): Point =>
      isSwarm ? { x: place.x / unit, y: place.y / unit, z: place.z } : middleOf(geometry, place, size);
    const { x, y } = inCells(member);
    stroke(view, COLOURS[member.state], route.map(inCells));
    if ((member.z ?? 0) !== z) continue;
    context.fillStyle = COLOURS[member.state];
    context.beginPath();
    context.arc(x * cellSize, y * cellSize, (size * cellSize) / 2, 0, 2 * Math.PI);
    context.fill();
  }
  context.restore();
}

function drawMap(view: View, { graph, grid }: Pathfinder): void {
  const { context, cellSize, z } = view;
  const { geometry } = graph;
  const width = geometry.shiftsColumns ? HEX_ROW * cellSize : cellSize;
  const height = geometry.shiftsRows ? HEX_ROW * cellSize : cellSize;
  context.fillStyle = COLOURS.wall;
  for (let cell = z * geometry.cellsAFloor; geometry.zOf(cell) === z; cell++) {
    if (!graph.isWall(cell)) continue;
    const { x, y } = middleOf(geometry, geometry.cellAt(cell));
    context.fillRect(x * cellSize - width / 2, y * cellSize - height / 2, width, height);
  }
  for (const { from, to } of grid.blockedEdges())
    stroke(view, COLOURS.fence, edgeBetween(middleOf(geometry, from), middleOf(geometry, to)));
  for (const { from, to } of grid.links()) {
    const start = middleOf(geometry, from);
    // Stairs are a stroke across their cell.
    const tips = [-0.3, 0.3].map((by) => ({ ...shifted(start, by), z: from.z }));
    stroke(view, COLOURS.link, from.z === to.z ? [start, middleOf(geometry, to)] : tips);
  }
}

/** Draws the parts of a line that lie on the floor in view. Its points are in cells. */
function stroke({ context, cellSize, z }: View, colour: string, points: readonly Point[]): void {
  context.strokeStyle = colour;
  context.beginPath();
  points.forEach((point, at) => {
    const isJoined = at > 0 && (point.z ?? 0) === z && point.z === points[at - 1].z;
    context[isJoined ? 'lineTo' : 'moveTo'](point.x * cellSize, point.y * cellSize);
  });
  context.stroke();
}

/** In cells: the middle of a cell, or of a big body that is placed there. */
function middleOf(geometry: Geometry, { x, y, z }: Cell, size = 1): Point {
  const { shiftsRows, shiftsColumns, originX, originY } = geometry;
  if (shiftsRows) return { x: x + (1 + geometry.shiftOf(y - originY)) / 2, y: (y + 2 / 3) * HEX_ROW, z };
  if (shiftsColumns) return { x: (x + 2 / 3) * HEX_ROW, y: y + (1 + geometry.shiftOf(x - originX)) / 2, z };
  return { x: x + size / 2, y: y + size / 2, z };
}

/** The side that two cells share, given their middles. One across a wrap is drawn on the first cell's side. */
function edgeBetween(from: Point, to: Point): Point[] {
  const halfStep = (gap: number): number => (Math.abs(gap) > 1.25 ? -Math.sign(gap) : gap) / 2;
  const across = halfStep(to.x - from.x);
  const down = halfStep(to.y - from.y);
  return [-1, 1].map((end) => ({
    x: from.x + across + end * down,
    y: from.y + down - end * across,
    z: from.z,
  }));
}
