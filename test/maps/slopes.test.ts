import { expect, test } from 'vitest';
import { FreeMover, Grid, Swarm } from 'gridchase';
import { loadTiled } from 'gridchase/maps';
import { forSeedsAsync } from '../support/seeds.js';
import { objectLayer, tiled } from './support.js';

const MIDDLE = { x: 323, y: 321 };
const load = (objects) =>
  loadTiled(tiled(20, 20, [objectLayer('Collisions', objects)], { tilewidth: 32, tileheight: 32 }), {
    subdivide: 4,
  });
const direction = (degrees) => ({
  x: Math.cos((degrees * Math.PI) / 180),
  y: Math.sin((degrees * Math.PI) / 180),
});
const times = ({ x, y }, factor) => ({ x: x * factor, y: y * factor });
const plus = (a, b) => ({ x: a.x + b.x, y: a.y + b.y });
/** All that lies on one side of a line through the middle. `inwards` points into it. */
const halfPlane = (inwards) => ({
  ...MIDDLE,
  polygon: [-90, 90, 0].map((turn) => times(direction(inwards + turn), 2000)),
});

function pushed(mover, from, by, steps) {
  const places = [from];
  while (places.length <= steps) places.push(mover.slide(places.at(-1), by));
  return places;
}

test('a body that is pushed along a slope never catches, and keeps over half of its pace', () =>
  forSeedsAsync({ count: 60, regressions: [537662770, 537663035] }, async (random) => {
    const [inwards, radius] = [360 * random.next(), random.between(3, 16)];
    const slant = random.pick([-1, 1]) * random.between(30, 70);
    const { grid, cellSize } = await load([halfPlane(inwards)]);
    const mover = new FreeMover(grid, { radius, cellSize });
    const start = plus(MIDDLE, times(direction(inwards), -radius - 6));
    const places = pushed(mover, start, times(direction(inwards + slant), 2), 100);
    const along = direction(inwards + 90);
    const progress = (from, to) =>
      ((to.x - from.x) * along.x + (to.y - from.y) * along.y) / (2 * direction(slant).y);
    expect(progress(start, places[100])).toBeGreaterThan(50);
    for (let at = 1; at <= 100; at++) {
      const [from, to] = [places[at - 1], places[at]];
      const moved = Math.hypot(to.x - from.x, to.y - from.y);
      expect(moved > 0.05 && moved < 2.000001).toBe(true);
      // It overlaps no wall, or sliding by nothing would move it.
      expect(mover.slide(to, { x: 0, y: 0 })).toEqual(to);
    }
  }));

test.each([4, 8, 16])('a body that meets a round pillar %i px off its middle slips round', async (off) => {
  const { grid, cellSize } = await load([{ x: 288, y: 288, width: 64, height: 64, ellipse: true }]);
  const places = pushed(
    new FreeMover(grid, { radius: 6, cellSize }),
    { x: 270, y: 320 + off },
    { x: 2, y: 0 },
    150,
  );
  expect(places.at(-1).x).toBeGreaterThan(352);
});

test('a crate, and the corner of a room, still stop a body', async () => {
  const { grid, cellSize } = await load([{ x: 320, y: 320, width: 32, height: 32 }]);
  const mover = new FreeMover(grid, { radius: 6, cellSize });
  expect(pushed(mover, { x: 300, y: 323 }, { x: 2, y: 0 }, 30).at(-1)).toEqual({ x: 314, y: 323 });
  expect(pushed(mover, { x: 20, y: 30 }, { x: -2, y: -2 }, 30).slice(-2)).toEqual(
    Array(2).fill({ x: 6, y: 6 }),
  );
});

test('a slope is one for a body of a swarm, and on a grid that is restored or stacked', async () => {
  const { grid, cellSize } = await load([halfPlane(45)]);
  const saved = JSON.parse(JSON.stringify(grid));
  const restored = Grid.fromSaved({ ...saved, subdivide: undefined });
  restored.restore(saved);
  const ends = [grid, Grid.fromSaved(saved), restored, Grid.stack([grid])].map((each) => {
    const swarm = new Swarm(new FreeMover(each, { radius: 6, cellSize }));
    const body = swarm.add({ x: 300, y: 320 }, { speed: 120, intent: { velocity: { x: 120, y: 0 } } });
    swarm.step(2);
    return body.y;
  });
  expect(ends[0]).toBeLessThan(240);
  expect(ends).toEqual(Array(4).fill(ends[0]));
  expect(() => Grid.fromSaved({ ...saved, subdivide: 9 })).toThrow(/saved.subdivide/);
});

test('a swarm on a subdivided map gets round pillars and through a door to a target that has moved', () =>
  forSeedsAsync(3, async (random) => {
    const pillar = () => ({
      x: random.between(100, 250),
      y: random.between(0, 560),
      width: 40,
      height: 40,
      ellipse: true,
    });
    const wall = [0, 352].map((y) => ({ x: 352, y, width: 32, height: 288 }));
    const { grid, cellSize } = await load([...wall, ...random.list(6, 6, pillar)]);
    const swarm = new Swarm(new FreeMover(grid, { radius: random.between(6, 11), cellSize }));
    const bodies = random.list(20, 20, () =>
      swarm.add({ x: random.between(20, 80), y: random.between(20, 620) }, { speed: 120 }),
    );
    for (let frame = 0; frame < 450; frame++)
      swarm.step(1 / 30, { x: 520, y: Math.min(100 + 2 * frame, 500) });
    expect(bodies.filter(({ x, y }) => Math.hypot(x - 520, y - 500) > 120).length).toBe(0);
  }));
