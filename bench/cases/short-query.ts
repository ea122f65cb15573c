import type { Report, Settings } from '../support/case.js';
import { checkAnswer } from '../support/check.js';
import type { Query } from '../support/map.js';
import { Random } from '../support/random.js';
import { timeEach, timeOnce } from '../support/timing.js';
import { finderFor, type Mode } from './modes.js';

const STEPS = 5;
/** Queries are timed in batches, since reading the clock would be a good part of one. */
const BATCH = 10;

/** A short query on a huge open map against the same on a small one: the map's size should not show. */
export function shortQuery(mode: Mode, target: number, settings: Settings): Report {
  const sizes = [64, settings.quick ? 512 : 4096];
  const [small, large] = sizes.map((size) => timeOnOpenMap(mode, size, settings));
  const label = `A ${STEPS}-step query on ${large.name}, ${mode.label}`;
  const columns = { Map: 'text', Mean: 'time', 'Slowest 1%': 'time', 'First query': 'time' } as const;
  const rows = [small, large].map(({ name, mean, slowest, first }) => [name, mean, slowest, first]);
  return {
    tables: [{ title: label, columns, rows }],
    scores: [
      {
        label,
        against: `ours on ${small.name}`,
        target,
        time: { mean: large.mean, slowest: large.slowest },
        ratio: large.mean / small.mean,
      },
    ],
  };
}

function timeOnOpenMap(mode: Mode, size: number, settings: Settings) {
  const map = { name: `${size} x ${size}`, width: size, height: size, tiles: new Uint8Array(size * size) };
  const finder = finderFor(mode, map);
  const solve = ({ from, to }: Query) => finder.findPath(from, to);
  const random = new Random(4);
  const [batches, others] = [100, 1000].map((length) =>
    Array.from({ length }, () => Array.from({ length: BATCH }, () => randomQuery(mode, size, random))),
  );
  const first = timeOnce(() => solve(batches[0][0]));
  const { mean, slowest } = timeEach(batches, (batch) => batch.map(solve), settings, undefined, others);
  for (const query of batches.flat()) checkAnswer(map, mode.moves, query, solve(query), query.cheapest);
  return { name: map.name, first, mean: mean / BATCH, slowest: slowest / BATCH };
}

function randomQuery({ moves }: Mode, size: number, random: Random): Query & { cheapest: number } {
  const from = { x: STEPS + random.below(size - 2 * STEPS), y: STEPS + random.below(size - 2 * STEPS) };
  const aside = random.below(STEPS + 1);
  const ahead = moves === 8 ? STEPS : STEPS - aside;
  const [dx, dy] = random.next() < 0.5 ? [ahead, aside] : [aside, ahead];
  const to = { x: from.x + dx * random.pick([-1, 1]), y: from.y + dy * random.pick([-1, 1]) };
  return { from, to, cheapest: moves === 8 ? STEPS + aside * (Math.SQRT2 - 1) : STEPS };
}
