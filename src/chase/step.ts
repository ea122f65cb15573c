import { chance } from '../pursuit/chance.js';
import type { Pursuit } from '../pursuit/pursuit.js';
import { type Agent, BLOCKED, BUSY, NEVER, READY, RESTING } from './agent.js';
import { relieve, sidestep } from './detours.js';
import { markArrivals } from './groups.js';
import { planAgent, planFlight } from './planning.js';
import { NO_ROUTE } from './route.js';
import { review } from './routing.js';
import type { Stage } from './stage.js';
import { resolve } from './traffic.js';

/** One step of a chase, phase by phase. */
export function step(stage: Stage, pursuit: Pursuit<Agent>, targets: readonly number[]): void {
  const agents = pursuit.roster.members;
  stage.beginStep(targets, agents.length);
  const reviewed: Agent[] = [];
  pursuit.choose(targets, 1, (agent) => {
    wake(agent);
    if (agent.route !== NO_ROUTE && agent.route.rejoinsAt > 0) reviewed.push(agent);
  });
  review(reviewed, stage.ledger);
  const routed = plan(agents, pursuit, stage.now);
  move(routed, agents, stage.now);
  const blocked = report(agents);
  relieve(blocked, stage.ledger, agents.length);
}

/** Forgets an agent's last step, and goes on with any move under way. */
function wake(agent: Agent): void {
  agent.turn = READY;
  agent.forcedMove = -1;
  agent.way = undefined;
  agent.bestSteps = agent.sideSteps = 0;
  agent.isGathering = false;
  if (agent.drawnUntil < agent.board.now) agent.drawnTo = -1;
  if (agent.progress === 1 || agent.speed === 0) return;
  agent.turn = BUSY;
  // It may have been idle while it was stunned.
  agent.state = 'moving';
  agent.proceed();
  agent.board.trace(agent);
}

/** Finds out what each wants, and moves nobody. Returns those with routes, the longest on its way first. */
function plan(agents: readonly Agent[], pursuit: Pursuit<Agent>, now: number): Agent[] {
  const routed: Agent[] = [];
  const fleers: Agent[] = [];
  for (const agent of agents) {
    if (agent.turn === READY) planAgent(agent, pursuit);
    if (agent.turn === READY && agent.aim === 'flee') fleers.push(agent);
    if (agent.turn === RESTING && agent.drawnTo >= 0) agent.turn = READY;
    if (agent.route === NO_ROUTE) continue;
    // The fraction orders those who set out together.
    if (agent.setOutAt === NEVER) agent.setOutAt = now + chance(now, agent.id);
    routed.push(agent);
  }
  for (const agent of fleers) planFlight(agent);
  return routed.sort((a, b) => a.setOutAt - b.setOutAt);
}

/** Those with routes go first, as they may push. The rest go from either end by chance, so that age gains nothing. */
function move(routed: readonly Agent[], agents: readonly Agent[], now: number): void {
  const queue: Agent[] = [];
  for (const agent of routed) {
    if (agent.turn === READY) {
      sidestep(agent);
      resolve(agent, queue);
    }
    // Only one who is getting along is promised a cell, or those who push in vain would keep it empty for ever.
    if (agent.isMoving && agent.route.rejoinsAt === 0) agent.board.promised.add(agent.route.cells[0]);
  }
  const isReversed = chance(now, 0) < 0.5;
  for (let at = 0; at < agents.length; at++) {
    const agent = agents[isReversed ? agents.length - 1 - at : at];
    if (agent.turn === READY) resolve(agent, queue);
  }
}

/** Gives those who could not move their states, and returns them. */
function report(agents: readonly Agent[]): Agent[] {
  const blocked = agents.filter(({ turn }) => turn === BLOCKED);
  for (const agent of blocked) agent.stay(BLOCKED, stateWhenBlocked(agent));
  markArrivals(blocked);
  return blocked;
}

function stateWhenBlocked(agent: Agent): Agent['state'] {
  if (agent.way === undefined && agent.state !== 'moving') return agent.state;
  if (agent.aim !== 'flee' && agent.way !== agent.goal) return 'unreachable';
  return agent.bestSteps === 0 && agent.isContentAt(agent.cell) ? 'arrived' : 'waiting';
}
