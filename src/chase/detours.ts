import { type Agent, BLOCKED, FIXED, RESTING } from './agent.js';
import { DetourSearch } from './detour-search.js';
import type { List } from './list.js';
import { fieldOf } from './moves.js';
import type { Stage } from './stage.js';

/** The cells that a search may look at: to get round a neighbour, for each step of waiting, and at most. */
const SHORT = 48;
const LONG = 1024;
const LONGEST = 16_384;
/** What short searches, and long ones, may each look at in a step: so much, and so much more for each monster. */
const ALLOWANCE = { base: 96, each: 1 / 32 };
/** A search is charged this many times less if its targets stand still, and again if it is a long one that succeeds. */
const DISCOUNT = 8;
/** So many are considered for a search in each step. */
const MOST_SEEKERS = 32;
/**
 * How often something that gains nothing is put up with: sidesteps before a walker pushes, steps before a search is
 * tried again, and detours before each doubles the wait for the next. So every crowd comes to rest.
 */
const PATIENCE = 8;

/** Decides who looks for a way round a jam, and takes it where that is quicker than waiting. */
export class Detours {
  readonly finder: DetourSearch;
  private readonly stage: Stage;

  constructor(stage: Stage) {
    this.stage = stage;
    this.finder = new DetourSearch(stage);
  }

  /** Sends a walker round one who is not going to move, if there is a short way, rather than push or wait. */
  sidestep(agent: Agent): void {
    const board = this.stage.boardOf(agent);
    const { next } = agent.route;
    if (next < 0 || agent.waited > 0 || agent.stalled > PATIENCE) return;
    const other = board.holderOf(agent, next);
    const isInTheWay =
      other === undefined ? board.bars(agent, next) : other.turn === FIXED || other.turn === RESTING;
    if (isInTheWay && other?.destination !== agent.destination && this.finder.run(agent, SHORT, Infinity))
      this.finder.take();
  }

  /** Takes the blocked in turn, so that the cost of looking follows the size of the crowd and not of the jam. */
  relieve(blocked: List<Agent>, crowd: number): void {
    const { ledger } = this.stage;
    const allowance = ALLOWANCE.base + Math.floor(ALLOWANCE.each * crowd);
    ledger.shortCredit = Math.min(ledger.shortCredit, 0) + allowance;
    ledger.longCredit = Math.min(ledger.longCredit, 0) + allowance;
    const seekers: { agent: Agent; cost: number }[] = [];
    for (let seen = 0; seen < Math.min(blocked.length, allowance) && seekers.length < MOST_SEEKERS; seen++) {
      const agent = blocked.items[(ledger.seeker = (ledger.seeker + 1) % blocked.length)];
      if (!this.isDue(agent) || !this.finder.canStart(agent)) continue;
      seekers.push({ agent, cost: agent.route.cells.length || (fieldOf(agent)?.costs[agent.cell] ?? 0) });
    }
    // The farthest have most to gain, and where they fail the nearer would too.
    for (const { agent } of seekers.sort((a, b) => b.cost - a.cost)) {
      const isLong = ledger.longCredit > 0 && agent.waited > 1;
      if ((isLong || ledger.shortCredit > 0) && this.isDue(agent))
        ledger[isLong ? 'longCredit' : 'shortCredit'] -= this.seek(agent, isLong);
    }
  }

  private isDue(agent: Agent): boolean {
    const { waited, route } = agent;
    if (agent.turn !== BLOCKED || agent.way === undefined || waited < agent.searchAt) return false;
    const excess = agent.setbacksAt(this.stage.now) - PATIENCE;
    if (route.rejoinsAt === 0 || (excess > 0 && waited < 2 ** excess)) return false;
    const other = route.next < 0 ? undefined : this.stage.boardOf(agent).holderOf(agent, route.next);
    if (other === undefined || other.speed < agent.speed) return true;
    // If the one in its way has just found a way round, they would both step aside and meet again.
    return waited > 1 && (other.turn !== BLOCKED || other.waited > 0);
  }

  /** Looks for one agent's detour, and returns the charge. */
  private seek(agent: Agent, isLong: boolean): number {
    const { finder } = this;
    const { waited, delay } = agent;
    const isFound =
      finder.overtake(agent, SHORT) ||
      finder.run(agent, isLong ? Math.min(LONG * waited, LONGEST) : SHORT, delay);
    const { expanded } = finder.search;
    // The dearer a failure was, the longer until it is tried again.
    const respite = isLong ? Math.min(waited, PATIENCE + Math.floor(expanded / SHORT)) : 1;
    if (isFound) finder.take();
    else agent.searchAt = waited + respite;
    const discount = (isFound && isLong ? DISCOUNT : 1) * (agent.way!.stillFor > 1 ? DISCOUNT : 1);
    return Math.ceil((SHORT / 4 + expanded) / discount);
  }
}
