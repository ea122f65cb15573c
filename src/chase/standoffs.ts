import { Exits } from '../moves/exits.js';
import { type Agent, FIXED, HOME, READY, STEPS_OF_PUSHING } from './agent.js';
import { BARRED, type Board, FREE } from './board.js';
import type { Traffic } from './traffic.js';
import { type Stride, Untangling } from './untangle.js';
import { isGoingRound } from './walkers.js';

/** A walker that has got no further in this many steps is in a standoff, and is looked at again as often. */
const STEPS_TO_A_STANDOFF = 16;
/** It must have been blocked or pushed within this many steps. */
const RECENT = 8;
/** In a crowd it waits this long, because pushing mostly does better than a plan for a few. */
const STEPS_IN_A_CROWD = 128;
const MOST_MEMBERS = 4;
/** Members are drawn from this many cells round the first. */
const NEIGHBOURHOOD = 48;
/** The positions that searches may look at in a step, on average. */
const ALLOWANCE = 128;
/** A script that is held up for this many steps is dropped. */
const LONGEST_HITCH = 3;

interface Script {
  readonly members: readonly Agent[];
  /** Last first. */
  readonly strides: Stride[];
  hitches: number;
}

/**
 * Frees walkers that pushing and backing out cannot: big bodies, unlike movers and tight puzzles. A few at a time
 * are searched for together, and then act out the answer. If there is none, they stop pushing and wait.
 */
export class Standoffs {
  private readonly board: Board;
  private readonly traffic: Traffic;
  private readonly exits = new Exits();
  private scripts: Script[] = [];
  private credit = 0;

  constructor(board: Board, traffic: Traffic) {
    this.board = board;
    this.traffic = traffic;
  }

  /** Call it before any other walker moves. */
  play(walkers: readonly Agent[]): void {
    const { board } = this;
    if (this.scripts.length > 0) this.scripts = this.scripts.filter((script) => this.advance(script));
    this.credit = Math.min(this.credit, 0) + ALLOWANCE;
    for (let at = 0; at < walkers.length && this.credit > 0; at++) {
      const agent = walkers[at];
      const isDue =
        agent.stalled >= STEPS_TO_A_STANDOFF && board.now - agent.untangledAt >= STEPS_TO_A_STANDOFF;
      if (!isDue || agent.turn !== READY || agent.untangledIn === board.version) continue;
      const isRecent = board.now - Math.max(agent.blockedAt, agent.pushedAt) < RECENT;
      if (isRecent && !isGoingRound(agent, board.now)) this.untangle(agent);
    }
  }

  private untangle(agent: Agent): void {
    const { board } = this;
    const near = this.mayArrive(agent) ? this.walkersNear(agent) : [];
    agent.untangledAt = board.now;
    agent.untangledIn = board.version;
    this.credit -= NEIGHBOURHOOD;
    const isCrowd = near.length > MOST_MEMBERS && near.every(({ size }) => size === 1);
    if (isCrowd && agent.stalled < STEPS_IN_A_CROWD) return;
    for (let count = 2; count <= Math.min(near.length, MOST_MEMBERS); count++) {
      const members = near.slice(0, count);
      const { strides, positions, isHopeless } = new Untangling(board, members);
      this.credit -= positions.length;
      if (isHopeless) {
        for (const member of members) member.stalled = Math.max(member.stalled, STEPS_OF_PUSHING);
        return;
      }
      if (strides.length === 0) continue;
      const script = { members, strides, hitches: 0 };
      for (const member of members) member.isScripted = true;
      if (this.advance(script)) this.scripts.push(script);
      return;
    }
  }

  /** The agent, and then the others that are free to take part, nearest first and with one to a destination. */
  private walkersNear(agent: Agent): Agent[] {
    const { board, exits } = this;
    const near = new Map([[agent.destination, agent]]);
    const cells = new Set([agent.cell]);
    for (const cell of cells) {
      const other = board.overlapped(agent, cell);
      if (
        other?.aim === 'walk' &&
        !other.isScripted &&
        other.turn !== FIXED &&
        !near.has(other.destination)
      ) {
        if (this.mayArrive(other)) near.set(other.destination, other);
      }
      if (cells.size > NEIGHBOURHOOD) continue;
      for (let exit = exits.list(agent.moves, cell) - 1; exit >= 0; exit--) cells.add(exits.cells[exit]);
    }
    return [...near.values()];
  }

  /** Whether its destination is free, or held by someone who may leave. */
  private mayArrive(agent: Agent): boolean {
    const obstacle = this.board.obstacle(agent, agent.destination);
    if (obstacle === FREE || obstacle === BARRED) return obstacle === FREE;
    const holder = this.board.agents[obstacle]!;
    return !holder.isFixture && holder.destination !== agent.destination;
  }

  /** Makes as many of a script's moves as can be made in this step, and says whether it goes on. */
  private advance(script: Script): boolean {
    const { members, strides } = script;
    const isWhole = members.every(({ id, isScripted, turn }) => id !== 0 && isScripted && turn !== FIXED);
    while (isWhole && strides.length > 0) {
      const { agent, from, to } = strides[strides.length - 1];
      if (agent.turn !== READY && agent.turn !== HOME) break;
      if (agent.cell !== from || !this.traffic.lead(agent, to)) {
        script.hitches++;
        break;
      }
      strides.pop();
      script.hitches = 0;
    }
    const goesOn = isWhole && strides.length > 0 && script.hitches < LONGEST_HITCH;
    for (const member of members) {
      member.isScripted = goesOn;
      member.untangledAt = this.board.now;
      if (!goesOn) continue;
      if (member.turn === READY) member.stay(FIXED, 'waiting');
      else if (member.turn === HOME) member.turn = FIXED;
    }
    return goesOn;
  }
}
