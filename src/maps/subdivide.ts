import { Geometry } from '../grid/geometry.js';
import { Grid } from '../grid/grid.js';
import { checkSubdivision } from './pixels/projection.js';

/** A grid of tiles alone, with each repeated on `times` by `times` cells. */
export function subdivided(grid: Grid, times: number): Grid {
  if (times === 1) return grid;
  const { width, height, origin, layout, wrap, world } = grid;
  checkSubdivision(layout, times);
  const geometry = new Geometry(width * times, height * times, {
    wrap,
    origin: { x: origin.x * times, y: origin.y * times },
  });
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: geometry.width }, (_, x) => world.tiles.at(y * width + Math.floor(x / times))),
  );
  const repeated = rows.flatMap((row) => new Array<typeof row>(times).fill(row));
  return Grid.load(repeated, geometry, world.tiles.pricing, () => '');
}
