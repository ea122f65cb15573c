import type { Pricing } from '../grid/costs.js';
import { Geometry } from '../grid/geometry.js';
import { Grid } from '../grid/grid.js';
import type { Tile } from '../grid/types.js';
import { checkSubdivision } from './pixels/projection.js';

/** Makes a grid with no rows of tiles in between, which would take many times its own memory. */
export function fillGrid(geometry: Geometry, pricing: Pricing, tileAt: (cell: number) => Tile): Grid {
  const grid = Grid.load([], geometry, pricing, () => '');
  const { tiles } = grid.world;
  for (let cell = 0; cell < geometry.cellCount; cell++) {
    const tile = tileAt(cell);
    tiles.load(cell, tiles.idOf(tile), tile);
  }
  return grid;
}

/** A grid of tiles alone, with each repeated on `times` by `times` cells. */
export function subdivided(grid: Grid, times: number): Grid {
  if (times === 1) return grid;
  const { width, height, origin, layout, wrap, world } = grid;
  checkSubdivision(layout, times);
  const geometry = new Geometry(width * times, height * times, {
    wrap,
    origin: { x: origin.x * times, y: origin.y * times },
  });
  return fillGrid(geometry, world.tiles.pricing, (cell) =>
    world.tiles.at(Math.floor(geometry.yOf(cell) / times) * width + Math.floor(geometry.xOf(cell) / times)),
  );
}
