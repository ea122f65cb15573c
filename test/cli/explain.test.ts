import { expect, test } from 'vitest';
import { openRows } from '../support/index.js';
import { gridchase, json } from './harness.js';

const prose = async (line, options = {}) =>
  (await gridchase(`${line} --brief`, options)).out.replaceAll('\n', ' ');

test('each step has a reason, the map and both lists', async () => {
  const { status, out } = await gridchase('explain');
  expect(status).toBe(0);
  expect(out).toContain(`Step 2. (2,3) has the smallest F (4) of the 4 open cells. It opens (2,2) and
(2,4).

  0 1 2 3 4 5    Open list  G  H  F  parent    Closed list  G  H  F  parent
0 . . . . . .      (1,2)    1  5  6  (1,3)       (1,3)      0  4  4  -
1 . . . . . .      (1,4)    1  5  6  (1,3)     > (2,3)      1  3  4  (1,3)
2 . o o # . .      (0,3)    1  5  6  (1,3)
3 o S @ # . G    + (2,2)    2  4  6  (2,3)
4 . o o # . .    + (2,4)    2  4  6  (2,3)
5 . . . . . .
`);
  expect(out).toMatch(/8 moves, cost 8, \d+ cells expanded\.\n$/);
});

test('the sentences tell of ties, waiting and better ways', async () => {
  expect(await prose('explain')).toContain(
    '5 open cells share the smallest F (6), and 2 of them the largest G (2).',
  );
  expect(await prose('explain --algorithm bfs')).toContain(
    'Step 2. (1,2) has waited longest of the 4 open cells.',
  );
  expect(await prose('explain --moves 8')).toContain('It lowers the G of (1,1) from 2.83 to 2.');
});

test('breadth-first search is told by waiting and by G, never by H or F', async () => {
  const { out } = await gridchase('explain --algorithm bfs');
  expect(out).not.toMatch(/\b[FH]\b/);
  expect(out).toContain('Open list  G  parent');
  expect(out.match(/Step \d+\. \S+ has waited longest/g)).toHaveLength(31);
});

test('a goal that is cut off empties the open list, and is status 1', async () => {
  const { status, out } = await gridchase('explain - --from 0,0 --to 3,0', { input: '..#.' });
  expect(status).toBe(1);
  expect(out).toMatch(/Step 2\..*The open list is empty.*No path/s);
});

test.each(['astar', 'bfs', 'dijkstra', 'greedy', 'jump'])(
  '--json has every step of %s',
  async (algorithm) => {
    const { steps, result } = await json(`explain --algorithm ${algorithm}`);
    expect(result).toMatchObject({ status: 'found', cost: 8, expanded: steps.length });
    expect(steps.at(-1)).toMatchObject({ isGoal: true, current: { x: 5, y: 3 } });
  },
);

test('on a large map each step stays short and fits the window', async () => {
  const line = 'explain - --from 100,100 --to 108,100 --algorithm dijkstra';
  const { out } = await gridchase(line, { input: openRows(200).join('\n'), env: { COLUMNS: '60' } });
  expect(out.split('\n').filter((row) => row.length > 60)).toEqual([]);
  expect(
    Math.max(
      ...out
        .split('Step ')
        .slice(0, -1)
        .map((step) => step.split('\n').length),
    ),
  ).toBeLessThan(65);
  expect(out).toMatch(/and \d+ more/);
});
