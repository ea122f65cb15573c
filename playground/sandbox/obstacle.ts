import type { Cell, Pathfinder } from 'gridchase';
import { bodyOn } from '../ui/cells.js';
import type { Words } from './english.js';
import { contains, costAt, finderOf, moverOf, type Scene, type World } from './scene.js';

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

function wrapped({ wrap, origin, width, height }: World, { x, y }: Cell): Cell {
  return {
    x: wrap?.includes('x') ? origin.x + ((x - origin.x) % width) : x,
    y: wrap?.includes('y') ? origin.y + ((y - origin.y) % height) : y,
  };
}
