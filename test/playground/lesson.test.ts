import { expect, test } from 'vitest';
import { CHINESE } from '../../playground/learn/chinese.js';
import { ENGLISH } from '../../playground/learn/english.js';
import { framesOf } from '../../playground/learn/frames.js';
import { CELLS, movePiece, type Puzzle, PUZZLES, toggleWall } from '../../playground/learn/puzzle.js';
import { seeded } from '../../playground/ui/random.js';
import { forSeeds } from '../support/index.js';

function randomPuzzle(seed: number) {
  const random = seeded(seed);
  const anyCell = () => CELLS[random(CELLS.length)];
  let puzzle = PUZZLES.detour;
  for (let edit = 0; edit < 10; edit++) puzzle = toggleWall(puzzle, anyCell());
  return movePiece(movePiece(puzzle, puzzle.start, anyCell()), puzzle.goal, anyCell());
}

/** Steps from the start to each cell that can be reached, by a plain flood. */
function flood({ start, walls }: Puzzle) {
  const steps = new Map([[CELLS[start.y * 6 + start.x], 0]]);
  for (const [here, count] of steps) {
    for (const cell of CELLS) {
      const isWall = walls.some(({ x, y }) => x === cell.x && y === cell.y);
      const isBeside = Math.abs(cell.x - here.x) + Math.abs(cell.y - here.y) === 1;
      if (isBeside && !isWall && !steps.has(cell)) steps.set(cell, count + 1);
    }
  }
  return steps;
}

test.each(['bfs', 'astar'] as const)('every number and claim in the %s lesson is true', (method) => {
  forSeeds(60, (_, seed) => {
    const puzzle = randomPuzzle(seed);
    const { goal } = puzzle;
    const steps = flood(puzzle);
    const frames = framesOf(puzzle, method);
    for (const { event, open } of frames) {
      if (event.kind !== 'pick') continue;
      const { x, y, g, h, f } = event.node;
      expect(g).toBe(steps.get(CELLS[y * 6 + x]));
      if (method === 'astar') expect([h, f]).toEqual([Math.abs(x - goal.x) + Math.abs(y - goal.y), g + h]);
      expect(open.filter((other) => other.f < f)).toEqual([]);
      expect(open.filter((other) => other.f === f)).toHaveLength(event.choice.tiedOnF - 1);
    }
    const shortest = steps.get(CELLS[goal.y * 6 + goal.x]);
    const { event, trail } = frames.at(-1)!;
    expect(event).toMatchObject(
      shortest ? { kind: 'done', steps: shortest } : { kind: 'exhausted', closed: steps.size },
    );
    expect(trail).toHaveLength(shortest ? shortest + 1 : 0);
  });
});

test('the monster that walks straight at you sticks at the wall', () => {
  expect(framesOf(PUZZLES.detour, 'beeline').at(-1)?.event).toEqual({
    kind: 'stuck',
    node: { x: 2, y: 3 },
    away: 3,
  });
  expect(framesOf({ ...PUZZLES.detour, walls: [] }, 'beeline').at(-1)?.event.kind).toBe('lucky');
});

test('both languages give the same numbers in every sentence', () => {
  const numbersIn = (text: string) => [...new Set(text.match(/\d+|undefined|NaN/g))].sort();
  forSeeds(20, (_, seed) => {
    for (const method of ['beeline', 'bfs', 'astar'] as const) {
      for (const { event } of framesOf(randomPuzzle(seed), method)) {
        const english = ENGLISH.tell(event, method);
        expect(english).not.toMatch(/undefined|NaN/);
        expect(numbersIn(CHINESE.tell(event, method))).toEqual(numbersIn(english));
      }
    }
  });
});

test.each([
  ['English', ENGLISH, /only cell|waited longest/],
  ['Chinese', CHINESE, /只有它|等得最久/],
])('in %s, breadth-first search chooses by waiting, and knows no F or H', (_, words, reason) => {
  forSeeds(60, (_, seed) => {
    for (const { event } of framesOf(randomPuzzle(seed), 'bfs')) {
      const sentence = words.tell(event, 'bfs');
      expect(sentence).not.toMatch(/\b[FH]\b/);
      if (event.kind === 'pick') expect(sentence).toMatch(reason);
    }
  });
});

test('A* breaks ties by the rule that chapter 4 gives', () => {
  forSeeds(60, (_, seed) => {
    for (const { event, open } of framesOf(randomPuzzle(seed), 'astar')) {
      if (event.kind !== 'pick') continue;
      const tied = open.filter(({ f }) => f === event.node.f);
      expect(tied.filter(({ h }) => h < event.node.h)).toEqual([]);
      expect(tied.filter(({ h }) => h === event.node.h)).toHaveLength(event.choice.tiedOnG - 1);
    }
  });
});
