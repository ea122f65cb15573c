import { type Cell, Pathfinder } from 'gridchase';
import { briefly, sizesOf } from '../features/feature.js';
import type { Report, Settings } from '../support/case.js';
import { checkAnswer } from '../support/check.js';
import { Flood } from '../support/flood.js';
import { timeFresh } from '../support/fresh.js';
import { generateMap } from '../support/generate.js';
import { gridOf, indexOf, type Query } from '../support/map.js';
import { dealerOf } from './under-rules.js';

const ITEMS = 2000;

/** The nearest of many items, named by a test of the game's own and by a list. */
export function nearest(settings: Settings): Report {
  const results = sizesOf(settings).map((size) => {
    const map = generateMap('rooms', size, 50);
    const items = dealerOf(map)(ITEMS);
    const places = new Set(items.map((item) => indexOf(map, item)));
    const [finder, flood] = [new Pathfinder(gridOf(map)), new Flood(map)];
    const [byTest, byList] = [(cell: Cell) => places.has(indexOf(map, cell)), items].map((goal) => {
      const solve = ({ from }: Query) => finder.findPath(from, goal);
      const timing = timeFresh(map, solve, briefly(settings));
      for (const query of map.queries) {
        flood.run(query.from);
        const result = solve(query);
        const to =
          items.find((item) => indexOf(map, item) === indexOf(map, result.path!.at(-1)!)) ?? items[0];
        checkAnswer(map, 4, { ...query, to }, result, Math.min(...items.map((item) => flood.stepsTo(item))));
      }
      return timing;
    });
    return { name: `${items.length} items on ${size} x ${size}`, byTest, byList };
  });
  const columns = {
    Map: 'text',
    'By a test': 'time',
    Slowest: 'time',
    'By a list': 'time',
    'Its slowest': 'time',
  } as const;
  const rows = results.map(({ name, byTest, byList }) => [
    name,
    byTest.mean,
    byTest.slowest,
    byList.mean,
    byList.slowest,
  ]);
  const scores = results.map(({ name, byTest: { mean, slowest }, byList }) => ({
    label: `The nearest of ${name}, by a test`,
    against: 'a list',
    target: 1,
    ratio: mean / byList.mean,
    time: { mean, slowest },
  }));
  return { tables: [{ title: 'The nearest item', columns, rows }], scores };
}
