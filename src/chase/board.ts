import { LINK } from '../graph/graph.js';
import { lowestBit } from '../grid/bits.js';
import { ALL_DIRECTIONS, type Geometry, SIDES } from '../grid/geometry.js';
import { type Agent, BUSY, ROUNDING } from './agent.js';

// A cell's word holds a bit for a target, a count of the bodies that are still drawn leaving it, and its holder's slot.
export const TARGET = 1;
const LEAVER = 2;
const SLOT_SHIFT = 5;
const LEAVERS = (1 << SLOT_SHIFT) - LEAVER;
/** How far one who leaves a cell must have got when one who follows it is all the way in. */
const CLEARANCE = 0.75;

/** Who holds which cell of one layer. A body moves only onto cells that are free, so none can overlap or swap. */
export class Board {
  readonly geometry: Geometry;
  /** 0 for a cell that anyone may enter. */
  readonly words: Int32Array;
  private readonly agents: (Agent | undefined)[] = [undefined];
  private readonly spareSlots: number[] = [];
  private targets: readonly number[] = [];

  constructor(geometry: Geometry) {
    this.geometry = geometry;
    this.words = new Int32Array(geometry.cellCount);
  }

  /** The cells under a body, with -1 for any that is off the grid. Each is listed once, even round a narrow wrap. */
  static cellsUnder(geometry: Geometry, cell: number, size: number): number[] {
    const cells = [cell];
    for (let part = 1; part < size * size; part++) {
      const other = under(geometry, cell, size, part);
      if (other < 0 || (part % size < geometry.width && part < size * geometry.height)) cells.push(other);
    }
    return cells;
  }

  get isEmpty(): boolean {
    return this.agents.length === this.spareSlots.length + 1;
  }

  at(cell: number): Agent | undefined {
    return this.agents[this.words[cell] >>> SLOT_SHIFT];
  }

  setTargets(targets: readonly number[]): void {
    for (const cell of this.targets) this.words[cell] &= ~TARGET;
    for (const cell of targets) this.words[cell] |= TARGET;
    this.targets = targets;
  }

  enter(agent: Agent): void {
    agent.slot = this.spareSlots.pop() ?? this.agents.length;
    this.agents[agent.slot] = agent;
    this.mark(agent, 1);
  }

  leave(agent: Agent): void {
    this.mark(agent, -1);
    this.agents[agent.slot] = undefined;
    this.spareSlots.push(agent.slot);
  }

  /** Puts an agent's marks on the board, or takes them off. */
  mark(agent: Agent, sign: 1 | -1): void {
    this.add(agent.cell, agent.size, sign * (agent.slot << SLOT_SHIFT));
    if (agent.progress < 1 && agent.direction !== LINK) this.add(agent.from, agent.size, sign * LEAVER);
  }

  /** Spends a step on an agent's move under way. */
  proceed(agent: Agent): void {
    agent.proceed();
    agent.turn = BUSY;
    if (agent.progress === 1 && agent.direction !== LINK) this.add(agent.from, agent.size, -LEAVER);
  }

  /** Whether a placement would put an agent on a target that it may not tread on. */
  bars({ size, stopAt }: Agent, cell: number): boolean {
    for (let part = 0; part < size * size; part++)
      if (this.words[under(this.geometry, cell, size, part)] & TARGET) return stopAt > 0;
    return false;
  }

  /** Any other agent under a placement or, given a test, any that passes it. */
  holderOf(agent: Agent, cell: number, counts?: (other: Agent) => boolean): Agent | undefined {
    for (let part = 0; part < agent.size * agent.size; part++) {
      const other = this.at(under(this.geometry, cell, agent.size, part));
      if (other !== undefined && other !== agent && (counts === undefined || counts(other))) return other;
    }
    return undefined;
  }

  isFree(agent: Agent, cell: number): boolean {
    return this.holderOf(agent, cell) === undefined && !this.bars(agent, cell);
  }

  isBeingLeft(cell: number): boolean {
    return (this.words[cell] & LEAVERS) !== 0;
  }

