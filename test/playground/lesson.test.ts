import { expect, test } from 'vitest';
import { CHINESE } from '../../playground/learn/chinese.js';
import { ENGLISH } from '../../playground/learn/english.js';
import { factsOf, framesOf } from '../../playground/learn/frames.js';
import { pseudocodeOf } from '../../playground/learn/pseudocode.js';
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
    hasPath: true,
  });
});

const walled = (cells: string, goal = PUZZLES.detour.goal): Puzzle => ({
  ...PUZZLES.detour,
  goal,
  walls: (cells.match(/\d\d/g) ?? []).map(([x, y]) => ({ x: Number(x), y: Number(y) })),
});
const NO_WALL = walled('');
const GOAL_SHUT_IN = walled('32 33 34 52 54 43');
const START_SHUT_IN = walled('12 23 14 03');
const SPECIAL = [NO_WALL, walled('', { x: 2, y: 3 }), GOAL_SHUT_IN, START_SHUT_IN, ...Object.values(PUZZLES)];

function forPuzzles(check: (puzzle: Puzzle, hasPath: boolean) => void) {
  const checkOne = (puzzle: Puzzle) =>
    check(puzzle, flood(puzzle).has(CELLS[puzzle.goal.y * 6 + puzzle.goal.x]));
  SPECIAL.forEach(checkOne);
  forSeeds(20, (_, seed) => checkOne(randomPuzzle(seed)));
}

test.each([
  ['noWalls', NO_WALL],
  ['slipsPast', walled('00')],
  ['deadEnd', walled('20 21', { x: 3, y: 0 })],
  ['detour', PUZZLES.detour],
  ['noPath', GOAL_SHUT_IN],
])('chapter 1 knows a map of the kind %s', (kind, puzzle) => {
  expect(factsOf(puzzle).beeline).toBe(kind);
});

test.each([
  {
    name: 'English',
    words: ENGLISH,
    noWay: /there is no way through/i,
    aWay: /way to you|the path|its route|there is a way|the way that it finds|Caught/,
    aWall: /(tap|move) (a wall|walls)|the wall|the walls let|dead end|hits a wall/i,
  },
  {
    name: 'Chinese',
    words: CHINESE,
    noWay: /无路可走/,
    aWay: /通向你的路|绕过来|路径在哪里|要走的路|上有路|找到的|抓到了/,
    aWall: /点掉|一堵墙|被墙|死胡同|撞墙/,
  },
])('in $name, no sentence speaks of a way or a wall that the map lacks', ({ words, noWay, aWay, aWall }) => {
  forPuzzles((puzzle, hasPath) => {
    const chapters = words.chapters(factsOf(puzzle)).map(({ text, task }) => [...text, task].join(' '));
    const plays = (['beeline', 'bfs', 'astar'] as const).map((method) =>
      framesOf(puzzle, method)
        .map(({ event }) => words.tell(event, method))
        .join(' '),
    );
    // Chapter 4 gives only the rules of the loop, which hold on any map.
    for (const text of [...chapters.toSpliced(3, 1), ...plays]) expect(noWay.test(text), text).toBe(!hasPath);
    const everything = [...chapters, ...plays].join(' ');
    if (!hasPath) expect(everything).not.toMatch(aWay);
    if (puzzle.walls.length === 0) expect(everything).not.toMatch(aWall);
  });
});

test('the monster has caught you when it stands on your cell, and only then', () => {
  forPuzzles((puzzle) => {
    for (const { event, trail } of framesOf(puzzle, 'beeline')) {
      const { x, y } = trail.at(-1)!;
      expect(event.kind === 'caught').toBe(x === puzzle.goal.x && y === puzzle.goal.y);
    }
  });
});

test.each(['bfs', 'astar'] as const)('%s lights the lines of its inner loop only when they ran', (method) => {
  forPuzzles((puzzle) => {
    const frames = framesOf(puzzle, method);
    const canStep = flood(puzzle).size > 1;
    for (const [at, { event, open }] of frames.entries()) {
      if (event.kind !== 'expand') continue;
      const lit = pseudocodeOf(event, method, ENGLISH).flatMap(({ text, isLit }) => (isLit ? text : []));
      const hasChanged = JSON.stringify(open) !== JSON.stringify(frames[at - 1].open);
      expect(lit.includes(ENGLISH[method].open)).toBe(hasChanged);
      expect(lit.includes(ENGLISH[method].test)).toBe(canStep);
    }
  });
});

test('the walk back names the parent of every cell on the path', () => {
  forPuzzles((puzzle) => {
    const frames = framesOf(puzzle, 'astar');
    const parents = frames.flatMap(({ event }) => (event.kind === 'walk' ? event.node : []));
    expect(parents.toReversed()).toEqual(frames.at(-1)!.trail.slice(0, -1));
  });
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
