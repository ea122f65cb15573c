import { Grid, Pathfinder } from 'gridchase';
import { ALGORITHMS, explain } from 'gridchase/explain';
import { expect, test } from 'vitest';
import { faultIn, faultInPath, nameOf, solve } from '../oracle/index.js';
import {
  at,
  finderOn,
  forSeeds,
  openRows,
  randomEdit,
  randomQuery,
  randomRows,
  randomSetup,
  Twins,
} from '../support/index.js';

const LESSON = ['......', '......', '...#..', '...#..', '...#..', '......'];
const lesson = (options = {}) => explain(finderOn(LESSON), at(1, 3), at(5, 3), options);
const near = (a, b) => a === b || Math.abs(a - b) < 1e-9;

test('the built-in lesson goes as the textbook says', () => {
  const steps = lesson();
  expect(steps.result).toBeUndefined();
  const [first, second, ...rest] = [...steps];
  expect(first.closedList()).toEqual([{ x: 1, y: 3, g: 0, h: 4, f: 4, parent: null }]);
  expect(first.openList().map(nameOf)).toEqual(['1,2', '2,3', '1,4', '0,3']);
  expect(first.choice.reason).toBe('only');
  expect(second.current).toEqual({ x: 2, y: 3, g: 1, h: 3, f: 4, parent: at(1, 3) });
  expect(second.opened.map(nameOf)).toEqual(['2,2', '2,4']);
  expect(second.choice).toEqual({ reason: 'lowest-f', candidates: 4, tiedOnF: 1, tiedOnG: 1 });
  expect(rest[0].choice).toEqual({ reason: 'equal', candidates: 5, tiedOnF: 5, tiedOnG: 2 });
  expect(rest.at(-1)).toMatchObject({ isGoal: true, opened: [], current: { x: 5, y: 3, g: 8 } });
  expect(steps.result).toMatchObject({ status: 'found', cost: 8, expanded: rest.length + 2 });
});

test('a goal that is walled in is really searched for', () => {
  const finder = finderOn(['..#.', '..#.']);
  finder.prepare();
  const steps = explain(finder, at(0, 0), at(3, 0));
  expect([...steps].at(-1).openList()).toEqual([]);
  expect(steps.result).toEqual({ status: 'unreachable', path: null, cost: Infinity, expanded: 4 });
});

test('breadth-first and greedy search wade through mud, and are charged for it', () => {
  const costs = ['astar', 'dijkstra', 'bfs', 'greedy'].map((algorithm) => {
    const steps = explain(finderOn(['.9.', '...']), at(0, 0), at(2, 0), { algorithm });
    return [[...steps].at(-1).current.g, steps.result.cost].join();
  });
  expect(costs).toEqual(['4,4', '4,4', '2,10', '10,10']);
});

test('a loop that breaks off can be resumed, with other searches in between', () => {
  const finder = finderOn(LESSON, { moves: 8 });
  const options = { algorithm: 'jump', avoid: [at(3, 1)] };
  const steps = explain(finder, at(1, 3), at(5, 3), options);
  const taken = [];
  while (steps.result === undefined) {
    const [step] = steps;
    taken.push(step.current);
    expect(finder.findPath(at(2, 1), at(4, 1)).cost).toBe(2);
  }
  expect(taken).toEqual([...explain(finder, at(1, 3), at(5, 3), options)].map((step) => step.current));
});

test('an edit is seen before the first step, and ends the lesson after it', () => {
  const finder = finderOn(LESSON);
  const steps = explain(finder, at(1, 3), at(5, 3));
  finder.grid.set(at(2, 3), '#');
  const [first] = steps;
  finder.grid.set(at(0, 0), '1');
  steps.next();
  finder.grid.set(at(1, 2), '#');
  expect(() => steps.next()).toThrow(/changed after step 2.*explain again/);
  expect(first.openList().map(nameOf)).toEqual(['1,2', '1,4', '0,3']);
});

test('jump search names what stands in its way', () => {
  const jump = (finder) => () => explain(finder, at(0, 0), at(1, 1), { algorithm: 'jump' });
  const [fenced, feared] = [finderOn(LESSON), finderOn(LESSON)];
  fenced.grid.blockEdge(at(0, 0), at(1, 0));
  feared.setPenalty(at(0, 1), 2);
  expect(jump(fenced)).toThrow(/fences/);
  expect(jump(feared)).toThrow(/penalties/);
  expect(jump(finderOn(['.3', '..']))).toThrow(/terrain/);
  expect(jump(finderOn(LESSON, {}, { wrap: 'x' }))).toThrow(/wraps/);
  expect(jump(finderOn(LESSON, {}, { layout: 'hex-odd-r' }))).toThrow(/hexes/);
  expect(jump(finderOn(LESSON, { moves: 8, diagonalCost: 2 }))).toThrow(/diagonalCost/);
});

