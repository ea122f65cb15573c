import { Handle, readOnly } from '../pursuit/handle.js';
import type { Agent } from './agent.js';

const agentOf = (monster: Handle): Agent => Handle.heldBy(monster) as Agent;

/** A monster's own properties, so that copies of it have them. */
function ownProperties(isStacked: boolean): PropertyDescriptorMap {
  const cure = ' Move a monster with chase.place(monster, cell).';
  const place = (name: string, read: (agent: Agent) => unknown): PropertyDescriptor =>
    readOnly(name, (monster) => read(agentOf(monster)), cure);
  return {
    x: place('x', ({ graph, cell }) => graph.geometry.cellAt(cell).x),
    y: place('y', ({ graph, cell }) => graph.geometry.cellAt(cell).y),
    ...(isStacked && { z: place('z', ({ graph, cell }) => graph.geometry.zOf(cell)) }),
    from: place('from', ({ graph, from }) => graph.geometry.cellAt(from)),
    progress: place('progress', ({ progress }) => progress),
    state: readOnly('state', (monster) => agentOf(monster).state),
  };
}

const ON_FLAT_GRID = /* @__PURE__ */ ownProperties(false);
const ON_STACK = /* @__PURE__ */ ownProperties(true);

/** What users hold of an agent. */
export class ChaseMonster extends Handle {
  constructor(agent: Agent) {
    super(agent);
    Object.preventExtensions(
      Object.defineProperties(this, agent.graph.geometry.isStacked ? ON_STACK : ON_FLAT_GRID),
    );
  }

  get finder(): unknown {
    return agentOf(this).finder;
  }

  set finder(_: unknown) {
    throw new TypeError('finder cannot be written. Remove the monster, and add one of the other kind.');
  }
}
