import { FreeMover, Grid, type Point, Swarm } from 'gridchase';
import { describe, expect, test } from 'vitest';
import { forSeeds, type Random } from '../support/index.js';
import { clutteredScene, distance, lengthOf, Plane, point, randomScene, SLACK } from './plane.js';
import { room } from './scenes.js';

/** Asks for a few routes between clear points, with an edit before each. */
function forRoutes(
  random: Random,
  options: Parameters<typeof randomScene>[1],
  check: (trip: { plane: Plane; mover: FreeMover; from: Point; to: Point; points: Point[] | null }) => void,
) {
  const { grid, edit, radius, cellSize } = randomScene(random, options);
  const mover = new FreeMover(grid, { radius, cellSize });
  for (let round = 0; round < 3; round++, edit()) {
    const plane = new Plane(grid, cellSize);
    const [from, to] = [0, 0].map(() => plane.randomClearPoint(random, radius));
    if (!from || !to || distance(from, to) === 0) continue;
    if (random.chance(0.2)) mover.finder.prepare();
    const { points, length } = mover.findRoute(from, to);
    if (points) {
      expect([points[0], points.at(-1)]).toEqual([from, to]);
      expect(length).toBeCloseTo(lengthOf(points), 8);
      points.slice(1).forEach((next, at) => {
        expect(plane.passes(points[at], next, radius)).toBe(true);
        expect(plane.climbsLedge(points[at], next)).toBe(false);
      });
    }
    check({ plane, mover, from, to, points });
  }
}