test('bad input is refused at the call, not at the first step', () => {
  expect(() => lesson({ algorithm: 'dfs' })).toThrow(/algorithm must be one of "astar"/);
  expect(() => lesson({ algoritm: 'bfs' })).toThrow(/Did you mean "algorithm"/);
  expect(() => lesson({ algorithm: 'bfs', weight: 2 })).toThrow(/weight: 2 has no meaning/);
  expect(() => explain(finderOn(LESSON), at(9, 0), at(0, 0))).toThrow(RangeError);
  expect(() => explain(Grid.fromText('.'), at(0, 0), at(0, 0))).toThrow(/finder must be a Pathfinder/);
});

test('on any world, each step follows the rule and the result agrees with the oracle', () => {
  forSeeds(100, (random) => {
    const algorithm = random.pick(ALGORITHMS);
    const plain = { rows: randomRows(random, 11, 9), mover: { moves: random.pick([4, 8]) } };
    plain.rows = plain.rows.map((row) => row.replace(/[^#]/g, '.'));
    const twins = new Twins(algorithm === 'jump' ? plain : randomSetup(random, 9));
    const kinds = algorithm === 'jump' ? ['set', 'link'] : undefined;
    for (let edits = 0; edits < 3; edits++) twins.apply(randomEdit(random, twins.world, kinds));
    const { from, to, options: { within, inSight, avoid } = {} } = randomQuery(random, twins.mover);
    const query = { from, to, options: { within, inSight, avoid } };
    const steps = explain(twins.finder, from, to, { algorithm, ...query.options });

    const open = new Map();
    const seen = [];
    for (const step of steps) {
      const { current, choice } = step;
      if (step.number === 1) open.set(nameOf(current), current);
      const tied = [...open.values()].filter(({ f }) => near(f, current.f));
      expect([...open.values()].some(({ f }) => f < current.f - 1e-9)).toBe(false);
      expect([choice.candidates, choice.tiedOnF]).toEqual([open.size, tied.length]);
      if (algorithm === 'astar') expect(tied.some(({ g }) => g > current.g + 1e-9)).toBe(false);
      if (algorithm === 'bfs') expect(current).toBe([...open.values()][0]);
      expect(open.delete(nameOf(current))).toBe(true);
      expect(step.improved.map(({ before }) => before)).toEqual(
        step.opened.flatMap((node) => open.get(nameOf(node)) ?? []),
      );
      for (const { before, after } of step.improved) expect(after.g).toBeLessThan(before.g - 1e-9);
      for (const node of step.opened) open.set(nameOf(node), node);
      seen.push({ step, open: [...open.values()] });
    }
    for (const { step, open: then } of random.list(6, 6, () => random.pick(seen))) {
      expect(step.openList()).toEqual(then);
      expect(step.closedList()).toEqual(seen.slice(0, step.number).map((past) => past.step.current));
    }

    const exact = algorithm !== 'bfs' && algorithm !== 'greedy';
    expect((exact ? faultIn : faultInPath)(steps.result, twins.mover, query)).toBeUndefined();
    expect(steps.result.status).toBe(solve(twins.mover, query).status);
  });
});

test('a long lesson keeps every step', () => {
  const finder = new Pathfinder(Grid.fromText(openRows(200).join('\n')));
  const steps = [...explain(finder, at(0, 0), at(199, 199), { algorithm: 'bfs' })];
  expect(steps).toHaveLength(40_000);
  expect(steps[2].openList().map(nameOf)).toEqual(['2,0', '1,1', '0,2']);
});

test.each([4, 8] as const)('a jump stops at an avoided cell far along its line, %i-way', (moves) => {
  const twins = new Twins({ rows: Array(5).fill('.'.repeat(12)), mover: { moves } });
  const query = { from: at(0, 2), to: at(11, 2), options: { avoid: [at(5, 2)] } };
  const steps = explain(twins.finder, query.from, query.to, { algorithm: 'jump', ...query.options });
  expect([...steps].at(-1)!.isGoal).toBe(true);
  twins.judge(steps.result!, query);
});
