import { chance } from '../pursuit/chance.js';
import type { DistanceField } from '../field/distance-field.js';
import type { AStar } from '../search/a-star.js';
import { type Agent, ROUNDING } from './agent.js';
import { touchesGroup } from './groups.js';
import { fieldOf } from './moves.js';
import { ROUND } from './patience.js';
import { givesWay } from './right-of-way.js';
import { Route } from './route.js';
import { descend } from './routing.js';

/** A monster that was blocked within this many moves is part of a jam, even while it shuffles forward. */
export const JAM_MEMORY = 3;
/** Asking another to make way is as bad as a way round that is this many steps longer. */
const COST_OF_PUSHING = 6;
/** The heuristic counts this many times over, which keeps a search to the edge of the crowd. */
const HEURISTIC_WEIGHT = 4;
/** To overtake loses about so many moves, and is worth it only behind one who has less than this share of the speed. */
const OVERTAKING = { moves: 3, share: 0.8 };

/**
 * A* past those who stand still or are slower, to a free cell that is lower on a field or further along a route. It
 * looks at up to `limit` cells for a detour that loses no more than `delay` steps.
 */
export function findDetour(agent: Agent, limit: number, delay: number): { route?: Route; expanded: number } {
  const { graph, cell, route, board } = agent;
  const { kind } = agent.way!;
  const laneLength = overtakingLength(agent);
  const cells =
    route.next < 0 && laneLength > 0 ? descend(agent, agent.way!, laneLength, fieldOf(agent)) : route.cells;
  // The cell where one who overtakes pulls in, and then the cells of its own way that it keeps off.
  const lane = cells.slice(Math.max(0, cells.length - laneLength));
  const field = cells.length === 0 ? fieldOf(agent) : undefined;
  const mostWaste = (laneLength > 0 ? OVERTAKING.moves : delay) * Math.min(agent.speed, graph.costAt(cell));

  const costsAhead = new Map<number, number>();
  for (let at = cells.length - 1, cost = 0; at >= 0 && costsAhead.size < limit && cost < Infinity; at--)
    costsAhead.set(cells[at], (cost += graph.costBetween(cells[at + 1] ?? cell, cells[at])));
  const gainAt = (to: number): number => (field ? field.costs[cell] - field.costs[to] : costsAhead.get(to)!);
  const isWorth = (to: number, cost: number): boolean => cost - gainAt(to) <= mostWaste * (1 + ROUNDING);

  const expand = (search: AStar): void => {
    const { edges } = board;
    for (let edge = graph.successors(search.current, edges) - 1; edge >= 0; edge--) {
      const to = edges.nodes[edge];
      const cost = search.g + edges.costs[edge] + tollOf(agent, field, search.current, to);
      if (cost === Infinity || lane.includes(to, 1)) continue;
      if (!field || (field.mayHold(to) && field.reach(to, Infinity) && isWorth(to, cost)))
        search.relax(to, cost, 0);
    }
  };
  const estimate = (to: number): number =>
    HEURISTIC_WEIGHT * (field ? -gainAt(to) : lane.length && graph.cheapest * kind.ruler.moves(to, lane[0]));
  const reached = (to: number): boolean => {
    if (!field) return to !== cell && to !== route.next && costsAhead.has(to) && board.isFree(agent, to);
    if (gainAt(to) <= field.costs[to] * ROUNDING || board.promised.has(to)) return false;
    if (agent.isGathering && !touchesGroup(agent, to)) return false;
    // One that is idle has no reason to come back for its place by the target.
    return board.holdersOf(agent, to).every(({ state }) => state === 'idle' && agent.isContentAt(to));
  };
  const search = kind.search(cell, expand, reached, { estimate });
  const outcome = search.advance(field || cells.length > 1 ? limit : 0);
  const { current, g, expanded } = search;
  if (outcome !== 'found' || !isWorth(current, g)) return { expanded };

  const detour = search.pathTo(current).slice(1).reverse();
  board.promised.add(current);
  const kept = route.cells.slice(0, route.cells.lastIndexOf(current));
  // One that rejoins at the very end is still a whole route.
  const rejoinsAt = route.next < 0 ? 0 : Math.max(1, Math.min(route.rejoinsAt, kept.length));
  return { route: new Route(kept.concat(detour), rejoinsAt), expanded };
}

/** How many cells it takes an agent to pass one who goes the same way more slowly: 0 if there is no call to. */
function overtakingLength(agent: Agent): number {
  const { blocker } = agent;
  if (agent.waited === 0 || agent.aim === 'flee' || !blocker?.holdsUp(agent) || wasBlocked(blocker)) return 0;
  // A setback while it waits means that it keeps pushing the other, who is going nowhere.
  if (agent.setbackAt > agent.board.now - agent.waited) return 0;
  const share = blocker.rateOf(blocker.duration) / agent.rateOf(blocker.duration);
  return share < OVERTAKING.share ? Math.ceil((OVERTAKING.moves * (1 + share)) / (1 - share)) : 0;
}

/** What those in the way add to the cost of a move: `Infinity` if it cannot be made. */
export function tollOf(agent: Agent, field: DistanceField | undefined, from: number, to: number): number {
  const { board } = agent;
  if (board.isFree(agent, to)) return 0;
  if (board.bars(agent, to)) return Infinity;
  // One with a route pushes along it without being told to, so it plans other pushes only once that has failed.
  const needsPush = field || (agent.waited >= ROUND && to !== agent.route.next);
  // A push that was planned may fail again and again, so after some setbacks every other search plans none.
  const mayPush = needsPush && (agent.setbacks < ROUND || chance(board.now, agent.id) < 0.5);
  let toll = 0;
  for (const other of board.holdersOf(agent, to)) {
    if (other.isMoving && !other.holdsUp(agent) && (!wasBlocked(other) || other.route.isDetour)) continue;
    // A small one pushes only mates that it is up against, or the whole edge of a crowd would take turns to walk to
    // one that cannot move.
    const isInItsWay =
      field?.knows(to) && field.costs[to] < field.costs[agent.cell] && (agent.size > 1 || board.at(from));
    if (!mayPush || (agent.isMateOf(other) && !isInItsWay) || !givesWay(other, agent, from)) return Infinity;
    toll = COST_OF_PUSHING * agent.graph.cheapest;
  }
  return toll;
}

function wasBlocked({ blockedAt, graph, speed, board }: Agent): boolean {
  return board.now - blockedAt <= JAM_MEMORY * Math.max(1, graph.cheapest / speed);
}
