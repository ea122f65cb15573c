// Walkers with one destination cannot all stand on it. One has arrived if it does, or rests against a mate that has.
import type { Agent } from './agent.js';

/** Whether a walker at a cell would be against a mate that has arrived. */
export function touchesGroup(agent: Agent, cell: number): boolean {
  return matesBeside(agent, cell).some(({ state }) => state === 'arrived');
}

/** Follows the chains of blocked walkers out from those who are at their destinations. */
export function markArrivals(blocked: readonly Agent[]): void {
  const arrived = new Set(
    blocked.filter(
      (agent) => agent.aim === 'walk' && agent.state === 'waiting' && touchesGroup(agent, agent.cell),
    ),
  );
  // A set lists what is added while it is being read.
  for (const inner of arrived) {
    inner.state = 'arrived';
    for (const outer of matesBeside(inner, inner.cell)) if (outer.state === 'waiting') arrived.add(outer);
  }
}

/** The mates that would be in the way of its moves from a cell. */
function matesBeside(agent: Agent, cell: number): Agent[] {
  return agent.graph
    .exitsFrom(cell)
    .flatMap((next) => agent.board.holdersOf(agent, next))
    .filter((other) => other.isMateOf(agent));
}