  /** Anyone who is leaving a placement so slowly that an agent who entered it now would be drawn on top. */
  tailgated(agent: Agent, to: number, direction: number): Agent | undefined {
    const { geometry } = this;
    for (let part = 0; part < agent.size * agent.size; part++) {
      const cell = under(this.geometry, to, agent.size, part);
      if (!this.isBeingLeft(cell)) continue;
      const rate = agent.rateOf(agent.durationOf(to, direction));
      const stepsLeft = Math.ceil(1 / rate - 1 - agent.spare - ROUNDING);
      for (let side = 0; side < 8; side++) {
        const beside = geometry.beside(geometry.xOf(cell), geometry.yOf(cell), side);
        const other = beside < 0 ? undefined : this.at(beside);
        if (other === undefined || other === agent || other.direction !== side) continue;
        const progress = other.progress + Math.max(0, stepsLeft) * other.rateOf(other.duration);
        // Round a corner the two pass closer, unless the first goes off on a diagonal.
        const isCorner = side !== direction && other.graph.lengthOf(side) === 1;
        const needed = isCorner ? 1 : CLEARANCE / other.graph.lengthOf(side);
        if (progress < needed - ROUNDING) return other;
      }
    }
    return undefined;
  }

  /** Whether a move from a placement would cross a diagonal that another agent is on. */
  crosses(agent: Agent, from: number, to: number, direction: number): boolean {
    const { geometry } = this;
    const { size } = agent;
    for (let rest = this.diagonalsOf(from, to, direction); rest !== 0; rest &= rest - 1) {
      // Diagonal n lies between sides n and n + 1, and one who crosses it goes from either to the other.
      const side = lowestBit(rest);
      const nextSide = (side + 1) & 3;
      for (let part = 0; part < size * size; part++) {
        const cell = under(this.geometry, from, size, part);
        if (this.isOnDiagonal(agent, geometry.neighbor(cell, side), (side + 3) & 3)) return true;
        if (this.isOnDiagonal(agent, geometry.neighbor(cell, nextSide), nextSide)) return true;
      }
    }
    return false;
  }

  /** Whether two moves of single cells are the two diagonals of one square. */
  formsCross(from: number, to: number, otherFrom: number, otherTo: number): boolean {
    const { geometry } = this;
    const isCorner = (cell: number): boolean =>
      cell === from - geometry.xOf(from) + geometry.xOf(to) ||
      cell === to - geometry.xOf(to) + geometry.xOf(from);
    return (
      otherFrom !== from && isCorner(otherFrom) && isCorner(otherTo) && this.diagonalsOf(from, to, LINK) !== 0
    );
  }

  /** Whether two bodies, placed so, would share a cell. */
  collide(one: Agent, oneCell: number, other: Agent, otherCell: number): boolean {
    if (one.size + other.size === 2) return oneCell === otherCell;
    const { geometry } = this;
    const shift = (one.size - other.size) / 2;
    const across = geometry.gapU(geometry.xOf(oneCell) - geometry.xOf(otherCell) + shift);
    const down = geometry.gapV(geometry.yOf(oneCell) - geometry.yOf(otherCell) + shift);
    return 2 * Math.max(across, down) < one.size + other.size;
  }

  /** Whether any but `agent` is moving into a cell along a diagonal. */
  private isOnDiagonal(agent: Agent, cell: number, diagonal: number): boolean {
    const other = this.at(cell);
    if (other === undefined || other === agent || other.turn > BUSY) return false;
    return ((this.diagonalsOf(other.from, other.cell, other.direction) >> diagonal) & 1) === 1;
  }

  /** The mask of diagonals along which a move is drawn. A link between diagonal neighbours has one too. */
  private diagonalsOf(from: number, to: number, direction: number): number {
    const { geometry } = this;
    if (geometry.sides !== SIDES) return 0;
    const isPlain = direction !== LINK && geometry.flat;
    return (isPlain ? 1 << direction : geometry.directionsBetween(from, to, ALL_DIRECTIONS)) >> 4;
  }

  private add(cell: number, size: number, amount: number): void {
    this.words[cell] += amount;
    if (size === 1) return;
    for (const other of Board.cellsUnder(this.geometry, cell, size))
      if (other !== cell) this.words[other] += amount;
  }
}

/** One of the cells under a body. */
function under(geometry: Geometry, cell: number, size: number, part: number): number {
  if (part === 0) return cell;
  return geometry.indexAt(geometry.xOf(cell) + (part % size), geometry.yOf(cell) + ((part / size) | 0));
}
