import { lowestBit } from '../grid/bits.js';
import type { Moves } from '../moves/moves.js';
import { type Agent, HOME, READY } from './agent.js';
import { type Board, FREE } from './board.js';

/** A chaser looks for a way round for this many steps before it pushes a monster off its destination. */
const STEPS_OF_COURTESY = 3;

/** Picks moves down a wave. Only such moves are made unasked, which is why a crowd comes to rest. */
export class Descent {
  /** The best move onto free cells: -1 if there is none that is worth making. */
  cell = -1;
  direction = 0;
  /** An agent that holds a better move and may yet clear it, and that move. */
  holder: Agent | undefined = undefined;
  claim = -1;
  private readonly board: Board;

  constructor(board: Board) {
    this.board = board;
  }

  /**
   * The everyday case of `choose`, for a one-cell mover on a flat map: the direction of a free step that wastes
   * nothing, or -1. Such a step adds up to the cell's own cost exactly, as that is how the wave worked it out.
   */
  glance({ moves, cell, wave, moveCount }: Agent): number {
    const { holders } = this.board;
    const { offsets } = moves.geometry;
    const { costs } = wave!;
    const here = costs[cell];
    // Without terrain there is no need to fetch a cell's cost from memory.
    const { uniform, cheapest } = moves;
    let found = -1;
    for (let rest = lowerSteps(moves, costs, cell); rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const next = cell + offsets[direction];
      const beyond = costs[next];
      const cost = beyond + moves.lengthOf(direction) * (uniform ? cheapest : moves.costAt(next));
      if (cost > here || beyond === 0 || holders[next] !== FREE) continue;
      found = direction;
      if (moveCount & 1) break;
    }
    return found;
  }

  choose(agent: Agent): void {
    const { board } = this;
    const { moves, cell } = agent;
    const { geometry } = moves;
    const { costs } = agent.wave!;
    const links = moves.links.from(cell);
    const here = costs[cell] > 0 ? costs[cell] : Infinity;
    // Ties go each way in turn, so a chaser comes straight at its target and a crowd keeps its width.
    const lastWins = (agent.moveCount & 1) === 0;
    let best = Infinity;
    let bestPrice = 0;
    let bestFree = Infinity;
    let bestHeld = Infinity;
    let holder = FREE;
    const steps = geometry.flat && here < Infinity ? lowerSteps(moves, costs, cell) : moves.stepsFrom(cell);
    for (let rest = steps, link = 0; rest !== 0 || link < links.length; rest &= rest - 1) {
      const direction = rest !== 0 ? lowestBit(rest) : -1;
      const next = rest !== 0 ? geometry.neighbor(cell, direction) : links[link++].to;
      const beyond = costs[next];
      if (!(beyond < here && beyond > 0)) continue;
      const price = rest !== 0 ? moves.lengthOf(direction) * moves.costAt(next) : links[link - 1].cost;
      const cost = beyond + price;
      if (cost < best) {
        best = cost;
        bestPrice = price;
      }
      if (cost > bestFree || (cost === bestFree && !lastWins)) continue;
      const obstacle = board.obstacle(agent, next);
      if (obstacle === FREE) {
        if (direction >>> 2 !== 0 && board.crosses(agent, board.headingOf(cell, next, direction))) continue;
        bestFree = cost;
        this.cell = next;
        this.direction = direction;
      } else if (cost < bestHeld && obstacle > 0 && this.mayClear(board.agents[obstacle]!, agent)) {
        bestHeld = cost;
        holder = obstacle;
        this.claim = next;
      }
    }
    // A second best that wastes more than the best one costs is left to the search for detours.
    const worst = best > here ? 0 : best + bestPrice;
    if (!(bestFree <= worst && bestFree < Infinity)) this.cell = -1;
    this.holder = bestHeld < bestFree && bestHeld <= worst ? board.agents[holder] : undefined;
  }

  private mayClear(holder: Agent, agent: Agent): boolean {
    if (holder.turn !== HOME) return holder.turn === READY;
    return agent.waited >= STEPS_OF_COURTESY && holder.pushedAt !== this.board.now;
  }
}

/** The steps to cells that cost less, or that the wave has not reached. With no branches, the reads overlap. */
function lowerSteps(moves: Moves, costs: Float64Array, cell: number): number {
  const { width } = moves.geometry;
  const steps = moves.stepsFrom(cell);
  const here = costs[cell];
  let lower = 0;
  // Once for the sides, and once for the diagonals. An illegal step reads the cell itself.
  for (let shift = 0, up = width, right = 1; steps >> shift !== 0; shift += 4) {
    const legal = steps >> shift;
    const north = +(costs[cell - up * (legal & 1)] < here);
    const east = +(costs[cell + right * ((legal >> 1) & 1)] < here);
    const south = +(costs[cell + up * ((legal >> 2) & 1)] < here);
    const west = +(costs[cell - right * ((legal >> 3) & 1)] < here);
    lower |= (north | (east << 1) | (south << 2) | (west << 3)) << shift;
    up = width - 1;
    right = width + 1;
  }
  return lower;
}
