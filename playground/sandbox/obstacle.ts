import { type Cell, FreeMover, type Pathfinder, type Point } from 'gridchase';
import { bodyOn } from '../ui/cells.js';
import type { Words } from './english.js';
import { contains, costAt, finderOf, gridOf, moverOf, type Scene, type World } from './scene.js';

/** The least radius that the page offers. */
const SLIMMEST = 0.1;

export type Obstacle = keyof Words['obstacles'];

/** Why a scene has no path: a bad end, or else the first rule without which there would be one. */
export function obstacleIn(scene: Scene, finder: Pathfinder): Obstacle {
  const { world, start, goal } = scene;
  const { size = 1 } = moverOf(scene);
  const isWall = (cell: Cell): boolean => costAt(world, cell) === Infinity;
  const isCramped = (cell: Cell): boolean =>
    bodyOn(cell, size)
      .map((part) => wrapped(world, part))
      .some((part) => !contains(world, part) || isWall(part));
  const hasPathWith = (relaxed: Partial<Scene>): boolean =>
    finderOf({ ...scene, ...relaxed }).canReach(start, goal);

  if (isWall(goal)) return 'goalInWall';
  if (isCramped(goal)) return 'goalCramped';
  if (isWall(start)) return 'startInWall';
  if (isCramped(start)) return 'startCramped';
  if (size > 1 && hasPathWith({ size: 1 })) return 'narrow';
  if (world.edges.length > 0 && hasPathWith({ size: 1, world: { ...world, edges: [] } })) return 'edges';
  if (world.layout === 'square' && hasPathWith({ size: 1, moves: 8, corners: 'squeeze' })) return 'corners';
  return finder.canReach(goal, start) ? 'oneWayLink' : 'walls';
}

/** Why a free body has no route. The slimmest one goes where 4-way moves do, whatever the scene's own rules. */
export function routeObstacleIn(scene: Scene, ends: [Point, Point]): Obstacle {
  const slimmest = new FreeMover(gridOf(scene.world), { radius: SLIMMEST });
  if (slimmest.findRoute(...ends).points) return 'radius';
  const [start, goal] = ends.map(({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) }));
  // The middle of a big marker may lie off the map.
  if (!contains(scene.world, goal)) return 'goalCramped';
  if (!contains(scene.world, start)) return 'startCramped';
  const onCells: Scene = { ...scene, start, goal, size: 1, moves: 4 };
  const obstacle = obstacleIn(onCells, finderOf(onCells));
  return obstacle === 'corners' ? 'noGap' : obstacle;
}

/** A line for each reason. */
export function whyNoWay(path: Obstacle | undefined, route: Obstacle | undefined, words: Words): string[] {
  const { obstacles, noWay } = words;
  if (path && path === route) return [noWay.both(obstacles[path])];
  return [path && noWay.path(obstacles[path]), route && noWay.route(obstacles[route])].filter(
    (line) => line !== undefined,
  );
}

function wrapped({ wrap, origin, width, height }: World, { x, y }: Cell): Cell {
  return {
    x: wrap?.includes('x') ? origin.x + ((x - origin.x) % width) : x,
    y: wrap?.includes('y') ? origin.y + ((y - origin.y) % height) : y,
  };
}
