import { refuse } from '../../grid/checks.js';
import { Handle, readOnly } from '../../pursuit/handle.js';
import type { Point } from '../types.js';
import type { Particle } from './particle.js';

export function checkMass(mass: unknown): number {
  return typeof mass === 'number' && mass > 0 ? mass : refuse('mass', mass, 'a number above 0', 'number');
}

function particleOf(handle: Handle): Particle {
  return Handle.heldBy(handle) as Particle;
}

function velocityOf(handle: Handle): Point {
  return { x: particleOf(handle).velocityX, y: particleOf(handle).velocityY };
}

const OTHER_KIND = ' Remove the body, and add one with another mover.';
const CURE = ' Use swarm.place.';
/** These are a body's own, so that a copy of it is a point. */
const PLACE = {
  x: /* @__PURE__ */ readOnly('x', (handle) => particleOf(handle).x, CURE),
  y: /* @__PURE__ */ readOnly('y', (handle) => particleOf(handle).y, CURE),
};
const FLOOR = /* @__PURE__ */ readOnly('z', (handle) => particleOf(handle).z, CURE);

/** What users hold. */
export class BodyHandle extends Handle {
  constructor(particle: Particle) {
    super(particle);
    Object.defineProperties(this, PLACE);
    if (particle.graph.geometry.isStacked) Object.defineProperty(this, 'z', FLOOR);
    Object.preventExtensions(this);
  }

  static {
    Object.defineProperties(this.prototype, {
      mover: readOnly('mover', (handle) => particleOf(handle).mover, OTHER_KIND),
      radius: readOnly('radius', (handle) => particleOf(handle).mover.radius, OTHER_KIND),
      velocity: readOnly('velocity', velocityOf, ' Use swarm.push, or set its speed or intent.'),
    });
  }

  get mass(): number {
    return particleOf(this).mass;
  }

  set mass(mass: number) {
    (Handle.toChange(this, 'mass') as Particle).mass = checkMass(mass);
  }
}
