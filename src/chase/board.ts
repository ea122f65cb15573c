import { Edges, LINK } from '../graph/graph.js';
import type { Geometry } from '../grid/geometry.js';
import { type Agent, ROUNDING } from './agent.js';

// A cell's word holds the slot of its holder, above two flags that last for a step.
/** It is a target, is claimed or is being left. */
const IN_USE = 1;
/** The square that it names has a diagonal move across it. */
const CROSSED = 2;
const FLAG_BITS = 2;
/** How far one who leaves a cell must have got when one who follows it is all the way in. */
const CLEARANCE = 0.75;

/** Who holds which cell of one layer. A body moves only onto cells that are free, so none can overlap or swap. */
export class Board {
  private readonly words: Int32Array;
  readonly edges = new Edges();
  /** In this step: the cells that are being cleared, and for whom. Nobody else may enter them. */
  readonly claims = new Map<number, Agent>();
  /** In this step: the cells that detours lead to. One free cell draws one monster, or a whole crowd would run for it. */
  readonly promised = new Set<number>();
  /** The number of this step, and how many monsters are in it. */
  now = 0;
  crowd = 0;
  /** In this step: how many cells of routes have been written out of fields. */
  copied = 0;
  /** In this step: who is still drawn leaving a cell. */
  private readonly leavers = new Map<number, Agent>();
  private readonly agents: (Agent | undefined)[] = [undefined];
  private readonly spareSlots: number[] = [];
  private targets = new Set<number>();
  private readonly flagged: number[] = [];

  constructor(geometry: Geometry) {
    this.words = new Int32Array(geometry.cellCount);
  }

  get isEmpty(): boolean {
    return this.agents.length === this.spareSlots.length + 1;
  }

  at(cell: number): Agent | undefined {
    return this.agents[this.words[cell] >> FLAG_BITS];
  }

  beginStep(targets: readonly number[], now: number, crowd: number): void {
    this.now = now;
    this.crowd = crowd;
    this.copied = 0;
    for (const marks of [this.claims, this.promised, this.leavers]) marks.clear();
    for (const cell of this.flagged.splice(0)) this.words[cell] &= ~(IN_USE | CROSSED);
    this.targets = new Set(targets);
    for (const cell of targets) this.flag(cell);
  }

  /** Lists a cell among the claims or the leavers. */
  note(list: Map<number, Agent>, cell: number, agent: Agent): void {
    list.set(cell, agent);
    this.flag(cell);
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
  private mark(agent: Agent, cell: number): void {
    for (let part = 0; part < agent.parts; part++)
      this.words[agent.partAt(cell, part)] ^= agent.slot << FLAG_BITS;
  }

  move(agent: Agent, to: number, direction: number): void {
    this.mark(agent, agent.cell);
    agent.begin(to, direction);
    this.mark(agent, to);
    if (agent.progress < 1 || direction >= 4) this.trace(agent);
  }

  /** Notes the move that an agent is making in this step. */
  trace(agent: Agent): void {
    const { from, cell } = agent;
    for (let part = 0; part < agent.parts; part++) {
      if (agent.progress < 1 && agent.direction !== LINK)
        this.note(this.leavers, agent.partAt(from, part), agent);
      if (agent.isDiagonal(from, cell, agent.direction))
        this.flag(squareOf(agent, from, cell, part), CROSSED);
    }
  }

  /** Whether a placement would put an agent on a target that it may not tread on. */
  bars(agent: Agent, cell: number): boolean {
    for (let part = 0; part < agent.parts; part++) {
      const under = agent.partAt(cell, part);
      if (this.words[under] & IN_USE && this.targets.has(under)) return agent.stopAt > 0;
    }
    return false;
  }

  /** Any other agent under a placement. */
  holderOf(agent: Agent, cell: number): Agent | undefined {
    return agent.parts === 1 && cell !== agent.cell ? this.at(cell) : this.holdersOf(agent, cell)[0];
  }

  /** The others under a placement. A big one may be listed more than once. */
  holdersOf(agent: Agent, cell: number): Agent[] {
    const holders: Agent[] = [];
    for (let part = 0; part < agent.parts; part++) {
      const other = this.at(agent.partAt(cell, part));
      if (other !== undefined && other !== agent) holders.push(other);
    }
    return holders;
  }

  isFree(agent: Agent, cell: number): boolean {
    return this.holderOf(agent, cell) === undefined && !this.bars(agent, cell);
  }

  /** Whether a move would bring an agent onto a cell that is being cleared for another. */
  isClaimed(agent: Agent, cell: number): boolean {
    return agent
      .bodyAt(cell)
      .some((part) => (this.claims.get(part) ?? agent) !== agent && this.at(part) !== agent);
  }

  /** Whether a move can be made now: onto free cells, and without being drawn across another or on top of one. */
  admits(agent: Agent, to: number, direction: number): boolean {
    if (direction >= 4 && this.crosses(agent, to, direction)) return false;
    const word = this.words[to];
    return agent.parts === 1 && !(word & IN_USE) ? word <= CROSSED : this.hasRoom(agent, to, direction);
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

  private crosses(agent: Agent, to: number, direction: number): boolean {
    if (!agent.isDiagonal(agent.cell, to, direction)) return false;
    for (let part = 0; part < agent.parts; part++)
      if (this.words[squareOf(agent, agent.cell, to, part)] & CROSSED) return true;
    return false;
  }

  private hasRoom(agent: Agent, to: number, direction: number): boolean {
    return this.isFree(agent, to) && !this.isClaimed(agent, to) && !this.tailgated(agent, to, direction);
  }

  private flag(cell: number, bit = IN_USE): void {
    this.words[cell] |= bit;
    this.flagged.push(cell);
  }
}

/** The cell that names the square which a diagonal move crosses: the ends of both its diagonals have one sum. */
function squareOf(agent: Agent, from: number, to: number, part: number): number {
  return (agent.partAt(from, part) + agent.partAt(to, part)) >> 1;
}
