import { lowestBit } from '../grid/bits.js';
import { ALL_DIRECTIONS, type Geometry, SIDES } from '../grid/geometry.js';
import type { Agent } from './agent.js';

/** What `obstacle` says, besides the id of an agent. */
export const FREE = 0;
export const BARRED = -1;

const TARGET = 1;

/** Who holds which cell. A body moves only onto cells that are free, so none can overlap or swap. */
export class Board {
  readonly geometry: Geometry;
  /** By id. */
  readonly agents: (Agent | undefined)[] = [undefined];
  /** How many steps have begun. */
  now = 0;
  /** Goes up whenever a monster, a target or the map changes. */
  version = 0;
  /** For each cell, twice the id of its holder, plus `TARGET` if one stands there. */
  readonly holders: Int32Array;
  /** Keeps the compiler from dropping the reads of `preload`. */
  preloaded = false;
  private readonly spareIds: number[] = [];
  private targets: readonly number[] = [];

  constructor(geometry: Geometry) {
    this.geometry = geometry;
    this.holders = new Int32Array(geometry.cellCount);
  }

  at(cell: number): Agent | undefined {
    return this.agents[this.holders[cell] >> 1];
  }

  /** Says whether they differ from the last. */
  setTargets(targets: readonly number[]): boolean {
    const { holders, targets: old } = this;
    if (targets.length === old.length && targets.every((cell, at) => cell === old[at])) return false;
    for (const cell of old) holders[cell] &= ~TARGET;
    for (const cell of targets) holders[cell] |= TARGET;
    this.targets = targets;
    this.version++;
    return true;
  }

  enter(agent: Agent): void {
    agent.id = this.spareIds.pop() ?? this.agents.length;
    this.agents[agent.id] = agent;
    this.cover(agent.cell, agent.size, agent.id);
  }

  leave(agent: Agent): void {
    this.cover(agent.cell, agent.size, FREE);
    this.agents[agent.id] = undefined;
    this.spareIds.push(agent.id);
    agent.id = 0;
  }

  /** Moves an agent's hold, before the agent itself is told. */
  shift(agent: Agent, to: number): void {
    const { holders } = this;
    if (agent.size === 1) {
      holders[agent.cell] &= TARGET;
      holders[to] |= agent.id << 1;
      this.version++;
    } else {
      this.cover(agent.cell, agent.size, FREE);
      this.cover(to, agent.size, agent.id);
    }
  }

  /** What keeps an agent from a placement: a target (`BARRED`), the id of another agent, or nothing (`FREE`). */
  obstacle(agent: Agent, cell: number): number {
    const holder = this.holders[cell];
    if (holder === FREE && agent.size === 1) return FREE;
    return (holder & TARGET) === 0 && agent.size === 1 && cell !== agent.cell
      ? holder >> 1
      : this.obstacleUnder(agent, cell);
  }

  /** `obstacle`, as if some others were not there. */
  obstacleUnder(agent: Agent, cell: number, ignored?: readonly Agent[]): number {
    const { size } = agent;
    const bars = agent.stopAt > 0 ? TARGET : 0;
    let found = FREE;
    for (let part = 0; part < size * size; part++) {
      const holder = this.holders[this.under(cell, size, part)];
      if (holder & bars) return BARRED;
      if (found === FREE && holder >> 1 !== agent.id && !ignored?.includes(this.agents[holder >> 1]!))
        found = holder >> 1;
    }
    return found;
  }

  /** Any other agent under a placement. */
  overlapped(agent: Agent, cell: number): Agent | undefined {
    for (let part = 0; part < agent.size * agent.size; part++) {
      const other = this.at(this.under(cell, agent.size, part));
      if (other !== undefined && other !== agent) return other;
    }
    return undefined;
  }

  /** The mask of directions that a move has on screen. A link between diagonal neighbours has one too. */
  headingOf(from: number, to: number, direction: number): number {
    const { geometry } = this;
    if (geometry.sides !== SIDES) return 0;
    const plain = direction >= 0 && (geometry.flat || Math.min(geometry.width, geometry.height) > 2);
    return plain ? 1 << direction : geometry.directionsBetween(from, to, ALL_DIRECTIONS);
  }

  /** Whether a move would cross a diagonal that another agent is on. */
  crosses({ cell, size, id }: Agent, heading: number): boolean {
    const { geometry, holders, agents } = this;
    for (let rest = heading >> 4; rest !== 0; rest &= rest - 1) {
      // Diagonal 4 + n lies between sides n and n + 1, and one who crosses it goes from either to the other.
      const side = lowestBit(rest);
      const nextSide = (side + 1) & 3;
      for (let part = 0; part < size * size; part++) {
        const from = this.under(cell, size, part);
        const left = holders[geometry.neighbor(from, side)] >> 1;
        const right = holders[geometry.neighbor(from, nextSide)] >> 1;
        if (left !== FREE && left !== id && agents[left]!.heading & (16 << ((side + 3) & 3))) return true;
        if (right !== FREE && right !== id && agents[right]!.heading & (16 << nextSide)) return true;
      }
    }
    return false;
  }

  /** Whether two bodies, placed so, would share a cell. */
  collide(one: Agent, oneCell: number, other: Agent, otherCell: number): boolean {
    if (one.size + other.size === 2) return oneCell === otherCell;
    const { geometry } = this;
    // Twice the gaps between the centres.
    const across = 2 * (geometry.xOf(oneCell) - geometry.xOf(otherCell)) + one.size - other.size;
    const down = 2 * (geometry.yOf(oneCell) - geometry.yOf(otherCell)) + one.size - other.size;
    return 2 * Math.max(geometry.gapU(across / 2), geometry.gapV(down / 2)) < one.size + other.size;
  }

  /** Reads what some agents are about to need. Here the cache misses overlap, and in their turns they would not. */
  preload(agents: readonly Agent[], start: number, end: number): void {
    const { holders } = this;
    const { width, cellCount } = this.geometry;
    let sum = 0;
    for (let at = Math.min(end, agents.length) - 1; at >= start; at--) {
      const { cell, wave, moves } = agents[at];
      if (wave === undefined || cell < width || cell + width >= cellCount) continue;
      sum += wave.costs[cell - width] + wave.costs[cell] + wave.costs[cell + width];
      sum += holders[cell - width] | holders[cell] | holders[cell + width] | moves.masks[cell];
      if (!moves.uniform) sum += moves.costs.levels[cell];
    }
    this.preloaded = sum > 0;
  }

  private cover(cell: number, size: number, id: number): void {
    const { holders } = this;
    for (let part = 0; part < size * size; part++) {
      const under = this.under(cell, size, part);
      holders[under] = (holders[under] & TARGET) | (id << 1);
    }
    this.version++;
  }

  /** One of the cells under a body that lies on the grid. */
  private under(cell: number, size: number, part: number): number {
    if (part === 0) return cell;
    const { geometry } = this;
    return geometry.indexAt(geometry.xOf(cell) + (part % size), geometry.yOf(cell) + ((part / size) | 0));
  }
}
