import { regionsOf } from '../graph/regions.js';
import { type Agent, FIXED, HOME, READY } from './agent.js';

/** After an edit, this many routes that can still be walked are planned again in each step, in case of better. */
const REVIEWS_A_STEP = 8;
/** A route is planned again once its monster has been pushed off it once for every this many of its cells. */
const CELLS_A_STRAY = 16;
/** One that has got no further in this many steps lets the others go first. */
const STEPS_IN_THE_LEAD = 64;
/** A route that has grown by more than this many cells is a new journey, and not a setback. */
const LONG_WAY_ROUND = 64;

/** The monsters that are on their way to a cell. Each keeps a route, so none needs memory the size of the map. */
export class Walkers {
  /** The longest on its way comes first, and may push those after it. */
  readonly queue: Agent[] = [];
  private readonly demoted: Agent[] = [];
  private reviewer = 0;

  /** Call it for each walker, in each step. */
  enrol(agent: Agent): void {
    if (!agent.isQueued) this.queue.push(agent);
    agent.isQueued = true;
  }

  /** Puts the queue in order, and works out who in it wants to move. */
  plan(now: number): void {
    this.reorder();
    const { queue } = this;
    let reviews = REVIEWS_A_STEP;
    const first = this.reviewer;
    for (let count = 0; count < queue.length; count++) {
      const at = (first + count) % queue.length;
      const agent = queue[at];
      if (agent.turn !== READY) continue;
      const { route, moves } = agent;
      const isStale = route.version !== moves.edits.version;
      if (reviews > 0 && isStale && route.length > 0 && (!route.isDetour || agent.waited > 0)) {
        route.clear();
        reviews--;
        this.reviewer = at + 1;
      }
      planWalk(agent, now);
    }
  }

  private reorder(): void {
    const { queue, demoted } = this;
    let kept = 0;
    let behind = 0;
    for (const agent of queue) {
      const tired = agent.stalled % STEPS_IN_THE_LEAD === STEPS_IN_THE_LEAD - 1;
      if (agent.id === 0 || agent.aim !== 'walk') agent.isQueued = false;
      else if (agent.cell === agent.destination || tired) demoted[behind++] = agent;
      else queue[kept++] = agent;
    }
    for (let at = 0; at < behind; at++) queue[kept++] = demoted[at];
    if (kept < queue.length) queue.length = demoted.length = kept;
  }
}

function planWalk(agent: Agent, now: number): void {
  const { moves, cell } = agent;
  const route = agent.ownRoute();
  if (cell === agent.destination) {
    route.clear();
    if (agent.stalled > 0 && now % 4 === 0) agent.stalled--;
    return agent.stay(HOME, 'arrived');
  }
  const isBroken = route.version !== moves.edits.version && !mayStillArrive(agent);
  const hasStrayed = route.strays * CELLS_A_STRAY > route.length && !route.isDetour;
  if ((route.length === 0 || isBroken || hasStrayed) && !findRoute(agent))
    return agent.stay(FIXED, 'unreachable');
  const isNews = route.length < agent.closest || route.length > agent.closest + LONG_WAY_ROUND;
  if (isNews) {
    agent.closest = route.length;
    agent.stalled = 0;
  } else if (!isGoingRound(agent, now)) agent.stalled++;
}

/** Whether it is on a detour, and getting along. */
export function isGoingRound({ route, waited, pushedAt }: Agent, now: number): boolean {
  return route.isDetour && waited === 0 && pushedAt < now - 1;
}

/** A quick look at a route from before an edit. */
function mayStillArrive(agent: Agent): boolean {
  const { moves, cell, route } = agent;
  return route.length > 0 && moves.costBetween(cell, route.next) < Infinity && !isCutOff(agent, route.next);
}

/** Whether the regions prove that there is no way from an open cell to the agent's destination. */
function isCutOff({ moves, quarry, destination }: Agent, cell: number): boolean {
  if (!moves.isOpen(destination)) return true;
  const regions = regionsOf(quarry.finder.graph.sync().terrain).update();
  return regions.regionOf(cell) !== regions.regionOf(destination);
}

function findRoute(agent: Agent): boolean {
  const { moves, cell, cutOffIn } = agent;
  const route = agent.ownRoute();
  const { geometry, edits } = moves;
  if (cutOffIn === edits.version) return false;
  // Few edits open a way, and a search makes garbage even when it fails at once.
  if (cutOffIn >= 0 && moves.isOpen(cell) && isCutOff(agent, cell)) return false;
  const { path } = agent.quarry.finder.findPath(geometry.cellAt(cell), geometry.cellAt(agent.destination));
  route.follow(path ?? [], moves);
  agent.cutOffIn = path === null ? edits.version : -1;
  return path !== null;
}
