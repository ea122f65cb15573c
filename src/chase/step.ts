import type { Pursuit } from '../pursuit/pursuit.js';
import { type Agent, READY, RESTING } from './agent.js';
import { Detours } from './detours.js';
import { List } from './list.js';
import { Planning } from './planning.js';
import { NO_ROUTE } from './route.js';
import type { Stage } from './stage.js';
import { Traffic } from './traffic.js';
import { Walkers } from './walkers.js';

/** One step of a chase, phase by phase. */
export class Step {
  private readonly stage: Stage;
  private readonly pursuit: Pursuit<Agent>;
  private readonly planning: Planning;
  private readonly traffic: Traffic;
  private readonly detours: Detours;
  private readonly walkers: Walkers;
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
    pursuit.choose(targets, 1);
    const routed = this.finishMoves(agents);
    this.planning.routing.review(routed);
    const walkers = this.plan(agents);
    traffic.blocked.length = 0;
    this.walkers.move(walkers);
    for (let at = 0; at < ready.length; at++)
      if (ready.items[at].turn === READY) traffic.resolve(ready.items[at]);
    this.detours.relieve(traffic.blocked, agents.length);
  }

  /** Goes on with the moves under way, and forgets the last step. It returns those who have routes. */
  private finishMoves(agents: readonly Agent[]): Agent[] {
    const { claims } = this.detours.finder;
    const routed: Agent[] = [];
    if (claims.size > 0) claims.clear();
    for (const agent of agents) {
      const { route } = agent;
      agent.turn = READY;
      agent.bolt = -1;
      agent.way = agent.prey = undefined;
      if (agent.progress < 1) this.stage.boardOf(agent).proceed(agent);
      if (route === NO_ROUTE) continue;
      if (route.rejoinsAt === 0) claims.add(route.cells[0]);
      else routed.push(agent);
    }
    return routed;
  }

  /** Finds out what each agent wants. It lists those who need a turn in `ready`, but returns the walkers. */
  private plan(agents: readonly Agent[]): Agent[] {
    const { planning, ready } = this;
    const walkers: Agent[] = [];
    const fleers: Agent[] = [];
    ready.length = 0;
    for (const agent of agents) {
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

  /** Whether an agent that has made way is to keep out of it a little longer. */
  private pauses(agent: Agent): boolean {
    if (agent.pausedUntil >= this.stage.now) agent.stay(RESTING, 'waiting');
    return agent.turn === RESTING;
  }
}
