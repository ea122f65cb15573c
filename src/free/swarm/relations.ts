// What two bodies are to each other.
import { squareOf } from '../points.js';
import type { Particle } from './particle.js';

/** Whether both want the same ground, so that one may have to wait for the other or rest against it. */
export function areMates(body: Particle, other: Particle): boolean {
  const reach = body.radius + other.radius;
  if (body.plan.isCutOff !== other.plan.isCutOff || isIdle(body) || isIdle(other)) return false;
  if (hasPlace(body) || hasPlace(other)) {
    const apart = squareOf(body.targetX - other.targetX, body.targetY - other.targetY);
    return (
      hasPlace(body) === hasPlace(other) && apart < 0.8 * reach * reach && body.targetZ === other.targetZ
    );
  }
  // Archers are no reason for a swordsman to stop.
  const rangeGap = body.stopAt - other.stopAt - 2 * (body.radius - other.radius);
  return body.aim === other.aim && body.task.whom === other.task.whom && Math.abs(rangeGap) < 2 * reach;
}

/** One that has no route gains nothing by pressing on, so it makes way for any that has somewhere to be. */
export function defersTo(body: Particle, other: Particle): boolean {
  return body.plan.isCutOff && !other.plan.isCutOff && !isIdle(other);
}

/** Whether a body may never press into another, however long it is held up. */
export function isSolid(other: Particle, body: Particle): boolean {
  return other.mass === Infinity || (other.team !== undefined && other.team !== body.team);
}

/** Whether a body chases another, or its team. */
export function isAfter({ isChasing, task }: Particle, { team, handle }: Particle): boolean {
  return isChasing && (task.whom === handle || task.teams.includes(team!));
}

/** Whether it has nowhere to be: it has noticed nothing, is steered by the game, or is stunned. */
export function isIdle({ goal, aim, speed }: Particle): boolean {
  return goal === undefined && (aim !== 'hold' || speed === 0);
}

export function hasPlace({ aim, isRemembering }: Particle): boolean {
  return aim === 'walk' || aim === 'hold' || isRemembering;
}