describe('routes', () => {
  test('are found wherever the square fits, bend only round corners, and are nearly the shortest', () => {
    const excesses: number[] = [];
    forSeeds(100, (random) =>
      forRoutes(random, {}, ({ plane, mover, from, to, points }) => {
        const shortest = plane.shortest(from, to, mover.radius);
        expect(points !== null).toBe(shortest < Infinity);
        if (!points) return;
        expect(lengthOf(points)).toBeGreaterThan(shortest - 1e-6);
        excesses.push(lengthOf(points) / shortest - 1);
        const corners = plane.corners(mover.radius);
        points.slice(1, -1).forEach((bend, at) => {
          expect(corners.some((corner) => distance(corner, bend) < 1e-6)).toBe(true);
          const [before, after] = [points[at], points[at + 2]].map((end) => {
            const share = (0.001 * plane.cellSize) / distance(end, bend);
            return share > 1
              ? end
              : point(bend.x + share * (end.x - bend.x), bend.y + share * (end.y - bend.y));
          });
          expect(plane.passes(before, after, mover.radius + 0.999 * SLACK)).toBe(false);
        });
      }),
    );
    expect(excesses.reduce((sum, excess) => sum + excess) / excesses.length).toBeLessThan(0.005);
  });

  test('of up to 40 cells are within 5% of the shortest, among pillars and fences', () => {
    forSeeds(200, (random) => {
      const { grid, radius } = clutteredScene(random);
      const [mover, plane] = [new FreeMover(grid, { radius }), new Plane(grid)];
      for (let trip = 0; trip < 5; trip++) {
        const [from, to] = [0, 0].map(() => plane.randomClearPoint(random, radius));
        if (!from || !to) return;
        const { points, length } = mover.findRoute(from, to);
        if (!points || length > 40) continue;
        expect(points.slice(1).every((next, at) => plane.passes(points[at], next, radius))).toBe(true);
        // The oracle is slow, and nothing is shorter than the straight line.
        if (length < 1.05 * distance(from, to)) continue;
        expect(length).toBeLessThan(1.05 * plane.shortest(from, to, radius) + 1e-6);
      }
    });
  });

  test('pass a pillar on the nearer side, though the path of cells takes the other, and so does a flow', () => {
    const grid = Grid.fromText('........\n.#....#.\n.......#\n....#.#.\n........\n........');
    const mover = new FreeMover(grid, { radius: 0.3 });
    const [from, to] = [point(4.08, 1.4), point(4.09, 4.52)];
    const shortest = lengthOf([from, point(3.7, 2.7), point(3.7, 4.3), to]);
    expect(mover.findRoute(from, to).length).toBeCloseTo(shortest, 9);
    expect(mover.flow(to).direction(from)!.x).toBeCloseTo(-0.38 / Math.hypot(0.38, 1.3), 9);
  });

  test('never climb a ledge, and exist just where a path of cells does', () => {
    forSeeds({ count: 250, regressions: [537665012, 537666900, 537667319] }, (random) =>
      forRoutes(random, { ledges: true }, ({ plane, mover, from, to, points }) => {
        if (mover.radius > plane.cellSize / 2) return;
        expect(points !== null).toBe(mover.finder.canReach(plane.cellOf(from), plane.cellOf(to)));
      }),
    );
  });

  test('lead a big body that is just over a ledge round to a goal just above it, and a swarm follows', () => {
    const grid = room(8, 8);
    for (const x of [2, 3, 4, 5]) grid.blockEdge(point(x, 4), point(x, 3), { oneWay: true });
    const mover = new FreeMover(grid, { radius: 0.75 });
    const [from, to] = [point(4, 4.2), point(4, 3.7)];
    expect(mover.findRoute(from, to).length).toBeGreaterThan(5);
    const swarm = new Swarm(mover);
    const body = swarm.add(from, { intent: to });
    swarm.step(5);
    expect(body.state).toBe('arrived');
    expect(distance(body, to)).toBeLessThan(1e-6);
  });

  test('run straight along a ledge, though rounding leans them against it', () => {
    const grid = Grid.fromText('...\n'.repeat(12));
    grid.blockEdge(point(1, 6), point(0, 6), { oneWay: true });
    const route = new FreeMover(grid, { radius: 1 }).findRoute(point(1 + 2 ** -50, 7.75), point(1, 3.5));
    expect(route.length).toBeCloseTo(4.25);
  });

  test('cost no more on terrain than walking the cell path', () => {
    forSeeds(350, (random) =>
      forRoutes(random, { mud: true, scaled: false }, ({ plane, mover, from, to, points }) => {
        if (!points || mover.radius > 0.5) return;
        const { path } = mover.finder.findPath(plane.cellOf(from), plane.cellOf(to));
        const middles = path!.map(({ x, y }) => point(x + 0.5, y + 0.5));
        expect(plane.costOf(points)).toBeLessThan(plane.costOf([from, ...middles, to]) + 1e-6);
        const route = mover.findRoute(middles[0], middles.at(-1)!);
        expect(plane.costOf(route.points!)).toBeLessThan(plane.costOf(middles) + 1e-6);
      }),
    );
  });

  test('go tightly round mud', () => {
    const grid = Grid.fromText('.......\n..999..\n..999..\n..999..');
    const { points } = new FreeMover(grid, { radius: 0.3 }).findRoute(point(0.5, 3.5), point(6.5, 3.5));
    expect(new Plane(grid).costOf(points!)).toBeCloseTo(3 + 2 * Math.hypot(1.5, 2.5), 4);
  });

  test('a big body does not walk astride a fence', () => {
    const grid = Grid.fromText('......\n......');
    grid.blockEdge(point(3, 0), point(3, 1));
    const mover = new FreeMover(grid, { radius: 0.8 });
    expect(mover.findRoute(point(1, 1), point(5, 1)).status).toBe('unreachable');
    grid.unblockEdge(point(3, 0), point(3, 1));
    expect(mover.findRoute(point(1, 1), point(5, 1)).length).toBe(4);
  });

  test('a big body does not stop at a place that merely overlaps its goal', () => {
    const mover = new FreeMover(Grid.fromText('..#\n...\n#..'), { radius: 1 });
    expect(mover.findRoute(point(1, 1), point(2, 2)).status).toBe('unreachable');
  });

  test('an end too near a wall joins the nearest clear point', () => {
    const mover = new FreeMover(Grid.fromText('....\n####'), { radius: 0.25 });
    const { points } = mover.findRoute(point(0.5, 0.9), point(3.5, 0.1));
    expect(points).toEqual([point(0.5, 0.9), point(0.5, 0.75), point(3.5, 0.25), point(3.5, 0.1)]);
  });

  test('a start in a wall comes out, and a goal in one needs closest', () => {
    const mover = new FreeMover(Grid.fromText('#..#.'), { radius: 0.25 });
    expect(mover.findRoute(point(0.5, 0.5), point(2, 0.5)).length).toBe(1.5);
    for (const to of [point(3.2, 0.6), point(4.5, 0.6), point(99, 0.6)]) {
      const unreachable = { status: 'unreachable', points: null, length: Infinity };
      expect(mover.findRoute(point(1.5, 0.6), to)).toEqual(unreachable);
      const closest = { status: 'closest', points: [point(1.5, 0.6), point(2.75, 0.6)], length: 1.25 };
      expect(mover.findRoute(point(1.5, 0.6), to, { closest: true })).toEqual(closest);
    }
  });

  test('a link that is no cheaper than the step beside it is not a hop', () => {
    const lengths = [0.5, 1, 2].map((cost) => {
      const grid = Grid.fromText('....');
      grid.link(point(1, 0), point(2, 0), { cost });
      return new FreeMover(grid, { radius: 0.3 }).findRoute(point(0.5, 0.5), point(3.5, 0.5)).length;
    });
    expect(lengths).toEqual([2, 3, 3]);
  });

  test('a link is a hop, for movers that may take it', () => {
    const grid = Grid.fromText('..#..');
    grid.link(point(1, 0), point(3, 0), { tag: 'jump' });
    const [from, to] = [point(5, 5), point(45, 5)];
    expect(new FreeMover(grid, { radius: 2, cellSize: 10 }).findRoute(from, to)).toEqual({
      status: 'found',
      points: [from, point(15, 5), { x: 35, y: 5, hop: true }, to],
      length: 20,
    });
    expect(new FreeMover(grid, { radius: 2, cellSize: 10, links: [] }).findRoute(from, to).points).toBe(null);
  });
});

