import { type Cell, type Field, FreeMover, type FreeRoute, Pathfinder, type Result } from 'gridchase';
import { explain } from 'gridchase/explain';
import { type Obstacle, obstacleIn, routeObstacleIn } from './obstacle.js';
import {
  type Algorithm,
  cellAt,
  finderOf,
  indexOf,
  moverOf,
  routeEnds,
  type Scene,
  type World,
} from './scene.js';

/** How much work is done between two chances to give the page a frame. */
const SLICE = 256;

/** What one algorithm has done so far. */
export interface Run {
  /** For each cell, the number of the step that opened it, or 0. */
  openedAt: Uint32Array;
  closedAt: Uint32Array;
  expanded: number;
  /** Unset until the search ends. */
  result?: Result | undefined;
  smoothed?: Cell[] | undefined;
  /** Why the algorithm cannot run on this map. */
  refusal?: string;
}

export interface Analysis {
  scene: Scene;
  runs: Run[];
  /** Why there is no path, once the searches have ended without one. */
  obstacle?: Obstacle | undefined;
  /** For each cell, 1 if it is in range of the start. */
  inRange?: Uint8Array | undefined;
  /** For each cell, 1 if the start sees it. */
  inView?: Uint8Array | undefined;
  route?: FreeRoute | undefined;
  routeObstacle?: Obstacle | undefined;
  field?: { flow: Field; costs: Float32Array; spacing: number } | undefined;
}

export function isFinished(run: Run | undefined): boolean {
  return Boolean(run?.result ?? run?.refusal);
}

/**
 * Works out everything that the panes show. It often yields what it has so far, so that a big map never
 * freezes the page. Searches that `earlier` finished are not made again.
 */
export function* analyse(scene: Scene, earlier?: Analysis): Generator<Analysis, Analysis> {
  const finder = finderOf(scene);
  const { world, start, range, sight, radius } = scene;
  const ends = routeEnds(scene);
  let analysis: Analysis = {
    scene,
    runs: [],
    inRange: range > 0 ? maskOf(world, finder.range(start, range).cells) : undefined,
    inView: sight > 0 ? maskOf(world, finder.fieldOfView(start, sight).cells) : undefined,
    route: ends && new FreeMover(finder.grid, { radius }).findRoute(...ends),
  };
  if (scene.field) analysis = { ...analysis, field: yield* fieldOf(analysis, finder) };

  const known = scene.algorithms.map((algorithm) => earlier && finishedRun(earlier, scene, algorithm));
  const searches = scene.algorithms.map((algorithm) => search(scene, finder, algorithm));
  for (let runs = known; ; yield analysis) {
    const next = runs.map((run, pane) => (run && isFinished(run) ? run : searches[pane].next().value));
    analysis = { ...analysis, runs: (runs = next) };
    if (next.every(isFinished)) break;
  }
  const smoothed = ({ result }: Run): Cell[] | undefined =>
    scene.smooth && result?.path ? finder.smooth(result.path) : undefined;
  const hasFailed = analysis.runs.some(({ result }) => result?.path === null);
  return {
    ...analysis,
    obstacle: hasFailed ? obstacleIn(scene, finder) : undefined,
    routeObstacle: ends && !analysis.route?.points ? routeObstacleIn(scene, ends) : undefined,
    runs: analysis.runs.map((run) => ({ ...run, smoothed: smoothed(run) })),
  };
}

function finishedRun({ scene, runs }: Analysis, wanted: Scene, algorithm: Algorithm): Run | undefined {
  const question = ['world', 'start', 'goal', 'moves', 'corners', 'size', 'shape'] as const;
  const run = runs[scene.algorithms.indexOf(algorithm)];
  return isFinished(run) && question.every((part) => scene[part] === wanted[part]) ? run : undefined;
}

function* search(scene: Scene, finder: Pathfinder, algorithm: Algorithm): Generator<Run, Run> {
  const { world, start, goal } = scene;
  const run = {
    openedAt: new Uint32Array(world.tiles.length),
    closedAt: new Uint32Array(world.tiles.length),
    expanded: 0,
  };
  if (algorithm === 'findPath') {
    // A finder that knows the goal to be cut off expands nothing, and one with its own costs knows nothing yet.
    const costs = (tile: number): number => world.costs[tile];
    const result = new Pathfinder(finder.grid, { ...moverOf(scene), costs }).findPath(start, goal);
    return { ...run, result, expanded: result.expanded };
  }
  try {
    const steps = explain(finder, start, goal, { algorithm });
    for (const { number, current, opened } of steps) {
      run.closedAt[indexOf(world, current)] = number;
      for (const node of opened) run.openedAt[indexOf(world, node)] ||= number;
      if (number % SLICE === 0) yield { ...run, expanded: number };
    }
    return { ...run, result: steps.result, expanded: steps.result!.expanded };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { ...run, refusal: error.message };
  }
}

function maskOf(world: World, cells: readonly Cell[]): Uint8Array {
  const mask = new Uint8Array(world.tiles.length);
  for (const cell of cells) mask[indexOf(world, cell)] = 1;
  return mask;
}

function* fieldOf(soFar: Analysis, finder: Pathfinder): Generator<Analysis, Analysis['field']> {
  const { world, goal } = soFar.scene;
  const flow = finder.field(goal);
  const costs = new Float32Array(world.tiles.length).fill(Infinity);
  let dearest = 1;
  for (let index = 0; index < costs.length; index++) {
    if (world.costs[world.tiles[index]] < Infinity) costs[index] = flow.costFrom(cellAt(world, index));
    if (costs[index] < Infinity) dearest = Math.max(dearest, costs[index]);
    if (index % SLICE === 0) yield soFar;
  }
  return { flow, costs, spacing: Math.max(8, dearest / 12) };
}
