import { FreeMover, Grid } from 'gridchase';
import { describe, expect, test } from 'vitest';
import { forSeeds } from '../support/index.js';
import { between, distance, Plane, point, randomScene, SLACK } from './plane.js';

describe('slide', () => {
  test('never enters a wall or crosses a fence, and goes the whole way where nothing is met', () => {
    forSeeds({ count: 400, regressions: [216221739] }, (random) => {
      const { grid, radius, cellSize } = randomScene(random, { ledges: true });
      const [mover, plane] = [new FreeMover(grid, { radius, cellSize }), new Plane(grid, cellSize)];
      const thin = new FreeMover(grid, { radius: 1e-5 * cellSize, cellSize });
      let at = plane.randomClearPoint(random, radius);
      for (let move = 0; at && move < 60; move++) {
        const reach = random.pick([0.01, 0.3, 1, 5, 1e4, 1e300]) * cellSize;
        const part = () => reach * (random.chance(0.3) ? random.between(-1, 1) : 2 * random.next() - 1);
        const [from, by] = [at, point(part(), part())];
        at = mover.slide(from, by);
        expect(plane.clearance(at)).toBeGreaterThan(radius - SLACK);
        expect(distance(from, at)).toBeLessThan(Math.hypot(by.x, by.y) * (1 + 1e-9) + SLACK);
        expect(thin.finder.canReach(plane.cellOf(from), plane.cellOf(at))).toBe(true);
        // The straight line may cross a ledge that the way went round, so one that does is halved.
        const climbs = (low: number, high: number): boolean => {
          const [a, b] = [low, high].map((share) => mover.slide(from, point(share * by.x, share * by.y)));
          if (!plane.climbsLedge(a, b)) return false;
          const middle = (low + high) / 2;
          const isShort = distance(a, b) < cellSize / 4 || middle === low || middle === high;
          return isShort || climbs(low, middle) || climbs(middle, high);
        };
        if (distance(from, at) < radius) expect(climbs(0, 1)).toBe(false);
        const end = point(from.x + by.x, from.y + by.y);
        if (reach < 1e3 && plane.ledges.length === 0 && plane.passes(from, end, radius + 2 * SLACK))
          expect(at).toEqual(end);
      }
    });
  });

  test('takes a big body past the end of a ledge, and back to the last placement but no further', () => {
    const grid = Grid.fromText(Array(8).fill('.'.repeat(12)).join('\n'));
    for (const x of [4, 5, 6]) grid.blockEdge(point(x, 4), point(x, 3), { oneWay: true });
    const mover = new FreeMover(grid, { radius: 1.5 });
    expect(mover.slide(point(2, 4.5), point(7, -0.01)).x).toBeCloseTo(9, 9);
    expect(mover.slide(point(5.5, 4.75), point(0, -1))).toEqual(point(5.5, 4.5));
    expect(mover.slide(point(5.5, 5.75), point(0, -1))).toEqual(point(5.5, 5.5));
    expect(mover.slide(point(5.5, 4.25), point(0, -1)).y).toBeGreaterThan(4);
  });

  test('keeps its speed along a wall of many cells, however hard it is pressed', () => {
    const mover = new FreeMover(Grid.fromText('.'.repeat(40) + '\n' + '#'.repeat(40)), { radius: 0.3 });
    for (const down of [0.5, 30, 1e9]) {
      const end = mover.slide(point(0.5, 0.7), point(30, down));
      expect(distance(end, point(30.5, 0.7))).toBeLessThan(1e-9);
    }
  });

  test.each([0.3, 0.45, 0.5])('rolls a body of radius %d round a doorpost', (radius) => {
    const mover = new FreeMover(Grid.fromText('..#..\n.....\n..#..'), { radius });
    let at = point(1, 1.2);
    for (let frame = 0; frame < 80; frame++) at = mover.slide(at, point(0.05, 0));
    expect(at.x).toBeGreaterThan(3.5);
  });

  test('first moves a body out of a wall, to the nearest clear point', () => {
    const mover = new FreeMover(Grid.fromText('...\n.#.\n...'), { radius: 0.25 });
    expect(mover.slide(point(1.2, 1.5), point(0, 0))).toEqual(point(0.75, 1.5));
    expect(mover.slide(point(-50, 1.5), point(0, 0))).toEqual(point(0.25, 1.5));
  });
});

