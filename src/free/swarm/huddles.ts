import { lengthOf } from '../points.js';
import type { Particle } from './particle.js';
import { mayChangeSides } from './steering.js';

/** In radii: how far a body goes round without getting nearer before it gives up. */
const ROAMING = 46;
/** Beyond this many times a huddle's reach, and a few radii, a body is only on its way there. */
const ZONE = 2;
/** A round heap of circles is this many times as wide as one circle of their total area. */
const LOOSENESS = 1.12;

/** The bodies that are held up round one target: the sum of their squared radii, and of their offsets from it. */
interface Huddle {
  area: number;
  x: number;
  y: number;
}

/**
 * A horde that came from one side would pile up on that side. So those who stand further out than a round
 * huddle would reach are told to go round, by the shorter way to the thin side. Give it those that have a `focus`.
 */
export function sendRound(bodies: readonly Particle[]): void {
  const huddles = new Map<object, Huddle>();
  let last: object | undefined;
  let huddle: Huddle = { area: 0, x: 0, y: 0 };
  for (const body of bodies) {
    if (!isHeldUp(body)) continue;
    if (body.focus !== last)
      huddles.set((last = body.focus!), (huddle = huddles.get(last) ?? { area: 0, x: 0, y: 0 }));
    huddle.area += body.radius * body.radius;
    huddle.x += body.x - body.targetX;
    huddle.y += body.y - body.targetY;
  }
  if (huddles.size === 0) return;
  for (const body of bodies) {
    if (body.stalled > ROAMING) continue;
    const own = body.focus === last ? huddle : huddles.get(body.focus!);
    if (own === undefined) continue;
    const x = body.x - body.targetX;
    const y = body.y - body.targetY;
    const hollow = Math.max(0, body.ring - body.radius);
    const reach = Math.sqrt(hollow * hollow + LOOSENESS * LOOSENESS * own.area);
    body.isOutside = lengthOf(x, y) > reach && lengthOf(x, y) < ZONE * reach + 6 * body.radius;
    if (body.isOutside && mayChangeSides(body)) body.side = own.x * y - own.y * x > 0 ? -1 : 1;
  }
}

function isHeldUp(body: Particle): boolean {
  return body.isSettled || body.frustration > 0.5;
}
