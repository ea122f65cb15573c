import { type Body, type BodyOptions, FreeMover, Grid, type Point, Swarm } from 'gridchase';
import { distance, point } from './plane.js';

export function room(width: number, height: number, isWall = (_x: number, _y: number) => false) {
  const row = (y: number) => Array.from({ length: width }, (_, x) => (isWall(x, y) ? '#' : '.')).join('');
  return Grid.fromText(Array.from({ length: height }, (_, y) => row(y)).join('\n'));
}

export const swarmOn = (grid: Grid, radius = 0.35) => new Swarm(new FreeMover(grid, { radius }));

/** Adds bodies in columns, from a corner. */
export function block(swarm: Swarm, count: number, corner: Point, rows: number, options: BodyOptions = {}) {
  const gap = 2.6 * (options.mover?.radius ?? 0.35);
  return Array.from({ length: count }, (_, at) =>
    swarm.add(point(corner.x + gap * Math.floor(at / rows), corner.y + gap * (at % rows)), options),
  );
}

/** Steps until a test passes, and returns the seconds that took: `Infinity` if `limit` was not enough. */
export function until(
  swarm: Swarm,
  target: Point | Point[],
  limit: number,
  isDone: () => boolean,
  rate = 60,
) {
  for (let frame = 1; frame <= limit * rate; frame++) {
    swarm.step(1 / rate, target);
    if (isDone()) return frame / rate;
  }
  return Infinity;
}

export const run = (swarm: Swarm, target: Point | Point[], seconds: number) =>
  until(swarm, target, seconds, () => false);

/** As a share of the smaller's diameter. */
export function worstOverlap(bodies: readonly Body[]) {
  const circles = bodies.map(({ x, y, radius }) => ({ x, y, radius }));
  let worst = 0;
  circles.forEach((a, at) => {
    for (const b of circles.slice(0, at))
      if (Math.abs(a.x - b.x) < a.radius + b.radius)
        worst = Math.max(worst, (a.radius + b.radius - distance(a, b)) / (2 * Math.min(a.radius, b.radius)));
  });
  return worst;
}

export const isAtRest = (swarm: Swarm) =>
  swarm.bodies.every(({ velocity, state }) => velocity.x === 0 && velocity.y === 0 && state !== 'moving');