describe('raycast', () => {
  test('stops at the first wall or fence', () => {
    forSeeds({ count: 400, regressions: [537665051] }, (random) => {
      const { grid, radius, cellSize } = randomScene(random, { ledges: true });
      const [mover, plane] = [new FreeMover(grid, { radius, cellSize }), new Plane(grid, cellSize)];
      for (let ray = 0; ray < 10; ray++) {
        const from = plane.randomClearPoint(random, 0.001);
        if (!from) return;
        const to = between(from, plane.randomPoint(random), 1.3 * random.next());
        // A line along the very edge of a wall may go either way.
        to.x += 0.001 * random.next();
        to.y += 0.001 * random.next();
        const hit = mover.raycast(from, to);
        const before = hit ? between(from, hit.point, 1 - 1e-4) : to;
        expect(plane.passes(from, before, 1.01 * SLACK) && !plane.climbsLedge(from, before)).toBe(true);
        if (!hit) continue;
        const { point: at, normal, cell } = hit;
        expect(distance(from, at) + distance(at, to)).toBeCloseTo(distance(from, to), 8);
        const [outside, inside] = [1e-7, -1e-7].map((gap) =>
          point(at.x + gap * normal.x, at.y + gap * normal.y),
        );
        // A hit on a corner lies between two cells.
        const middle = point((cell.x + 0.5) * cellSize, (cell.y + 0.5) * cellSize);
        expect(plane.cellOf(between(inside, middle, 1e-9))).toEqual(cell);
        expect(!plane.passes(outside, inside, 2 * SLACK) || plane.climbsLedge(outside, inside)).toBe(true);
      }
    });
  });

  test('does not slip between walls that touch, and hits at once from inside one', () => {
    const mover = new FreeMover(Grid.fromText('.#\n#.'), { radius: 0.1 });
    expect(mover.raycast(point(0.5, 0.5), point(1.5, 1.5))?.point).toEqual(point(1, 1));
    expect(mover.raycast(point(1.5, 0.5), point(1.5, 1.5))).toEqual({
      point: point(1.5, 0.5),
      normal: point(0, -1),
      cell: point(1, 0),
    });
  });
});

test('bad input names its cause', () => {
  const grid = Grid.fromText('..\n..');
  const make =
    (options: object, on = grid) =>
    () =>
      new FreeMover(on, options as never);
  for (const radius of [0, -1, NaN, Infinity, '1', undefined])
    expect(make({ radius })).toThrow(/^radius must/);
  expect(make({ radius: 200 })).toThrow(/cellSize/);
  expect(make({ radius: 1, cellSize: 0 })).toThrow(/^cellSize must/);
  expect(make({ radius: 1, moves: 4 })).toThrow(/no option "moves"/);
  expect(make({ radius: 1 }, Grid.fromText('..\n..', { wrap: 'x' }))).toThrow(/wrap "x"/);
  expect(make({ radius: 1 }, Grid.fromText('..\n..', { layout: 'hex-odd-r' }))).toThrow(/layout "hex-odd-r"/);
  const mover = new FreeMover(grid, { radius: 0.2 });
  expect(() => mover.findRoute(point(NaN, 1), point(1, 1))).toThrow(/^from\.x must be a finite number/);
  expect(() => mover.slide(point(1, 1), point(0, Infinity))).toThrow(/^by\.y must/);
  expect(() => mover.flow([point(1, 1), null as never])).toThrow(/^targets\[1\] must be a point/);
});
