import type { Pursuit } from '../pursuit/pursuit.js';
import { type Agent, READY, RESTING } from './agent.js';
import { Detours } from './detours.js';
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

  constructor(stage: Stage, pursuit: Pursuit<Agent>) {
    this.stage = stage;
    this.pursuit = pursuit;
    this.planning = new Planning(stage, pursuit);
    this.traffic = new Traffic(stage);
    this.detours = new Detours(stage);
    this.walkers = new Walkers(stage, this.traffic, this.detours);
  }

  run(targets: readonly number[]): void {
    const { stage, pursuit, traffic } = this;
    const agents = pursuit.roster.members;
    stage.now++;
    stage.setTargets(targets);
    pursuit.choose(targets, 1);
    const routed = this.finishMoves(agents);
    this.planning.routing.review(routed);
    const { walkers, others } = this.plan(agents);
    traffic.blocked = [];
    this.walkers.move(walkers);
    for (const agent of others) if (agent.turn === READY) traffic.resolve(agent);
    this.detours.relieve(traffic.blocked, agents.length);
  }

  /** Goes on with the moves under way, and forgets the last step. It returns those who have routes. */
  private finishMoves(agents: readonly Agent[]): Agent[] {
    const { claims } = this.detours;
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

  /** Finds out what each agent wants, and lists those who may need a turn. */
  private plan(agents: readonly Agent[]): { walkers: Agent[]; others: Agent[] } {
    const { planning, traffic } = this;
    const [walkers, others]: Agent[][] = [[], []];
    const { now } = this.stage;
    for (const agent of agents) {
      if (agent.aim === 'walk') walkers.push(agent);
      if (agent.turn !== READY) continue;
      planning.plan(agent);
      if (agent.turn === READY && agent.aim === 'chase' && agent.pausedUntil < now) traffic.hurry(agent);
      if (agent.turn === READY && agent.aim !== 'walk') others.push(agent);
    }
    for (const agent of others) if (agent.aim === 'flee') planning.planFlight(agent);
    for (const list of [walkers, others])
      for (const agent of list)
        if (agent.turn === READY && agent.pausedUntil >= now) agent.stay(RESTING, 'waiting');
    return { walkers, others };
  }
}
