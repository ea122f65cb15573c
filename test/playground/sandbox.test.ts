import { runInThisContext } from 'node:vm';
import { FreeMover, Grid, Pathfinder } from 'gridchase';
import { explain } from 'gridchase/explain';
import { describe, expect, test } from 'vitest';
import { addEdge, addLink, erase, paint, reshape, strokeCells } from '../../playground/sandbox/edits.js';
import { generate } from '../../playground/sandbox/generate.js';
import { cellAt, costAt, finderOf, withEnds } from '../../playground/sandbox/scene.js';
import { toSnippet } from '../../playground/sandbox/snippet.js';
import { View } from '../../playground/sandbox/view.js';
import { forSeeds } from '../support/index.js';
import { analysed, randomScene, sceneOf } from './scenes.js';

test('a snippet prints the very results that the panes show', () => {
  forSeeds({ count: 200, regressions: [239807016, 239811127] }, (_, seed) => {
    const scene = randomScene(seed);
    const { runs, inView, route } = analysed(scene);
    const shown = new Map(
      scene.algorithms.map((name, pane) => [name, runs[pane]] as const).filter(([, run]) => !run.refusal),
    );
    const body = toSnippet(scene, [...shown.keys()]).replace(/^import .*$/gm, '');
    const printed: unknown[] = [];
    runInThisContext(`(FreeMover, Grid, Pathfinder, explain, console) => {${body}}`)(
      FreeMover,
      Grid,
      Pathfinder,
      explain,
      {
        log: (value: unknown) => printed.push(value),
      },
    );
    const expected = [...shown.values()].flatMap(({ result, smoothed }) =>
      smoothed ? [result, smoothed] : [result],
    );
    if (route) expect(printed.pop()).toEqual(route);
    const seen = [...(inView ?? [])].flatMap((isSeen, index) => (isSeen ? [cellAt(scene.world, index)] : []));
    if (inView) expect(new Set(printed.pop() as unknown[])).toEqual(new Set(seen));
    expect(printed).toEqual(expected);
  });
});

describe('analysis', () => {
  const scene = sceneOf('.'.repeat(40).concat('\n').repeat(40), { algorithms: ['dijkstra', 'astar'] });

  test('marks one closed cell for each expansion, however the work is sliced', () => {
    const [dijkstra, astar] = analysed(scene).runs;
    expect([dijkstra.expanded, astar.expanded]).toEqual([1600, 40]);
    expect([dijkstra, astar].map(({ closedAt }) => closedAt.filter(Boolean).length)).toEqual([1600, 40]);
  });

  test('repeats a search only when its question has changed', () => {
    const first = analysed(scene);
    const swapped = analysed({ ...scene, algorithms: ['astar', 'dijkstra'], smooth: true }, first);
    expect(swapped.runs[0].result).toBe(first.runs[1].result);
    expect(swapped.runs[0].smoothed).toEqual([scene.start, scene.goal]);
    expect(analysed({ ...scene, moves: 4 }, first).runs[0].result?.cost).toBe(78);
  });
});

describe('no path', () => {
  const [a, b] = [0, 1].map((x) => ({ x, y: 0 }));
  const joined = (text: string, join) => ({ ...sceneOf(text), world: join(sceneOf(text).world) });

  test.each([
    [undefined, sceneOf('..')],
    ['goalInWall', sceneOf('.#')],
    ['startInWall', sceneOf('##.')],
    ['goalCramped', sceneOf('...\n...', { size: 2 })],
    ['startCramped', sceneOf('..#..\n.##..', { size: 2, goal: { x: 3, y: 0 } })],
    ['narrow', sceneOf('..#..\n.....', { size: 2, goal: { x: 3, y: 0 } })],
    ['edges', joined('..', (world) => addEdge(world, { from: b, to: a }, true))],
    [
      'walls',
      {
        ...joined('..#..\n..#..\n..#..', (world) => reshape(world, { wrap: 'y' })),
        size: 2,
        goal: { x: 3, y: 2 },
      },
    ],
    ['corners', sceneOf('.#\n#.')],
    ['oneWayLink', joined('.#.', (world) => addLink(world, { from: { x: 2, y: 0 }, to: a }, 1, true))],
    ['walls', sceneOf('.#.')],
  ])('is put down to %s', (obstacle, scene) => expect(analysed(scene).obstacle).toBe(obstacle));

  test.each([
    [undefined, 0.4, sceneOf('...')],
    ['radius', 0.6, sceneOf('...#...\n.......\n...#...', { start: { x: 1, y: 1 }, goal: { x: 5, y: 1 } })],
    ['goalInWall', 0.4, sceneOf('.#')],
    ['goalCramped', 0.4, sceneOf('...\n...', { size: 4, start: { x: 0, y: 0 } })],
    ['noGap', 0.1, sceneOf('.#\n#.', { corners: 'squeeze' })],
    ['edges', 0.4, joined('..', (world) => addEdge(world, { from: b, to: a }, true))],
    ['walls', 0.4, sceneOf('.#.')],
  ])('no route is put down to %s', (obstacle, radius, scene) =>
    expect(analysed({ ...scene, radius }).routeObstacle).toBe(obstacle),
  );

  test('no route is blamed on the map only where a path of 4-way moves is cut off too', () => {
    forSeeds(200, (_, seed) => {
      const { world, ...settings } = randomScene(seed);
      const squares = reshape(world, { layout: 'square', wrap: undefined });
      const scene = {
        ...settings,
        world: squares,
        size: 1,
        moves: 4 as const,
        radius: 0.1 + (seed % 8) / 10,
      };
      const { route, routeObstacle } = analysed(scene);
      expect(routeObstacle === undefined).toBe(route!.points !== null);
      if (routeObstacle && routeObstacle !== 'radius' && costAt(squares, scene.start) < Infinity)
        expect(finderOf(scene).canReach(scene.start, scene.goal)).toBe(false);
    });
  });
});