describe('flow', () => {
  test.each([
    ['anywhere', false, [4517, 5586, 537663010, 537664344, 537669997]],
    [
      'among ledges',
      true,
      [
        987, 1005, 1267, 1303, 2064, 2366, 2382, 2577, 3520, 5877, 5919, 6238, 6259, 8673, 9532, 9550, 10387,
        14105, 17305, 29599, 50257,
      ],
    ],
  ])(
    'points straight at a target in the open, and leads to any other by a taut way, %s',
    (_, hasLedges, regressions) => {
      const excesses: number[] = [];
      forSeeds({ count: 200, regressions }, (random) =>
        forRoutes(
          random,
          { ledges: random.chance(0.3) || hasLedges },
          ({ plane, mover, from, to, points }) => {
            const flow = mover.flow(to);
            expect(flow.direction(to)).toBe(null);
            const first = flow.direction(from);
            expect(first === null).toBe(points === null);
            if (!first || !points) return;
            expect(Math.hypot(first.x, first.y)).toBeCloseTo(1, 12);
            if (plane.ledges.length === 0 && plane.passes(from, to, mover.radius))
              expect(first.x * (to.x - from.x) + first.y * (to.y - from.y)).toBeCloseTo(
                distance(from, to),
                8,
              );
            if (plane.leansOnLedge(to, mover.radius)) return;
            const stride = 0.05 * plane.cellSize;
            let [at, walked] = [from, 0];
            for (; distance(at, to) > stride; walked += stride) {
              expect(walked).toBeLessThan(1.3 * lengthOf(points) + plane.cellSize);
              const { x, y } = flow.direction(at)!;
              at = mover.slide(at, point(x * stride, y * stride));
            }
            excesses.push((walked + distance(at, to)) / lengthOf(points) - 1);
          },
        ),
      );
      expect(excesses.reduce((sum, excess) => sum + excess) / excesses.length).toBeLessThan(0.005);
    },
  );

  test('is null on a target that overlaps a ledge, however long and winding the way round', () => {
    const grid = room(
      60,
      8,
      (x, y) => (y === 4 && (x === 10 || x === 30)) || (x === 15 && y > 4) || (x === 20 && y === 7),
    );
    for (let x = 0; x < 50; x++) grid.blockEdge(point(x, 3), point(x, 2), { oneWay: true });
    expect(new FreeMover(grid, { radius: 1 }).flow(point(3, 3.2)).direction(point(3, 3.2))).toBe(null);
  });

  test('does not turn back a big body that is sidling along a ledge', () => {
    const grid = room(16, 14);
    for (const x of [5, 6, 7, 8]) grid.blockEdge(point(x, 5), point(x, 4), { oneWay: true });
    for (const y of [8, 9, 10]) grid.blockEdge(point(10, y), point(9, y), { oneWay: true });
    const mover = new FreeMover(grid, { radius: 2.3 });
    const flow = mover.flow(point(4.9, 7.8));
    for (const y of [5.4, 5.6]) expect(flow.direction(point(8.5, y))!.x).toBeLessThan(0);
  });

  test('leads a long way, past many corners, as tautly as a route', () => {
    forSeeds({ count: 3, regressions: [922625680] }, (random) => {
      const grid = room(160, 40, (x) => x > 2 && x < 157 && random.chance(0.05));
      const mover = new FreeMover(grid, { radius: 0.3 });
      const [from, to] = [point(1, 1 + 38 * random.next()), point(159, 1 + 38 * random.next())];
      const flow = mover.flow(to);
      let at = from;
      for (
        let left = 1.02 * mover.findRoute(from, to).length;
        left > 0 && distance(at, to) > 0.1;
        left -= 0.1
      ) {
        const { x, y } = flow.direction(at)!;
        at = mover.slide(at, point(0.1 * x, 0.1 * y));
      }
      expect(distance(at, to)).toBeLessThanOrEqual(0.1);
    });
  });

  test('leads a body home through clutter, and never to and fro between the sides of a pillar', () => {
    forSeeds(150, (random) => {
      const { grid, radius } = clutteredScene(random);
      const [mover, plane] = [new FreeMover(grid, { radius }), new Plane(grid)];
      const [from, to] = [0, 0].map(() => plane.randomClearPoint(random, radius));
      const route = from && to && mover.findRoute(from, to);
      if (!route?.points) return;
      const flow = mover.flow(to!);
      let at = from!;
      for (let left = 1.2 * route.length + 0.5; left > 0 && distance(at, to!) > 0.05; left -= 0.05) {
        const { x, y } = flow.direction(at)!;
        at = mover.slide(at, point(0.05 * x, 0.05 * y));
      }
      expect(distance(at, to!)).toBeLessThanOrEqual(0.05);
    });
  });

  test('follows its targets and the grid', () => {
    const grid = Grid.fromText('.......');
    const flow = new FreeMover(grid, { radius: 0.3 }).flow([point(0.5, 0.5), point(6.5, 0.5)]);
    const heading = () => flow.direction(point(2.5, 0.5))?.x;
    expect(heading()).toBe(-1);
    grid.set(point(1, 0), '#');
    expect(heading()).toBe(1);
    flow.retarget(point(2.6, 0.5));
    expect(heading()).toBe(1);
    flow.retarget(point(2.4, 0.5));
    expect(heading()).toBe(-1);
    flow.retarget([]);
    expect(heading()).toBe(undefined);
  });
});
