// How one with no route goes down a field. Every such step gets it nearer, which is why a crowd comes to rest. Steps
// are masks of directions, so that a turn reads only the board, however often it has to be taken again.
import { lowestBit } from '../grid/bits.js';
import { Course } from '../shape/course.js';
import { tieLimit } from '../shape/ties.js';
import { type Agent, READY } from './agent.js';
import { touchesGroup } from './groups.js';
import type { Move } from './moves.js';
import { aimOf } from './routing.js';

/** A step must gain this share of its cost. */
const LEAST_GAIN = 0.25;

const course = /* @__PURE__ */ new Course();

/** Notes the steps that lead an agent down a field, whoever may be in the way. */
export function planSteps(agent: Agent, costs: Float64Array): void {
  const { graph, cell } = agent;
  const { geometry, terrain } = graph;
  const here = costs[cell];
  const limit = tieLimit(here, graph.cheapest);
  let best = 0;
  let gainful = 0;
  for (let rest = terrain.stepsFrom(cell); rest !== 0; rest &= rest - 1) {
    const direction = lowestBit(rest);
    const to = geometry.neighbor(cell, direction);
    const price = graph.lengthOf(direction) * terrain.costs.at(to) + graph.penaltyFor(cell, to);
    const there = costs[to];
    if (agent.isGathering && !touchesGroup(agent, to)) continue;
    // With no branch here, none is mispredicted.
    const isLower = +(there > 0) & +(there < here);
    best |= (isLower & +(there + price <= limit)) << direction;
    gainful |= (isLower & +(there + LEAST_GAIN * price <= limit)) << direction;
  }
  agent.bestSteps = best;
  // A link or a narrow wrap may give a cheaper move to the same cell, and only that counts.
  agent.sideSteps = terrain.plainSteps[cell] && gainful & ~best;
}

/** Takes a step that wastes nothing if one is open, then any other, and else waits for the best. */
export function downhillMove(agent: Agent): Move | undefined {
  const { graph, cell } = agent;
  const steps = openSteps(agent, agent.bestSteps) || openSteps(agent, agent.sideSteps) || agent.bestSteps;
  if (steps === 0) return undefined;
  course.origin = agent.origin;
  const direction = course.choose(graph, cell, steps, aimOf(agent, agent.way!));
  agent.origin = course.origin;
  return { to: graph.geometry.neighbor(cell, direction), direction, rank: 0 };
}

/** Those of some steps that are clear, or else those whose holders have yet to move. */
function openSteps(agent: Agent, steps: number): number {
  const { graph, cell, board } = agent;
  let clear = 0;
  let pending = 0;
  for (let rest = steps; rest !== 0; rest &= rest - 1) {
    const direction = lowestBit(rest);
    const to = graph.geometry.neighbor(cell, direction);
    if (board.admits(agent, to, direction)) clear |= 1 << direction;
    else if (clear === 0 && board.holderOf(agent, to)?.turn === READY) pending |= 1 << direction;
  }
  return clear || pending;
}
