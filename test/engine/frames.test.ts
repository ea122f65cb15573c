import { expect, test } from 'vitest';
import { faultInOutcome, faultInPath, ModelMover, ModelWorld } from '../oracle/index.js';
import {
  ALL_EDITS,
  at,
  finderOn,
  forSeeds,
  mostlyPlainSetup,
  openRows,
  print,
  randomEdit,
  randomQuery,
  randomSetup,
  ruledQuery,
  ruledSetup,
  Twins,
  WALL_EDITS,
} from '../support/index.js';

const MOST_FRAMES = 3000;
const begin = (finder, { from, to, options }) => finder.search(from, to, options);

function finish(search, slice, betweenFrames = () => {}) {
  for (let frame = 0; frame < MOST_FRAMES; frame++) {
    const result = search.advance(slice);
    if (result) return result;
    betweenFrames();
  }
  throw new Error(`No answer after ${MOST_FRAMES} frames.`);
}

function snapshotOf({ world, mover }) {
  const copy = new ModelMover(new ModelWorld(world.rows(), world.options), mover.options);
  copy.world.links = [...world.links];
  copy.world.fences = [...world.fences];
  copy.penalties = new Map(mover.penalties);
  return copy;
}

test('searches that take turns, between other calls, each give what findPath gives', () => {
  forSeeds(100, (random) => {
    const twins = new Twins(randomSetup(random, 16));
    const { finder } = twins;
    if (random.chance(0.3)) finder.prepare();
    const queries = random.list(2, 5, () => randomQuery(random, twins.mover));
    const waiting = new Map(queries.map((query) => [query, begin(finder, query)]));
    while (waiting.size > 0) {
      const [query, search] = random.pick([...waiting]);
      const result = search.advance(random.pick([1, 3, 20]));
      const other = randomQuery(random, twins.mover);
      if (random.chance(0.3)) finder.findPath(other.from, other.to, other.options);
      if (!result) continue;
      twins.judge(result, query);
      waiting.delete(query);
    }
  });
});

test('slices do not change the path', () => {
  forSeeds(150, (random) => {
    const twins = new Twins(randomSetup(random, 16));
    const query = randomQuery(random, twins.mover);
    const { status, path } = finish(begin(twins.finder, query), random.pick([1, 2, 7, Infinity]));
    expect(twins.finder.findPath(query.from, query.to, query.options)).toMatchObject({ status, path });
  });
});

test('with an edit every frame, the answer is legal now and was right at some moment', () => {
  forSeeds(400, (random) => {
    const twins = new Twins(random.chance(0.3) ? mostlyPlainSetup(random, 24) : ruledSetup(random));
    if (random.chance(0.3)) twins.finder.prepare();
    const query = ruledQuery(random, twins.mover);
    const kinds = random.pick([WALL_EDITS, ALL_EDITS]);
    const moments = [snapshotOf(twins)];
    const result = finish(begin(twins.finder, query), random.pick([1, 2, 5, 15]), () => {
      twins.apply(randomEdit(random, twins.world, kinds));
      moments.push(snapshotOf(twins));
      if (random.chance(0.2)) twins.finder.findPath(query.from, query.to);
    });
    const context = print({ result, query, setup: twins.setup });
    expect(faultInPath(result, twins.mover, query), context).toBeUndefined();
    expect(
      moments.some((mover) => !faultInOutcome(result, mover, query)),
      context,
    ).toBe(true);
  });
});

test('a wall built across a search in progress is not walked through', () => {
  const twins = new Twins({ rows: ['2.........', '..........', '..........'].map((row) => row.repeat(3)) });
  const query = { from: at(0, 1), to: at(29, 1) };
  const search = begin(twins.finder, query);
  expect(search.advance(10)).toBeUndefined();
  twins.apply(['fill', { x: 3, y: 0, width: 1, height: 2 }, '#']);
  const result = finish(search, 10);
  twins.judge(result, query);
  expect(result.cost).toBe(31);
});

test('a wall built across the line of fire moves the end of a search in progress', () => {
  const twins = new Twins({ rows: ['2'.padEnd(20, '.')] });
  const query = { from: at(0, 0), to: at(19, 0), options: { within: 5, inSight: true } };
  const search = begin(twins.finder, query);
  expect(search.advance(3)).toBeUndefined();
  twins.apply(['set', at(17, 0), '#']);
  twins.judge(finish(search, 3), query);
});

test('a door that flaps on the route does not starve a search', () => {
  const twins = new Twins({ rows: openRows(60, 3) });
  twins.apply(['set', at(0, 0), '2']);
  const query = { from: at(0, 1), to: at(59, 1) };
  let frames = 0;
  const result = finish(begin(twins.finder, query), 2, () => {
    twins.apply(['setPenalty', at(59, 1), ++frames]);
  });
  twins.judge(result, query);
});

test('a slice closes no more nodes than it is given', () => {
  const finder = finderOn(['2'.padEnd(100, '.')]);
  let frames = 1;
  const { expanded } = finish(finder.search(at(0, 0), at(99, 0)), 10, () => frames++);
  expect(expanded).toBeGreaterThan(90);
  expect(frames).toBeGreaterThanOrEqual(expanded / 10);
});

test('a search keeps the cells it was given, though the caller moves them', () => {
  const finder = finderOn(openRows(9, 1));
  const [hero, door, crowd] = [at(0, 0), at(8, 0), [] as { x: number; y: number }[]];
  const search = finder.search(hero, door, { avoid: crowd });
  hero.x = door.x = 4;
  crowd.push(at(2, 0));
  expect(finish(search, 1).cost).toBe(8);
});

test('a hundred searches under way take less memory than one number for each cell of each', () => {
  const side = 1024;
  const finder = finderOn(Array(side).fill('.2'.repeat(side / 2)));
  finder.findPath(at(0, 0), at(9, 9));
  const inUse = () => process.memoryUsage().arrayBuffers + process.memoryUsage().heapUsed;
  const before = inUse();
  const searches = Array.from({ length: 100 }, (_, x) => finder.search(at(x, 0), at(1000, 1000)));
  for (const search of searches) expect(search.advance(100)).toBeUndefined();
  expect((inUse() - before) / searches.length).toBeLessThan((side * side) / 4);
});

test('a misspelt option names the method that was called', () => {
  const query = { from: at(0, 0), to: at(1, 0), options: { witin: 1 } };
  expect(() => begin(finderOn(['..']), query)).toThrow(/^search has no option "witin"/);
});

test('a finished search answers again after the caller has used up its path', () => {
  const finder = finderOn(['....', '....']);
  const search = finder.search(at(0, 0), at(3, 0));
  search.advance(Infinity)!.path!.length = 0;
  finder.grid.set(at(1, 0), '#');
  expect(search.advance(Infinity)).toMatchObject({ status: 'found', cost: 5 });
});

test('edits far from the line of fire do not make a search start afresh', () => {
  const twins = new Twins({ rows: ['.2'.repeat(100), '#'.repeat(200), '.'.repeat(200)] });
  const query = { from: at(0, 0), to: at(199, 0), options: { within: 5, inSight: true } };
  let frames = 1;
  const result = finish(begin(twins.finder, query), 2, () => {
    twins.apply(['set', at(20, 2), frames++ % 2 ? '#' : '.']);
  });
  twins.judge(result, query);
  expect(frames).toBe(Math.ceil(result.expanded / 2));
});
