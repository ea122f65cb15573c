import { FreeMover, Grid } from 'gridchase';
import { expect, test } from 'vitest';
import { at, forSeeds, gridOf, openRows, randomRows } from '../support/index.js';

test('each floor routes, steers, slides and stops rays just as it does by itself', () => {
  forSeeds({ count: 60, regressions: [488210576] }, (random) => {
    const [width, height] = [random.between(4, 14), random.between(4, 14)];
    const origin = at(random.between(-5, 5), random.between(-5, 5));
    const floors = random.list(3, 3, () => {
      const rows = randomRows(random, width, height).map((row) => row.replace('.', random.pick('..3')));
      // Routes on even ground get one more check, so every floor has mud on which even a big body fits.
      const grid = gridOf(
        rows.map((row, y) => (y < 2 ? `333${row.slice(3)}` : row)),
        { origin },
      );
      const [x, y] = [origin.x + random.between(0, width - 2), origin.y + random.between(0, height - 1)];
      grid.blockEdge(at(x, y), at(x + 1, y), { oneWay: random.chance(0.5) });
      return grid;
    });
    const z = random.between(0, 2);
    const options = { radius: random.pick([2, 5, 9]), cellSize: 10 };
    const [alone, mover] = [floors[z], Grid.stack(floors)].map((grid) => new FreeMover(grid, options));
    const lifted = (point) => ({ ...point, z });
    const anywhere = () =>
      at(
        10 * (origin.x - 0.5 + random.next() * (width + 1)),
        10 * (origin.y - 0.5 + random.next() * (height + 1)),
      );
    for (let round = 0; round < 6; round++) {
      const [from, to, by] = [anywhere(), anywhere(), at(random.between(-90, 90), random.between(-90, 90))];
      const [start, end] = [lifted(from), lifted(to)];
      const route = alone.findRoute(from, to, { closest: true });
      const stackedRoute = mover.findRoute(start, end, { closest: true });
      expect(stackedRoute.status).toBe(route.status);
      for (const point of stackedRoute.points ?? []) expect(point.z).toBe(z);
      expect(mover.flow(end).direction(start)).toEqual(alone.flow(to).direction(from));
      expect(mover.slide(start, by)).toEqual(lifted(alone.slide(from, by)));
      const hit = alone.raycast(from, to);
      expect(mover.raycast(start, end)).toEqual(
        hit && { ...hit, point: lifted(hit.point), cell: lifted(hit.cell) },
      );
    }
  });
});

function house() {
  const grid = gridOf([...openRows(5, 3), '.....', '.###.', '.#...'], { floors: 2 });
  grid.link(at(4, 0, 0), at(4, 0, 1));
  return new FreeMover(grid, { radius: 0.25 });
}

test('a route hops at the stairs, and is taut on each floor', () => {
  expect(house().findRoute(at(2.5, 2.5), at(2.5, 2.5, 1)).points).toEqual([
    at(2.5, 2.5, 0),
    at(4.5, 0.5, 0),
    { ...at(4.5, 0.5, 1), hop: true },
    at(4.25, 2.25, 1),
    at(2.5, 2.5, 1),
  ]);
});

test('a flow leads to the middle of the stairs, even from under its target', () => {
  const flow = house().flow(at(0.5, 0.5, 1));
  expect(flow.direction(at(0.5, 0.5))).toEqual(at(1, 0));
  expect(flow.direction(at(4.5, 0.5))).toBeNull();
  expect(flow.direction(at(4.5, 0.5, 1))).toEqual(at(-1, 0));
});

test('no ray reaches another floor, and a floor that is not there is refused', () => {
  const mover = house();
  expect(mover.raycast(at(0.5, 0.5), at(3.5, 0.5, 1))?.point).toEqual(at(0.5, 0.5, 0));
  for (const z of [2, -1, 0.5])
    expect(() => mover.slide(at(1, 1, z), at(0, 0))).toThrow('from.z must be a floor');
});