describe('edits', () => {
  const scene = sceneOf('...\n...', { moves: 4 });
  const [a, b] = [cellAt(scene.world, 0), cellAt(scene.world, 1)];
  const costs = (world: typeof scene.world, to = b) => {
    const finder = finderOf({ ...scene, world });
    return [finder.findPath(a, to).cost, finder.findPath(to, a).cost];
  };

  test('a one-way edge or link leads the way it was drawn', () => {
    expect(costs(addEdge(scene.world, { from: a, to: b }, true))).toEqual([1, 3]);
    expect(costs(addEdge(scene.world, { from: a, to: b }, false))).toEqual([3, 3]);
    expect(costs(addLink(scene.world, { from: a, to: scene.goal }, 2, true), scene.goal)).toEqual([2, 3]);
  });

  test('erasing takes away edges, and painting leaves the old world alone', () => {
    expect(costs(erase(addEdge(scene.world, { from: a, to: b }, false), [b]))).toEqual([1, 1]);
    expect([costAt(paint(scene.world, [b], 7), b), costAt(scene.world, b)]).toEqual([7, 1]);
  });

  test('a quick stroke leaves no gap to slip through', () => {
    forSeeds(100, (_, seed) => {
      const { world, start, goal } = randomScene(seed);
      const cells = strokeCells(world, start, goal, 1);
      expect([cells[0], cells.at(-1)]).toEqual([start, goal]);
      expect(cells).toHaveLength(Math.abs(start.x - goal.x) + Math.abs(start.y - goal.y) + 1);
    });
  });

  test('a change of layout keeps the edges that still are edges, and a change back restores the rest', () => {
    const hexes = addEdge(reshape(scene.world, { layout: 'hex-odd-r' }), { from: a, to: b }, true);
    const slanted = addEdge(hexes, { from: { x: 0, y: 1 }, to: b }, true);
    const squares = reshape(slanted, { layout: 'square' });
    expect(squares.edges).toEqual(hexes.edges);
    expect(reshape(squares, { layout: 'hex-odd-r' })).toEqual(slanted);
    expect(erase(squares, [b]).idleEdges).toEqual([]);
  });
});

test.each(['Maze', 'Rooms', 'Caves'] as const)(
  '%s have walls, and a start that can reach the goal',
  (kind) => {
    forSeeds(30, (_, seed) => {
      const world = generate(kind, seed % 10 === 0 ? 256 : 32, seed);
      const scene = withEnds({ ...sceneOf('.'), moves: 4, world });
      const finder = finderOf(scene);
      const open = world.tiles.filter((tile) => world.costs[tile] === 1).length;
      expect(open).toBeLessThan(world.tiles.length);
      expect(finder.findPath(scene.start, scene.goal).path?.length).toBeGreaterThan(1);
      if (kind !== 'Caves') expect(finder.range(scene.start, Infinity).cells).toHaveLength(open);
    });
  },
);

test('a pointer finds the cell that is drawn under it, and zooming keeps it there', () => {
  forSeeds(100, (_, seed) => {
    const { world, start } = randomScene(seed);
    const pane = { width: 300, height: 200 };
    const view = new View(world, undefined, pane);
    const { x, y } = view.centerOf(start);
    const point = { x: x + 0.3 * view.scale, y: y - 0.3 * view.scale };
    expect(view.cellAt(point)).toEqual(start);
    expect(new View(world, view.moved(point, point, 2.5), pane).cellAt(point)).toEqual(start);
  });
});
