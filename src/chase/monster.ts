import { Handle, readOnly } from '../pursuit/handle.js';
import type { Agent } from './agent.js';

const CURE = ' Move a monster with chase.place(monster, cell).';
const OWN = {
  x: /* @__PURE__ */ readOnly<Agent>('x', ({ graph, cell }) => graph.geometry.cellAt(cell).x, CURE),
  y: /* @__PURE__ */ readOnly<Agent>('y', ({ graph, cell }) => graph.geometry.cellAt(cell).y, CURE),
  z: /* @__PURE__ */ readOnly<Agent>('z', ({ graph, cell }) => graph.geometry.zOf(cell), CURE),
  from: /* @__PURE__ */ readOnly<Agent>('from', ({ graph, from }) => graph.geometry.cellAt(from), CURE),
  progress: /* @__PURE__ */ readOnly<Agent>('progress', (agent) => agent.progress, CURE),
  state: /* @__PURE__ */ readOnly<Agent>('state', (agent) => agent.state),
};

/** What users hold of an agent. */
export class ChaseMonster extends Handle {
  constructor(agent: Agent) {
    super(agent, OWN);
  }

  get finder(): unknown {
    return (Handle.heldBy(this) as Agent).finder;
  }

  set finder(_: unknown) {
    throw new TypeError('finder cannot be written. Remove the monster, and add one of the other kind.');
  }
}
