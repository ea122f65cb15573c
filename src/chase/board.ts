import { Edges, LINK } from '../graph/graph.js';
import type { Geometry } from '../grid/geometry.js';
import { type Agent, ROUNDING } from './agent.js';

/** A cell's word holds this bit for a target, and above it the slot of its holder. */
const TARGET = 1;
/** How far one who leaves a cell must have got when one who follows it is all the way in. */
const CLEARANCE = 0.75;

/** Who holds which cell of one layer. A body moves only onto cells that are free, so none can overlap or swap. */
export class Board {
  /** 0 for a cell that is free. */
  readonly words: Int32Array;
  readonly edges = new Edges();
  /** In this step: the cells that are being cleared, and for whom. Nobody else may enter them. */
  readonly claims = new Map<number, Agent>();
  /** In this step: the cells that detours lead to. One free cell draws one monster, or a whole crowd would run for it. */
  readonly promised = new Set<number>();
  /** The number of this step, and how many monsters are in it. */
  now = 0;
  crowd = 0;
  /** In this step: who is still drawn leaving a cell, and the squares whose diagonals are in use. */
  private readonly leavers = new Map<number, Agent>();
  private readonly diagonals = new Set<number>();
  private readonly agents: (Agent | undefined)[] = [undefined];
  private readonly spareSlots: number[] = [];
  private targets: readonly number[] = [];

  constructor(geometry: Geometry) {
    this.words = new Int32Array(geometry.cellCount);
  }

  get isEmpty(): boolean {
    return this.agents.length === this.spareSlots.length + 1;
  }

  at(cell: number): Agent | undefined {
    return this.agents[this.words[cell] >> 1];
  }

  beginStep(targets: readonly number[], now: number, crowd: number): void {
    this.now = now;
    this.crowd = crowd;
    for (const marks of [this.claims, this.promised, this.leavers, this.diagonals]) marks.clear();
    for (const cell of this.targets) this.words[cell] &= ~TARGET;
    for (const cell of targets) this.words[cell] |= TARGET;
    this.targets = targets;
  }

  enter(agent: Agent): void {
    agent.board = this;
    agent.slot = this.spareSlots.pop() ?? this.agents.length;
    this.agents[agent.slot] = agent;
    this.mark(agent, agent.cell);
  }

  leave(agent: Agent): void {
    this.mark(agent, agent.cell);
    this.agents[agent.slot] = undefined;
    this.spareSlots.push(agent.slot);
  }

  /** Puts an agent's marks under a placement, or takes them off again. Two may share a cell while a loop rotates. */
  mark(agent: Agent, cell: number): void {
    for (let part = 0; part < agent.parts; part++) this.words[agent.partAt(cell, part)] ^= agent.slot << 1;
  }

  /** Notes the move that an agent is making in this step. */
  trace(agent: Agent): void {
    const { from, cell } = agent;
    for (let part = 0; part < agent.parts; part++) {
      if (agent.progress < 1 && agent.direction !== LINK) this.leavers.set(agent.partAt(from, part), agent);
      if (agent.isDiagonal(from, cell, agent.direction))
        this.diagonals.add(squareOf(agent, from, cell, part));
    }
  }

  /** Whether a placement would put an agent on a target that it may not tread on. */
  bars(agent: Agent, cell: number): boolean {
    for (let part = 0; part < agent.parts; part++)
      if (this.words[agent.partAt(cell, part)] & TARGET) return agent.stopAt > 0;
    return false;
  }

  /** Any other agent under a placement. */
  holderOf(agent: Agent, cell: number): Agent | undefined {
    return agent.parts === 1 && cell !== agent.cell ? this.at(cell) : this.holdersOf(agent, cell)[0];
  }

  /** The others under a placement. A big one may be listed more than once. */
  holdersOf(agent: Agent, cell: number): Agent[] {
    return agent
      .bodyAt(cell)
      .map((part) => this.at(part))
      .filter((other): other is Agent => other !== undefined && other !== agent);
  }

  isFree(agent: Agent, cell: number): boolean {
    return this.holderOf(agent, cell) === undefined && !this.bars(agent, cell);
  }

  /** Whether a move would bring an agent onto a cell that is being cleared for another. */
  isClaimed(agent: Agent, cell: number): boolean {
    for (let part = 0; part < agent.parts && this.claims.size > 0; part++) {
      const under = agent.partAt(cell, part);
      if ((this.claims.get(under) ?? agent) !== agent && this.at(under) !== agent) return true;
    }
    return false;
  }

  /** Whether a move can be made now: onto free cells, and without being drawn across another or on top of one. */
  admits(agent: Agent, to: number, direction: number): boolean {
    if (!this.isFree(agent, to) || this.isClaimed(agent, to)) return false;
    if (agent.isDiagonal(agent.cell, to, direction))
      for (let part = 0; part < agent.parts; part++)
        if (this.diagonals.has(squareOf(agent, agent.cell, to, part))) return false;
    return this.leavers.size === 0 || this.tailgated(agent, to, direction) === undefined;
  }

  /** Anyone who is leaving a placement so slowly that an agent who entered it now would be drawn on top. */
  tailgated(agent: Agent, to: number, direction: number): Agent | undefined {
    for (const part of agent.bodyAt(to)) {
      const other = this.leavers.get(part);
      if (other === undefined) continue;
      const rate = agent.rateOf(agent.durationOf(to, direction));
      const stepsLeft = Math.ceil(1 / rate - 1 - agent.spare - ROUNDING);
      const progress = other.progress + Math.max(0, stepsLeft) * other.rateOf(other.duration);
      // Round a corner the two pass closer, unless the first goes off on a diagonal.
      const length = other.graph.lengthOf(other.direction);
      const needed = other.direction !== direction && length === 1 ? 1 : CLEARANCE / length;
      if (progress < needed - ROUNDING) return other;
    }
    return undefined;
  }
}

/** Names the square that a diagonal move crosses: the ends of both its diagonals have one sum. */
function squareOf(agent: Agent, from: number, to: number, part: number): number {
  return agent.partAt(from, part) + agent.partAt(to, part);
}
