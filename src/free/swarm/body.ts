import { refuse } from '../../grid/checks.js';
import { Handle, readOnly } from '../../pursuit/handle.js';
import type { Particle } from './particle.js';

export function checkMass(mass: unknown): number {
  return typeof mass === 'number' && mass > 0 ? mass : refuse('mass', mass, 'a number above 0', 'number');
}

const OTHER_KIND = ' Remove the body, and add one with another mover.';
const CURE = ' Use swarm.place.';
const PLACE = {
  x: /* @__PURE__ */ readOnly<Particle>('x', (body) => body.x, CURE),
  y: /* @__PURE__ */ readOnly<Particle>('y', (body) => body.y, CURE),
  z: /* @__PURE__ */ readOnly<Particle>('z', (body) => body.z, CURE),
};

/** What users hold. A copy of it is a point. */
export class BodyHandle extends Handle {
  constructor(particle: Particle) {
    super(particle, PLACE);
  }

  static {
    Object.defineProperties(this.prototype, {
      mover: readOnly<Particle>('mover', (body) => body.mover, OTHER_KIND),
      radius: readOnly<Particle>('radius', (body) => body.mover.radius, OTHER_KIND),
      velocity: readOnly<Particle>(
        'velocity',
        (body) => ({ x: body.velocityX, y: body.velocityY }),
        ' Use swarm.push, or set its speed or intent.',
      ),
    });
  }

  get mass(): number {
    return (Handle.heldBy(this) as Particle).mass;
  }

  set mass(mass: number) {
    (Handle.toChange(this, 'mass') as Particle).mass = checkMass(mass);
  }
}
