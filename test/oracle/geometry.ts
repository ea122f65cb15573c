import { type Cell, type ModelWorld, modulo, sameFloor } from './world.js';

const points = (...pairs: number[][]) => pairs.map(([x, y]) => ({ x, y }));

export const SIDES = points([1, 0], [0, 1], [-1, 0], [0, -1]);
export const DIAGONALS = points([1, 1], [-1, 1], [-1, -1], [1, -1]);

// Hexes are drawn on a stretched lattice, so that every centre and corner has whole coordinates. With shifted
// rows, a hex is 2 wide and rows are 3 apart. Shifted columns are the same with x and y swapped.
const HEX_STEPS = points([2, 0], [1, 3], [-1, 3], [-2, 0], [-1, -3], [1, -3]);
const HEX_CORNERS = points([0, 2], [1, 1], [1, -1], [0, -2], [-1, -1], [-1, 1]);

const orient = (world: ModelWorld, point: Cell) =>
  world.layout.endsWith('q') ? { x: point.y, y: point.x } : point;
const shiftOf = (world: ModelWorld, line: number) =>
  Number(modulo(line, 2) === (world.layout.includes('odd') ? 1 : 0));

function centerOf(world: ModelWorld, cell: Cell): Cell {
  if (!world.isHex) return { x: 2 * cell.x, y: 2 * cell.y };
  const { x, y } = orient(world, cell);
  return { x: 2 * x + shiftOf(world, y), y: 3 * y };
}

function between(world: ModelWorld, from: Cell, to: Cell): Cell {
  const [a, b] = [centerOf(world, from), centerOf(world, to)];
  return { x: b.x - a.x, y: b.y - a.y };
}

/** The dot product of two lattice vectors, 12 times its value in drawn cells. */
const dot = (world: ModelWorld, a: Cell, b: Cell) => 3 * a.x * b.x + (world.isHex ? 1 : 3) * a.y * b.y;

/** The cell across each side, always in the same order of directions. `undefined` is off the map. */
export function sideNeighbors(world: ModelWorld, cell: Cell): (Cell | undefined)[] {
  return (world.isHex ? HEX_STEPS : SIDES).map((_, side) => sideNeighbor(world, cell, side));
}

export function sideNeighbor(world: ModelWorld, cell: Cell, side: number): Cell | undefined {
  if (!world.isHex) return world.cellAt(cell.x + SIDES[side].x, cell.y + SIDES[side].y, cell.z);
  const [center, step] = [centerOf(world, cell), HEX_STEPS[side]];
  const line = (center.y + step.y) / 3;
  const { x, y } = orient(world, { x: (center.x + step.x - shiftOf(world, line)) / 2, y: line });
  return world.cellAt(x, y, cell.z);
}

/** A cell and its copies beyond each seam. */
export function copiesOf(world: ModelWorld, cell: Cell): Cell[] {
  const copies = [];
  for (const across of world.wrapsX ? [0, -1, 1] : [0]) {
    for (const down of world.wrapsY ? [0, -1, 1] : [0])
      copies.push({ x: cell.x + across * world.width, y: cell.y + down * world.height });
  }
  return copies;
}

/** How many moves apart two cells are on an empty map. */
export function movesBetween(world: ModelWorld, from: Cell, to: Cell, moves = 4): number {
  if (!sameFloor(from, to)) return Infinity;
  const counts = copiesOf(world, to).map((copy) => {
    const line = between(world, from, copy);
    const [x, y] = [Math.abs(line.x), Math.abs(line.y)];
    if (world.isHex) return y / 3 + Math.max(0, (x - y / 3) / 2);
    return (moves === 8 ? Math.max(x, y) : x + y) / 2;
  });
  return Math.min(...counts);
}

function flatGap(world: ModelWorld, from: Cell, to: Cell) {
  const line = between(world, from, to);
  return dot(world, line, line);
}

/** 12 times the squared distance between drawn centres, the short way round and seen from above: a whole number. */
export function gapBetween(world: ModelWorld, from: Cell, to: Cell): number {
  return Math.min(...copiesOf(world, to).map((copy) => flatGap(world, from, copy)));
}

/** The copies of `to` that lie the short way round. There are several when it is exactly half way. */
export function nearestCopies(world: ModelWorld, from: Cell, to: Cell): Cell[] {
  const gap = gapBetween(world, from, to);
  return copiesOf(world, to).filter((copy) => flatGap(world, from, copy) === gap);
}

/**
 * What the line between two centres meets, in order, without its ends and without wrapping. A group of one is
 * a cell that it crosses. A group of two is a pair that it passes between, at a corner or along an edge.
 */
export function cellsAlong(world: ModelWorld, from: Cell, to: Cell): Cell[][] {
  const line = between(world, from, to);
  const crossed: Cell[][] = [];
  const touched = new Map<string, Cell[]>();
  for (let y = Math.min(from.y, to.y) - 1; y <= Math.max(from.y, to.y) + 1; y++) {
    for (let x = Math.min(from.x, to.x) - 1; x <= Math.max(from.x, to.x) + 1; x++) {
      const center = between(world, from, { x, y });
      const progress = dot(world, center, line);
      if (progress <= 0 || progress >= dot(world, line, line)) continue;
      const corners = (world.isHex ? HEX_CORNERS : DIAGONALS).map((corner) => ({
        x: center.x + corner.x,
        y: center.y + corner.y,
      }));
      const sides = corners.map((corner) => corner.x * line.y - corner.y * line.x);
      if (Math.min(...sides) < 0 && Math.max(...sides) > 0) crossed.push([{ x, y }]);
      else if (sides.includes(0)) {
        const onLine = corners.filter((_, at) => sides[at] === 0).map((corner) => `${corner.x},${corner.y}`);
        const place = onLine.sort().join(' ');
        touched.set(place, [...(touched.get(place) ?? []), { x, y }]);
      }
    }
  }
  const progressOf = ([cell]: Cell[]) => dot(world, between(world, from, cell), line);
  const pairs = [...touched.values()].filter((pair) => pair.length === 2);
  return [...crossed, ...pairs].sort((a, b) => progressOf(a) - progressOf(b));
}

/** The squares that a one-cell square overlaps as it slides from one cell to another. */
export function cellsSwept(from: Cell, to: Cell): Cell[] {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const cells = [];
  for (let y = Math.min(from.y, to.y); y <= Math.max(from.y, to.y); y++) {
    for (let x = Math.min(from.x, to.x); x <= Math.max(from.x, to.x); x++) {
      const offLine = Math.abs((x - from.x) * down - (y - from.y) * across);
      if (offLine < Math.abs(across) + Math.abs(down)) cells.push({ x, y });
    }
  }
  return cells;
}
