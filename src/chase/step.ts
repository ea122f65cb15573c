import type { Pursuit } from '../pursuit/pursuit.js';
import { type Agent, READY, RESTING } from './agent.js';
import { Detours } from './detours.js';
import { List } from './list.js';
import { Planning } from './planning.js';
import { NO_ROUTE } from './route.js';
import type { Stage } from './stage.js';
import { Traffic } from './traffic.js';
import { Walkers } from './walkers.js';

/** So many agents do not stay in the processor's cache, and are fetched a batch at a time. */
const HORDE = 1000;
const BATCH = 32;

/** One step of a chase, phase by phase. */
export class Step {
  /** Keeps the compiler from dropping the reads of `preload`. */
  preloaded = false;
  private readonly stage: Stage;
  private readonly pursuit: Pursuit<Agent>;
  private readonly planning: Planning;
  private readonly traffic: Traffic;
  private readonly detours: Detours;
  private readonly walkers: Walkers;
  /** In this step: those who have routes, those who have only detours, and those who need a turn. */
  private routed: Agent[] = [];
  private detouring: Agent[] = [];
  private readonly ready = new List<Agent>();

  constructor(stage: Stage, pursuit: Pursuit<Agent>) {
    this.stage = stage;
    this.pursuit = pursuit;
    this.planning = new Planning(stage, pursuit);
    this.traffic = new Traffic(stage);
    this.detours = new Detours(stage);
    this.walkers = new Walkers(stage, this.traffic, this.detours);
  }

  run(targets: readonly number[]): void {
    const { stage, pursuit, traffic, ready } = this;
    const agents = pursuit.roster.members;
    stage.now++;
    stage.setTargets(targets);
    this.routed = [];
    this.detouring = [];
    pursuit.choose(targets, 1, this.wake);
    this.planning.routing.review(this.routed);
    const walkers = this.plan(agents);
    traffic.blocked.length = 0;
    this.walkers.move(walkers);
    for (let at = 0; at < ready.length; at++) {
      if (at % BATCH === 0) this.preload(ready.items, at, ready.length);
      if (ready.items[at].turn === READY) traffic.resolve(ready.items[at]);
    }
    this.detours.finder.claimFor(this.detouring);
    this.detours.relieve(traffic.blocked, agents.length);
  }

  /** Forgets an agent's last step, and goes on with any move under way. */
  private readonly wake = (agent: Agent): void => {
    const { route } = agent;
    agent.turn = READY;
    agent.bolt = -1;
    agent.way = agent.prey = undefined;
    if (agent.progress < 1) this.stage.boardOf(agent).proceed(agent);
    if (route.rejoinsAt === 0) this.detouring.push(agent);
    else if (route !== NO_ROUTE) this.routed.push(agent);
  };

  /** Finds out what each agent wants. It lists those who need a turn in `ready`, but returns the walkers. */
  private plan(agents: readonly Agent[]): Agent[] {
    const { planning, ready } = this;
    const walkers: Agent[] = [];
    const fleers: Agent[] = [];
    ready.length = 0;
    for (let at = 0; at < agents.length; at++) {
      const agent = agents[at];
      if (at % BATCH === 0) this.preload(agents, at, agents.length);
      if (agent.aim === 'walk') walkers.push(agent);
      if (agent.turn !== READY) continue;
      planning.plan(agent);
      if (agent.turn !== READY) continue;
      if (agent.aim === 'flee') fleers.push(agent);
      else if (this.pauses(agent) || this.traffic.hurry(agent)) continue;
      if (agent.aim !== 'walk') ready.push(agent);
    }
    for (const agent of fleers) {
      planning.planFlight(agent);
      if (agent.turn === READY) this.pauses(agent);
    }
    return walkers;
  }

  /** Reads what a batch of a horde is about to need. Here the cache misses overlap, and in their turns they would not. */
  private preload(agents: readonly Agent[], start: number, end: number): void {
    const { goal, graph } = agents[start];
    if (end < HORDE || goal?.far === undefined) return;
    const { width, cellCount } = graph.geometry;
    const { words } = this.stage.boardOf(agents[start]);
    const {
      plainSteps,
      costs: { levels },
    } = graph.terrain;
    const { costs } = goal.far;
    let sum = 0;
    for (let at = Math.min(start + BATCH, end) - 1; at >= start; at--) {
      const { cell } = agents[at];
      if (cell < width || cell + width >= cellCount) continue;
      sum += costs[cell - width] + costs[cell] + costs[cell + width];
      sum += words[cell - width] | words[cell] | words[cell + width] | plainSteps[cell] | levels[cell];
    }
    this.preloaded = sum > 0;
  }

  /** Whether an agent that has made way is to keep out of it a little longer. */
  private pauses(agent: Agent): boolean {
    if (agent.pausedUntil >= this.stage.now) agent.stay(RESTING, 'waiting');
    return agent.turn === RESTING;
  }
}
