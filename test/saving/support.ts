import type { Grid } from 'gridchase';

export const throughJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));

export function cellsOf({ width, height, floors, origin }: Grid) {
  return Array.from({ length: width * height * floors }, (_, at) => ({
    x: origin.x + (at % width),
    y: origin.y + (Math.floor(at / width) % height),
    ...(floors > 1 && { z: Math.floor(at / width / height) }),
  }));
}

/** All that a grid's public calls tell of it. */
export function contentOf(grid: Grid) {
  const { width, height, layout, wrap, origin } = grid;
  const cells = cellsOf(grid).map((cell) => [grid.get(cell), grid.costAt(cell)]);
  return { width, height, layout, wrap, origin, cells, links: grid.links(), fences: grid.blockedEdges() };
}
