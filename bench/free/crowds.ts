import { FreeMover, type Point, Swarm } from 'gridchase';
import { Crowd, init, type NavMesh } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { gridOf, isOpen, type TileMap } from '../support/map.js';

export const RADIUS = 0.35;
export const SPEED = 4;
export const FRAME = 1 / 60;

/** Bodies after a player, in any library. Only `step` is timed. */
export interface Horde {
  aim(player: Point, frame: number): void;
  step(player: Point): void;
  places(): Point[];
  free(): void;
}

export function swarmOf(map: TileMap, starts: Point[]): Horde {
  const swarm = new Swarm(new FreeMover(gridOf(map), { radius: RADIUS }));
  for (const start of starts) swarm.add(start, { speed: SPEED });
  return {
    aim() {},
    step: (player) => swarm.step(FRAME, player),
    places: () => [...swarm.bodies],
    free() {},
  };
}

// DetourCrowd's flags: it always anticipates turns and shortens its paths.
const STEERING = 1 | 8 | 16;
export const SEPARATION = 4;
export const AVOIDANCE = 2;
/** It is told where the player is this often, in frames. More often, and its queue of searches never empties. */
const RETARGET_EVERY = 120;

/** A mesh of the floor, from one strip of triangles for each run of open cells. */
export async function navMeshOf(map: TileMap): Promise<NavMesh> {
  await init();
  const positions: number[] = [];
  const indices: number[] = [];
  for (let y = 0; y < map.height; y++) {
    for (let x = 0, left = 0; x <= map.width; x++) {
      if (isOpen(map, x, y)) continue;
      if (x > left) {
        indices.push(...[0, 2, 1, 0, 3, 2].map((corner) => positions.length / 3 + corner));
        positions.push(left, 0, y, x, 0, y, x, 0, y + 1, left, 0, y + 1);
      }
      left = x + 1;
    }
  }
  const bounds: [[number, number, number], [number, number, number]] = [
    [0, -1, 0],
    [map.width, 3, map.height],
  ];
  const result = generateSoloNavMesh(positions, indices, {
    cs: 1 / 3,
    ch: 0.2,
    walkableRadius: 1,
    maxEdgeLen: 48,
    detailSampleDist: 24,
    bounds,
  });
  if (!result.success) throw new Error(`Recast built no mesh of ${map.name}: ${result.error}`);
  return result.navMesh;
}

export function detourCrowdOf(navMesh: NavMesh, starts: Point[], flags: number): Horde {
  const crowd = new Crowd(navMesh, { maxAgents: starts.length, maxAgentRadius: RADIUS });
  const agents = starts.map(({ x, y }) =>
    crowd.addAgent(
      { x, y: 0, z: y },
      {
        radius: RADIUS,
        maxSpeed: SPEED,
        maxAcceleration: 10 * SPEED,
        collisionQueryRange: 6 * RADIUS,
        pathOptimizationRange: 30 * RADIUS,
        separationWeight: 1,
        updateFlags: STEERING | flags,
      },
    ),
  );
  return {
    aim({ x, y }, frame) {
      if (frame % RETARGET_EVERY === 0)
        for (const agent of agents) agent.requestMoveTarget({ x, y: 0, z: y });
    },
    step: () => crowd.update(FRAME),
    places: () => agents.map((agent) => ({ x: agent.position().x, y: agent.position().z })),
    free: () => crowd.destroy(),
  };
}
