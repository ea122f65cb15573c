import type { Handle } from '../../pursuit/handle.js';
import type { Pursuit } from '../../pursuit/pursuit.js';
import { inspection } from '../../pursuit/reasons.js';
import type { Inspection } from '../../pursuit/types.js';
import { distanceBetween } from '../points.js';
import type { Point, RoutePoint } from '../types.js';
import type { Particle } from './particle.js';
import { isIdle } from './relations.js';
import { TOUCHING } from './resting.js';
import type { Simulation } from './simulation.js';

export function inspectBody(
  pursuit: Pursuit<Particle>,
  simulation: Simulation,
  body: Particle,
): Inspection<Handle> {
  const { state, mover, x, y } = body;
  const route = !isIdle(body) && (state === 'moving' || state === 'waiting') ? routeOf(body) : null;
  if (state !== 'waiting') return inspection(pursuit, body, route);
  const velocity = body.aim === 'steer' ? body.task.point : undefined;
  const ahead = velocity ? { x: x + velocity.x, y: y + velocity.y } : (route?.[1] ?? body);
  const widest =
    Math.max(...[...pursuit.roster.kinds.keys()].map(({ rules }) => rules.size)) * mover.cellSize;
  const isTouching = (other: Particle): boolean =>
    other !== body &&
    other.layer === body.layer &&
    distanceBetween(body, other) < TOUCHING * (body.radius + other.radius);
  const lead = (other: Particle): number =>
    ((other.x - x) * (ahead.x - x) + (other.y - y) * (ahead.y - y)) / (body.radius + other.radius);
  // At a link, it waits for whoever stands at the far end.
  const landing = route?.slice(1, 4).find(({ hop }) => hop);
  const isAtLink = landing !== undefined && distanceBetween(body, body.plan) < body.radius;
  const blockers = isAtLink
    ? simulation.within(landing, 2 * body.radius)
    : simulation.within(body, TOUCHING * widest).filter(isTouching);
  return inspection(pursuit, body, route, blockers.sort((a, b) => lead(b) - lead(a) || a.id - b.id)[0]);
}

/** The bends that it has planned, and then the route that a search gives for the rest. */
function routeOf(body: Particle): RoutePoint[] {
  const { plan, goal, mover } = body;
  const bends = goal === undefined ? [] : [...plan.later, plan].reverse();
  const points = [body, ...bends].map(({ x, y }) => body.space.placeAt(x, y));
  const target = goal === undefined ? body.post : (body.target as Point | null);
  if (body.aim === 'flee' || target === null || (goal !== undefined && plan.ending === 'nearest'))
    return points;
  // The last line follows the target, which may have moved since the plan was made.
  if (goal !== undefined && plan.ending === 'target') points.pop();
  const rest = mover.findRoute(points.at(-1)!, target, { closest: true }).points ?? [];
  return [...points, ...rest.slice(1)];
}
