import { type Cell, Grid } from 'gridchase';
import { type Analysis, analyse } from '../../playground/sandbox/analysis.js';
import { addEdge, addLink } from '../../playground/sandbox/edits.js';
import { FIRST_SCENE } from '../../playground/sandbox/first-scene.js';
import { ALGORITHMS, cellAt, contains, type Scene, worldFrom } from '../../playground/sandbox/scene.js';
import { seeded } from '../../playground/ui/random.js';

export function sceneOf(text: string, settings: Partial<Scene> = {}): Scene {
  const world = worldFrom(Grid.fromText(text), 'Test');
  return {
    ...FIRST_SCENE,
    world,
    start: { x: 0, y: 0 },
    goal: { x: world.width - 1, y: world.height - 1 },
    ...settings,
  };
}

/** A small scene that uses every feature now and then. */
export function randomScene(seed: number): Scene {
  const random = seeded(seed);
  const pick = <const T>(list: readonly T[]) => list[random(list.length)];
  const costs = pick([
    [1, 1, 1, Infinity],
    [1, 1, 1, 1, 3, 0.5, 12, 1 / 3, Infinity],
    Array.from({ length: 90 }, (_, at) => 1 + at / 7),
  ]);
  const [width, height] = [2 + 2 * random(6), 2 + 2 * random(6)];
  const grid = Grid.fromArray(
    Array.from({ length: width * height }, () => random(costs.length)),
    width,
    {
      costs: (tile) => costs[tile],
      layout: pick(['square', 'square', 'square', 'hex-odd-r', 'hex-even-r', 'hex-odd-q', 'hex-even-q']),
      wrap: pick([undefined, undefined, 'x', 'y', 'xy']),
      origin: pick([undefined, { x: -3, y: 5 }]),
    },
  );
  let world = worldFrom(grid, pick(['Test', '地图 `${x}` <b>']));
  const anyCell = (): Cell => cellAt(world, random(width * height));
  for (let left = pick([0, 3]); left > 0; left--) {
    world = addLink(world, { from: anyCell(), to: anyCell() }, 1 + random(4), pick([true, false]));
    const from = anyCell();
    const to = { x: from.x + 1, y: from.y };
    if (contains(world, to)) world = addEdge(world, { from, to }, pick([true, false]));
  }
  return {
    world,
    start: anyCell(),
    goal: anyCell(),
    moves: pick([4, 8]),
    corners: pick(['avoid', 'cut', 'squeeze']),
    size: pick([1, 1, 2]),
    algorithms: pick([[pick(ALGORITHMS)], [pick(ALGORITHMS), pick(ALGORITHMS)]]),
    smooth: pick([true, false]),
    field: pick([true, false]),
    range: pick([0, 7]),
    shape: pick([undefined, 'few-turns', 'line']),
    sight: pick([0, 4]),
    radius: pick([0, 0.3, 0.7]),
  };
}

export function analysed(scene: Scene, earlier?: Analysis): Analysis {
  const work = analyse(scene, earlier);
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}
