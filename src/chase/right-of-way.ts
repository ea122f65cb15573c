// Who makes way for whom. Strangers do so for each other. Mates stand in one order, so that they never wait for each
// other in a circle: the one in front may push all the rest, whatever their size.
import { chance } from '../pursuit/chance.js';
import { type Agent, RESTING } from './agent.js';
import { isRunningAway } from './moves.js';
import { distanceOf, hasGivenUp } from './patience.js';

/** Whether a holder makes way for an agent, or for one whom that pushes. Either comes `from` a cell. */
export function givesWay(holder: Agent, agent: Agent, from: number): boolean {
  const { cell, graph } = holder;
  if (holder.turn < RESTING || hasGivenUp(agent)) return false;
  if (isRunningAway(agent)) return holder.state === 'idle';
  if (agent.way !== agent.goal || agent.isGathering) return false;
  // Only one of two can have a place, so the first to get there keeps it.
  if (holder.isAtDestination)
    return agent.aim !== 'walk' || holder.overlap(cell, agent, agent.destination) === 0;
  const isInRange = holder.isContentAt(cell);
  // A front line holds against another team.
  if (!agent.isMateOf(holder)) {
    const isFighting = holder.aim === 'chase' && (isInRange || holder.state === 'arrived');
    return !isFighting || (holder.team ?? agent.team) === (agent.team ?? holder.team);
  }
  if (holder.isGathering) return false;
  if (agent.aim === 'chase' && holder.stopAt !== agent.stopAt) return holder.stopAt > agent.stopAt;
  // One in range moves up to let others through a passage, but not just to give them its place.
  if (isInRange) return agent.isContentAt(from) || graph.stepsFrom(cell) !== graph.rules.directions;
  return (distanceOf(holder) - distanceOf(agent) || chance(0, holder.id) - chance(0, agent.id)) > 0;
}

/** Whether a holder may be pushed to a cell for an agent's sake, without having to come straight back. */
export function mayGoTo(holder: Agent, cell: number, agent: Agent): boolean {
  if (isRunningAway(agent)) return agent.way!.costFrom(cell) > agent.way!.costFrom(holder.cell);
  const keepsRange =
    agent.isMateOf(holder) && holder.stopAt <= agent.stopAt && holder.isContentAt(holder.cell);
  return !keepsRange || holder.isContentAt(cell);
}
