// What a member notices by its `sight`, `needsSight` and `memory`.
import { footprint, someIn } from '../graph/bodies.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { lineOfSight } from '../sight/line-of-sight.js';
import { type Goal, roomOver } from './goal.js';
import { AT, type Goals } from './goals.js';
import type { Pursuer } from './pursuer.js';

interface Parts {
  /** The goal that is the one target on a cell of another. */
  partOf(goal: Goal, target: number): Goal;
}

/** What a member has seen, or else what it remembers. */
export function notice(
  goals: Goals,
  member: Pursuer,
  seen: Goal | undefined,
  elapsed: number,
): Goal | undefined {
  if (seen !== undefined) {
    member.memoryLeft = member.memory;
    const mayRemember = member.memory > 0 || member.isEngaged;
    member.lastSeen = mayRemember ? seen.cells[seen.nearestTo(member.cell, 0)] : -1;
    return seen;
  }
  if (member.memoryLeft === 0) return undefined;
  member.memoryLeft = Math.max(0, member.memoryLeft - elapsed);
  member.isRemembering = true;
  return goals.placed(member.graph, AT, [member.lastSeen]);
}

/** The part of a goal that a member notices. It leaves its orders only for one that it could arrive at. */
export function look(parts: Parts, member: Pursuer, whole: Goal, toEngage = false): Goal | undefined {
  const { cell, graph, needsSight, sightCost } = member;
  const range = rangeOf(graph, sightCost);
  // Most who noticed it last time do so again, and then the field says so at once.
  const isLikely = member.goal === whole && !needsSight && whole.cells.length > 0;
  if (!isLikely && whole.nearestBy(cell, range) < 0) return undefined;
  const isNear = (goal: Goal): boolean =>
    sightCost < Infinity ? goal.costFrom(cell, sightCost) < Infinity : !toEngage || goal.leadsFrom(cell);
  if (!needsSight && isNear(whole)) return whole;
  const isNoticed = (target: number): boolean => {
    if (needsSight && !sees(graph, cell, target)) return false;
    const one = parts.partOf(whole, target);
    if (needsSight && isNear(one)) return true;
    if (!member.closest || whole.kind.ruler.moves(cell, target) > sightCost || one.leadsFrom(cell))
      return false;
    return !toEngage || isWalledInRange(member, target, whole);
  };
  const target = whole.nearestBy(cell, needsSight ? range : sightCost, isNoticed);
  return target < 0 ? undefined : parts.partOf(whole, target);
}

/** Whether a target still stands where a member last saw one. The way there may be out of its sight. */
export function isStillThere(parts: Parts, member: Pursuer, whole: Goal): boolean {
  const { cell, lastSeen } = member;
  return (
    whole.cells.includes(lastSeen) &&
    (parts.partOf(whole, lastSeen).leadsFrom(cell) || isWalledInRange(member, lastSeen, whole))
  );
}

/** Whether a target is where a member could not stand, and the nearest that it can get is in range. */
function isWalledInRange(
  { cell, graph, stopAt, units, closest }: Pursuer,
  target: number,
  { kind }: Goal,
): boolean {
  return (
    closest &&
    roomOver(graph, target).length === 0 &&
    kind.ruler.moves(kind.closest.cellsNear(cell, target)[0], target) <= stopAt / units.cellSize
  );
}

/** Whether a line of sight joins a cell to any part of a body. */
export function sees(graph: MoverGraph, placement: number, cell: number): boolean {
  const { geometry, rules } = graph;
  return someIn(geometry, footprint(geometry, placement, rules.size), (at) => lineOfSight(graph, at, cell));
}

/** The most moves that a cost may cover. No path is cheaper than its moves on the cheapest ground, unless it takes a link. */
export function rangeOf(graph: MoverGraph, cost: number): number {
  return graph.terrain.links.size > 0 ? Infinity : cost / Math.min(1, graph.cheapest);
}
