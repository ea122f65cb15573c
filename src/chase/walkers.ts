import { flood } from '../graph/flood.js';
import { type Agent, BUSY, FIXED, GATHERED, NEVER, READY, RESTING } from './agent.js';
import type { Detours } from './detours.js';
import { searchJointly } from './joint-search.js';
import type { Script, Stage } from './stage.js';
import { STEPS_OF_PUSHING, type Traffic } from './traffic.js';

// These three count the steps in which a walker has got no further.
/** It is in a deadlock, and is looked at again as often. */
const DEADLOCK = 16;
/** It lets the others go first. A route that has grown by as many cells is a new journey, and not a setback. */
const STEPS_IN_THE_LEAD = 64;
/** In a crowd it waits this long for a joint search, because pushing mostly does better than a plan for a few. */
const DEADLOCK_IN_A_CROWD = 128;
/** So many take part in a joint search, and they are drawn from so many cells round the first. */
const MOST_MEMBERS = 4;
const NEIGHBOURHOOD = 48;
/** The moves that joint searches may try in a step on average, and how many more in the slowest. */
const ALLOWANCE = 512;
const MOST_DEBT = 5000;
/** A script that is held up for this many steps is dropped. */
const LONGEST_HITCH = 3;

/**
 * Moves the monsters that have destinations of their own. The longest on its way goes first, and may push the others.
 * Those whom pushing cannot free are searched for together, and then act out the answer.
 */
export class Walkers {
  private readonly stage: Stage;
  private readonly traffic: Traffic;
  private readonly detours: Detours;

  constructor(stage: Stage, traffic: Traffic, detours: Detours) {
    this.stage = stage;
    this.traffic = traffic;
    this.detours = detours;
  }

  move(walkers: Agent[]): void {
    const { stage } = this;
    for (const agent of walkers) noteProgress(agent, stage.now);
    walkers.sort((a, b) => a.setOutAt - b.setOutAt);
    stage.scripts = stage.scripts.filter((script) => this.act(script));
    stage.ledger.jointCredit = Math.min(stage.ledger.jointCredit, 0) + ALLOWANCE;
    for (const agent of walkers)
      if (stage.ledger.jointCredit > 0 && this.isDeadlocked(agent)) this.free(agent);
    for (const agent of walkers) {
      if (agent.turn !== READY) continue;
      this.detours.sidestep(agent);
      this.traffic.resolve(agent);
    }
  }

  private isDeadlocked(agent: Agent): boolean {
    const { now } = this.stage;
    if (agent.stalled < DEADLOCK || now - agent.jointAt < DEADLOCK || agent.turn !== READY) return false;
    return now - Math.max(agent.blockedAt, agent.pushedAt) < DEADLOCK / 2 && !isGoingRound(agent, now);
  }

  private free(agent: Agent): void {
    const { stage } = this;
    const near = this.mayJoin(agent) ? this.walkersNear(agent) : [];
    agent.jointAt = stage.now;
    stage.ledger.jointCredit -= MOST_MEMBERS * NEIGHBOURHOOD;
    const isCrowd = near.length > MOST_MEMBERS && near.every(({ size }) => size === 1);
    if (near.length < 2 || (isCrowd && agent.stalled < DEADLOCK_IN_A_CROWD)) return;
    for (let count = 2; count <= Math.min(near.length, MOST_MEMBERS); count++) {
      const members = near.slice(0, count);
      const { strides, work, isHopeless } = searchJointly(
        stage.boardOf(agent),
        members,
        stage.ledger.jointCredit + MOST_DEBT,
      );
      stage.ledger.jointCredit -= work;
      if (isHopeless)
        for (const member of members) member.stalled = Math.max(member.stalled, STEPS_OF_PUSHING);
      if (strides.length > 0) {
        const script = { members, strides, hitches: 0 };
        for (const member of members) member.jointAt = stage.now - 1;
        if (this.act(script)) stage.scripts.push(script);
      }
      // More members make a larger search, so one that was too large already is the last.
      if (isHopeless || strides.length > 0 || stage.ledger.jointCredit <= -MOST_DEBT) return;
    }
  }

  /** The agent, and then the others that are free to take part, nearest first and with one to a destination. */
  private walkersNear(agent: Agent): Agent[] {
    const { graph } = agent;
    const board = this.stage.boardOf(agent);
    const near = new Map([[agent.destination, agent]]);
    const { moves } = flood(
      [agent.cell],
      (cell, out) => graph.successors(cell, out),
      (_, seen) => seen.size > NEIGHBOURHOOD,
    );
    for (const cell of moves.keys()) {
      const other = board.holderOf(agent, cell);
      if (other !== undefined && !near.has(other.destination) && this.mayJoin(other))
        near.set(other.destination, other);
    }
    return [...near.values()];
  }

  /** Whether it is a walker in no script, whose destination is free or held by someone who may leave. */
  private mayJoin(agent: Agent): boolean {
    const { destination, graph } = agent;
    const board = this.stage.boardOf(agent);
    if (agent.aim !== 'walk' || agent.state === 'unreachable' || !graph.isOpen(destination)) return false;
    if (this.stage.scripts.some(({ members }) => members.includes(agent))) return false;
    const isForGood = (other: Agent): boolean => other.turn === FIXED || other.destination === destination;
    return !board.bars(agent, destination) && board.holderOf(agent, destination, isForGood) === undefined;
  }

  /** Makes as many of a script's moves as can be made in this step, and says whether it goes on. */
  private act(script: Script): boolean {
    const { members, strides } = script;
    const { now } = this.stage;
    if (members.some(({ isPresent, jointAt }) => !isPresent || jointAt !== now - 1)) return false;
    while (strides.length > 0 && strides.at(-1)!.agent.turn > BUSY) {
      const { agent, from, to } = strides.at(-1)!;
      if (agent.cell !== from || !this.traffic.lead(agent, to)) {
        if (members.every(({ turn }) => turn > BUSY)) script.hitches++;
        break;
      }
      strides.pop();
      script.hitches = 0;
    }
    const goesOn = strides.length > 0 && script.hitches < LONGEST_HITCH;
    for (const member of members) {
      member.jointAt = now;
      if (goesOn && member.turn === READY) member.stay(FIXED, 'waiting');
      else if (goesOn && member.turn === RESTING) member.turn = FIXED;
    }
    return goesOn;
  }
}

function noteProgress(agent: Agent, now: number): void {
  const { length } = agent.route.cells;
  const isHome = agent.cell === agent.destination;
  const isInGroup = agent.goal!.pursuerCount > 1;
  if (isInGroup && agent.state === 'arrived') agent.shortest = GATHERED;
  else if (!isInGroup && agent.shortest === GATHERED) agent.shortest = 0;
  // One that is pushed out of its home again and again must not count as getting along, so it forgets slowly.
  if (isHome && agent.stalled > 0 && now % 4 === 0) agent.stalled--;
  if (agent.turn === READY && length > 0 && agent.route.rejoinsAt > 0) {
    if (agent.shortest === 0 || length < agent.shortest || length > agent.shortest + STEPS_IN_THE_LEAD)
      [agent.shortest, agent.stalled] = [length, 0];
    else if (!isGoingRound(agent, now)) agent.stalled++;
  }
  const isTired = agent.stalled % STEPS_IN_THE_LEAD === STEPS_IN_THE_LEAD - 1;
  if (isHome || isTired || agent.setOutAt === NEVER) agent.setOutAt = now;
}

/** Whether it is on a detour, and getting along. */
function isGoingRound({ route, waited, pushedAt }: Agent, now: number): boolean {
  return route.isDetour && waited === 0 && pushedAt < now - 1;
}
