import { describe, expect, it } from 'vitest';
import { cheapestCosts, finderFor, mapFor, MODES } from '../../bench/cases/modes.js';
import { fillPage } from '../../bench/docs/page.js';
import { fastAstar } from '../../bench/peers/fast-astar.js';
import { l1PathFinder } from '../../bench/peers/l1-path-finder.js';
import { ngraph } from '../../bench/peers/ngraph.js';
import { checkReport } from '../../bench/support/case.js';
import { checkAnswer, priceOf } from '../../bench/support/check.js';
import { FAMILIES, generateMap } from '../../bench/support/generate.js';
import { isOpen, rowsOf } from '../../bench/support/map.js';
import { Referee } from '../../bench/support/referee.js';
import { overMaps, summaryOf } from '../../bench/support/score.js';
import { timeEach } from '../../bench/support/timing.js';
import { costsFrom, ModelMover, ModelWorld } from '../oracle/index.js';

// Wider than it is high, so that an adapter that swaps x and y shows.
const square = generateMap('scattered', 40, 60);
const oblong = { ...square, height: 30, tiles: square.tiles.slice(0, 40 * 30) };
const map = {
  ...oblong,
  queries: square.queries.filter(
    ({ from, to }) => Math.max(from.y, to.y) < 30 && finderFor(MODES[1], oblong).canReach(from, to),
  ),
};

describe('the check of an answer', () => {
  const corner = { name: 'corner', width: 2, height: 2, tiles: Uint8Array.of(0, 1, 0, 0) };
  const [from, middle, to] = [
    { x: 0, y: 0 },
    { x: 0, y: 1 },
    { x: 1, y: 1 },
  ];
  const check = (path: (typeof from)[], cost: number, cheapest: number) => () =>
    checkAnswer(corner, 8, { from, to }, { status: 'found', path, cost, expanded: 1 }, cheapest);

  it('refuses each kind of wrong answer', () => {
    expect(check([from, middle, to], 2, 2)).not.toThrow();
    expect(check([from, middle, from, middle, to], 4, 2)).toThrow('the cheapest path costs 2');
    expect(check([from, middle, from, middle, to], 2, 2)).toThrow('its steps cost 4');
    expect(check([from, to], Math.SQRT2, Math.SQRT2)).toThrow('illegal step');
    expect(check([from, middle], 1, 1)).toThrow('other ends');
    expect(check([from, middle, to], 2, Infinity)).toThrow('costs Infinity');
  });

  it.each(MODES)('has a $label referee that agrees with us on every generated family', (mode) => {
    for (const family of FAMILIES) {
      const level = mapFor(mode, generateMap(family, 32, 10));
      const finder = finderFor(mode, level);
      const costs = level.queries.map((query) => finder.findPath(query.from, query.to).cost);
      expect(costs).toEqual(cheapestCosts(mode, level).map((cost) => expect.closeTo(cost)));
      expect(Math.max(...costs)).toBeLessThan(Infinity);
    }
  });
});

it.each([4, 8] as const)(
  'has a %i-way referee that follows wrap, fences, penalties and links as the oracle does',
  (moves) => {
    const small = generateMap('scattered', 12, 30);
    const lines = rowsOf(small).map((row) => row.map((tile) => '.#'[tile]).join(''));
    for (const links of [0, 2]) {
      const world = new ModelWorld(lines, { wrap: 'xy' });
      const [model, referee] = [new ModelMover(world, { moves }), new Referee(small, { moves, wrap: 'xy' })];
      for (const { to } of small.queries.slice(0, 15)) {
        for (const each of [world, referee]) each.blockEdge(to, { x: Math.abs(to.x - 1), y: to.y });
      }
      for (const each of [model, referee]) each.setPenalty(small.queries[20].to, 5);
      for (const { from, to } of small.queries.slice(0, links))
        for (const each of [world, referee]) each.link(from, to);
      for (const query of small.queries)
        expect(referee.cheapest(query)).toBeCloseTo(costsFrom(model, query.from)(query.to));
    }
  },
);

it('runs other work between the passes of a timing', () => {
  const order: string[] = [];
  timeEach(['a', 'b'], (item) => order.push(item), { passes: 2, milliseconds: 0 }, undefined, ['other']);
  expect(order).toEqual(['other', 'a', 'b', 'other', 'a', 'b']);
});

describe('each peer solves the map that we do', () => {
  it('fast-astar', () => {
    const steps = map.queries.map(fastAstar.load(rowsOf(map), 8).solve).flatMap((path) => [...path]);
    expect(steps.length).toBeGreaterThan(500);
    for (let i = 0; i < steps.length; i += 2) expect(isOpen(map, steps[i], steps[i + 1])).toBe(true);
  });

  it('l1-path-finder', () => {
    const lengthOf = (corners: number[]) =>
      corners.slice(2).reduce((sum, value, i) => sum + Math.abs(value - corners[i]), 0);
    const lengths = map.queries.map(l1PathFinder.load(rowsOf(map), 4).solve).map(lengthOf);
    expect(lengths).toEqual(cheapestCosts(MODES[1], map));
  });

  it.each(MODES)('ngraph.path, $label', (mode) => {
    const level = mapFor(mode, map);
    const paths = level.queries.map(ngraph.load(rowsOf(level), mode.moves).solve);
    const costs = paths.map((nodes) => priceOf(level, nodes.map((node) => node.data).reverse(), mode.moves));
    expect(costs).toEqual(cheapestCosts(mode, level).map((cost) => expect.closeTo(cost)));
  });
});

describe('the report', () => {
  const ratios = overMaps([
    ['hall', 8],
    ['maze', 0.5],
  ]);
  const scores = [
    { label: '8-way', against: 'rival', isSpeedUp: true, target: 3, ...ratios },
    { label: 'Edits', against: 'no edits', target: 3, ...ratios },
  ];
  const run = { machine: 'a laptop', maps: ['hall'], isTrial: false, cases: { all: { tables: [], scores } } };

  it('holds the geometric mean to its target, and says where a peer wins', () => {
    expect(summaryOf(scores)).toMatchObject({
      rows: [
        ['8-way', null, null, 'rival', '2x as fast', '≥3x', 'no'],
        ['Edits', null, null, 'no edits', '2x the time', '≤3x', 'yes'],
      ],
      notes: ['Where a peer wins:', '- 8-way: rival wins on maze (by 2x).'],
    });
  });

  it.each([0, -1, NaN, Infinity])('fails on a time or a ratio of %d', (figure) => {
    const table = {
      title: 'Edits',
      columns: { Map: 'text', Mean: 'time' } as const,
      rows: [['hall', figure]],
    };
    expect(() => checkReport({ tables: [table], scores })).toThrow('Edits, hall, Mean came out as');
    expect(() => checkReport({ tables: [], scores: [{ ...scores[0], ratio: figure }] })).toThrow('failed');
  });

  it('writes one table of the cases that a marker names', () => {
    expect(fillPage('<!-- bench: all --><!-- /bench -->', run)).toMatch(
      /Mean \| Slowest[^]*\| 8-way[^]*\| Edits/,
    );
  });

  it('replaces only what stands between the markers', () => {
    const page = fillPage('Before\n<!-- bench: machine -->\nstale\n<!-- /bench -->\nAfter', run);
    expect(page).toMatch(
      /^Before\n<!-- bench: machine -->\s+Measured on a laptop.*\s+<!-- \/bench -->\nAfter$/,
    );
    expect(() => fillPage('<!-- bench: doors --><!-- /bench -->', run)).toThrow('no case doors');
  });
});
