import { Exits } from '../moves/exits.js';
import type { Wave } from '../moves/wave.js';
import { Heap } from '../search/heap.js';
import { type Agent, MOVING, ROUNDING } from './agent.js';
import { BARRED, type Board, FREE } from './board.js';

/** A monster that was blocked within this many moves is part of a jam, even while it shuffles forward. */
const JAM_MEMORY = 3;
/** H counts this many times over, which keeps a search to the edge of the crowd. */
const HASTE = 4;
/** Keys are whole numbers, this many to a cheapest step, because a fraction passed to a call is garbage. */
const KEYS_A_STEP = 16;
const MOST_KEY = 2 ** 29;

/** A* round the monsters that stand still or are slower. A cell keeps the first way found to it, which is near enough. */
export class DetourSearch {
  /** How many cells it has looked at since this was last reset. */
  work = 0;
  /** Since the last `clear`: whether it has seen all there was, and whether it has passed a claimed cell. */
  isExhausted = true;
  metClaim = false;
  /** The goals of a search that has no wave: any cell that is not 0 here. */
  readonly goals: Int32Array;
  private readonly board: Board;
  /** For each cell, the id of the last agent whose detour ended there. */
  private readonly claims: Int32Array;
  /** For each cell that has been seen, one more than the cell before it, and the cost of getting there. */
  private readonly parents: Int32Array;
  private readonly g: Float64Array;
  private readonly seen: number[] = [];
  private seenCount = 0;
  private readonly open = new Heap();
  private readonly exits = new Exits();

  constructor(board: Board) {
    const { cellCount } = board.geometry;
    this.board = board;
    this.goals = new Int32Array(cellCount);
    this.claims = new Int32Array(cellCount);
    this.parents = new Int32Array(cellCount);
    this.g = new Float64Array(cellCount);
  }

  /** Without this, a search keeps out of the cells that earlier ones have seen. */
  clear(): void {
    while (this.seenCount > 0) this.parents[this.seen[--this.seenCount]] = 0;
    this.isExhausted = true;
    this.metClaim = false;
  }

  /** Looks at up to `limit` cells for a free one that is lower on the wave, or among `goals`. Gives -1 for none. */
  run(agent: Agent, wave: Wave | undefined, limit: number): number {
    const { parents, g, open, exits, board } = this;
    const { moves, cell: start } = agent;
    const scale = KEYS_A_STEP / moves.cheapest;
    const ceiling = wave === undefined ? 0 : wave.costs[start] * (1 - ROUNDING);
    this.see(start, start);
    g[start] = open.size = 0;
    open.push(start, 0, 0);
    for (let looked = 0; open.size > 0; looked++) {
      const cell = open.pop();
      const isGoal = wave === undefined ? this.goals[cell] !== 0 : wave.costs[cell] < ceiling;
      if (
        isGoal &&
        cell !== start &&
        board.obstacle(agent, cell) === FREE &&
        (!wave || this.claim(cell, agent))
      )
        return cell;
      if (looked === limit) {
        this.isExhausted = false;
        break;
      }
      this.work++;
      for (let exit = exits.list(moves, cell) - 1; exit >= 0; exit--) {
        const next = exits.cells[exit];
        if (parents[next] !== 0 || this.isJammed(agent, next)) continue;
        if (wave !== undefined && !wave.knows(next) && !wave.reach(next, Infinity)) continue;
        g[next] = g[cell] + exits.prices[exit];
        const key = (g[next] + (wave === undefined ? 0 : HASTE * (wave.costs[next] - ceiling))) * scale;
        this.see(next, cell);
        open.push(next, Math.max(-MOST_KEY, Math.min(key, MOST_KEY)) | 0, looked);
      }
    }
    return -1;
  }

  parentOf(cell: number): number {
    return this.parents[cell] - 1;
  }

  /** One free cell draws one monster, or a whole crowd would run for it. */
  private claim(cell: number, agent: Agent): boolean {
    const other = this.board.agents[this.claims[cell]];
    const route = other === agent || other?.waited !== 0 ? undefined : other.route;
    const isTaken = route?.isDetour === true && route.cells[route.rejoinsAt] === cell;
    if (isTaken) this.metClaim = true;
    else this.claims[cell] = agent.id;
    return !isTaken;
  }

  private see(cell: number, parent: number): void {
    if (this.parents[cell] === 0) this.seen[this.seenCount++] = cell;
    this.parents[cell] = parent + 1;
  }

  private isJammed(agent: Agent, cell: number): boolean {
    const { board } = this;
    const obstacle = board.obstacle(agent, cell);
    if (obstacle === FREE || obstacle === BARRED) return obstacle === BARRED;
    const { turn, blockedAt, route, isBusy, speed, moves } = board.agents[obstacle]!;
    if (turn !== MOVING || (isBusy && speed < agent.speed)) return true;
    return board.now - blockedAt <= JAM_MEMORY * Math.max(1, moves.cheapest / speed) && !route.isDetour;
  }
}
