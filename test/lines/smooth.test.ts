import { Grid, Pathfinder } from 'gridchase';
import { expect, test, vi } from 'vitest';
import { nameOf, sameCell } from '../oracle/index.js';
import {
  at,
  finderOn,
  forSeeds,
  openRows,
  print,
  randomOpenCell,
  randomSetup,
  Twins,
} from '../support/index.js';
import { centerOf, outlineOf, overlap, sharedCorners } from './shapes.js';

/** Says what is wrong with sliding the body from the first cell of a stretch of path to its last. */
function faultInLeg({ world, mover }: Twins, stretch) {
  const { layout } = world;
  const centers = stretch.map((cell) => centerOf(layout, cell));
  const steps = centers.slice(1).map(({ x, y }, index) => at(x - centers[index].x, y - centers[index].y));
  if (steps.some(({ x, y }) => Math.hypot(x, y) > 1.5)) return 'swallows a hop';
  if (steps.every(({ x, y }) => Math.hypot(x - steps[0].x, y - steps[0].y) < 1e-9)) return undefined;

  const { size = 1 } = mover.options;
  const [start, end] = [stretch[0], stretch.at(-1)].map((cell) => outlineOf(layout, cell, size));
  const swept = [...start, ...end];
  const cheapest = Math.min(...stretch.slice(1).map((cell) => mover.bodyCost(cell)));
  for (const cell of world.cells()) {
    const cost = mover.cellCost(cell);
    if (cost <= cheapest || !overlap(swept, outlineOf(layout, cell))) continue;
    if (cost === Infinity) return `clips the wall at ${nameOf(cell)}`;
    if (!overlap(start, outlineOf(layout, cell))) return `strays on to ${nameOf(cell)}`;
  }
  for (const { from, to } of world.fences) {
    const edge = sharedCorners(outlineOf(layout, from), outlineOf(layout, to));
    const [a, b] = [centerOf(layout, from), centerOf(layout, to)];
    const against = (b.x - a.x) * (end[0].x - start[0].x) + (b.y - a.y) * (end[0].y - start[0].y) > 1e-9;
    // A fence stops a big body only when one of its cells would cross, so it may end astride one.
    const endsAstride =
      size > 1 && !mover.bodyAt(stretch.at(-1)).every((cell) => !cell || !sameCell(cell, from));
    if (edge.length === 2 && against && !endsAstride && overlap(swept, edge))
      return `hits the fence at ${nameOf(from)}`;
  }
  return undefined;
}

test('smooth never puts any part of the body on a wall, a fence or more expensive ground', () => {
  let [cells, kept] = [0, 0];
  forSeeds(700, (random) => {
    const twins = new Twins(randomSetup(random, 16));
    const [from, to] = random.list(2, 2, () => randomOpenCell(random, twins.mover));
    const path = twins.finder.findPath(from, to, { closest: true }).path!;
    const places = twins.finder
      .smooth(path)
      .map((waypoint) => path.findIndex((cell) => sameCell(cell, waypoint)));
    expect([places[0], places.at(-1)]).toEqual([0, path.length - 1]);
    for (let leg = 1; leg < places.length; leg++) {
      const stretch = path.slice(places[leg - 1], places[leg] + 1);
      const fault = stretch.length !== 2 && faultInLeg(twins, stretch);
      if (fault) expect.fail(`${stretch.map(nameOf).join(' ')} ${fault}: ${print(twins.setup)}`);
    }
    cells += path.length;
    kept += places.length;
  });
  expect(kept).toBeLessThan(0.7 * cells);
});

test('smooth crosses a ledge only downhill', () => {
  const finder = finderOn(openRows(5));
  finder.grid.blockEdge(at(2, 2), at(3, 2), { oneWay: true });
  const path = [0, 1, 2, 3, 4].map((x) => at(x, 0)).concat([1, 2, 3, 4].map((y) => at(4, y)));
  expect(finder.smooth(path).length).toBeGreaterThan(2);
  expect(finder.smooth(path.toReversed())).toEqual([at(4, 4), at(0, 0)]);
});

test('smooth keeps a link between neighbours as a hop', () => {
  const finder = finderOn(['......']);
  finder.grid.link(at(2, 0), at(3, 0), { cost: 0.5 });
  expect(finder.smooth(finder.findPath(at(0, 0), at(5, 0)).path!).map(({ x }) => x)).toEqual([0, 2, 3, 5]);
});

test('smooth runs the length of a corridor of hexes, and from the edge of their map', () => {
  const smoothed = (rows, from, to) => {
    const finder = finderOn(rows, {}, { layout: 'hex-odd-r' });
    expect(finder.smooth(finder.findPath(from, to).path!)).toEqual([from, to]);
  };
  smoothed(['#####', '..3..', '#####'], at(0, 1), at(4, 1));
  smoothed(openRows(12), at(0, 0), at(11, 3));
});

test('smooth looks at a long path only a few times over', () => {
  const side = 600;
  const finder = new Pathfinder(Grid.fromArray(new Uint8Array(side * side), side));
  const stairs = Array.from({ length: 2 * side - 1 }, (_, step) => at((step + 1) >> 1, step >> 1));
  const looks = vi.spyOn(finder.graph.terrain.costs, 'at');
  expect(finder.smooth(stairs)).toHaveLength(2);
  expect(looks.mock.calls.length).toBeLessThan(10 * stairs.length);
});

test('smooth names what is wrong with a bad path', () => {
  const finder = finderOn(['..#.']);
  expect(() => finder.smooth(null as never)).toThrow(/path must be a list of cells, but it is null/);
  expect(() => finder.smooth([at(0, 0), at(4, 0)])).toThrow(/path\[1\] \(4, 0\) is outside/);
  expect(() => finder.smooth([at(0, 0), at(3, 0)])).toThrow(/path\[1\] \(3, 0\) is not one legal move/);
  expect(() => finder.smooth([at(0, 0), at(1, 0), at(2, 0)])).toThrow(/path\[2\].*canFollow/);
});
