import { Exits } from '../moves/exits.js';
import { Heap } from '../search/heap.js';
import type { Agent } from './agent.js';
import { BARRED, type Board, FREE } from './board.js';

/** Each member is taken this many cells along its route, which is past the others. */
const STRETCH = 24;
const MOST_POSITIONS = 3000;
/** More than the cells that a search can see. Four numbers below it make one exact key. */
const MOST_CELLS = 2 ** 13;
/** Any way out will do, so the search leans on its estimate. */
const HASTE = 2;

/** One member's move. */
export interface Stride {
  readonly agent: Agent;
  readonly from: number;
  readonly to: number;
}

/** Where every member is, and how that came about. */
interface Position {
  readonly cells: readonly number[];
  readonly moveCount: number;
  readonly parent: Position | undefined;
  readonly mover: number;
}

/** A* over the joint positions of up to four walkers, who move one at a time. Everyone else is a wall. */
export class Untangling {
  /** The moves, last first. It is empty if there is no way, or none was found. */
  readonly strides: Stride[] = [];
  /** Whether there is certainly no way, unless the map or a monster that does not walk changes. */
  isHopeless = true;
  readonly positions: Position[] = [];
  private readonly board: Board;
  private readonly members: readonly Agent[];
  private readonly goals: readonly number[];
  private readonly open = new Heap();
  private readonly seen = new Set<number>();
  private readonly numbers = new Map<number, number>();

  constructor(board: Board, members: readonly Agent[]) {
    this.board = board;
    this.members = members;
    this.goals = members.map(({ route, destination }) =>
      route.length > STRETCH ? route.cells[route.length - STRETCH] : destination,
    );
    this.add({ cells: members.map(({ cell }) => cell), moveCount: 0, parent: undefined, mover: 0 });
    const exits = new Exits();
    while (
      this.open.size > 0 &&
      this.positions.length < MOST_POSITIONS * members.length &&
      this.numbers.size < MOST_CELLS / 2
    ) {
      const position = this.positions[this.open.pop()];
      if (position.cells.every((cell, at) => cell === this.goals[at])) {
        this.trace(position);
        break;
      }
      this.expand(position, exits);
    }
    this.isHopeless &&= this.goals.every((goal, at) => goal === members[at].destination);
    this.isHopeless &&= this.open.size === 0 && this.strides.length === 0;
  }

  private expand(parent: Position, exits: Exits): void {
    this.members.forEach(({ moves }, mover) => {
      for (let exit = exits.list(moves, parent.cells[mover]) - 1; exit >= 0; exit--) {
        const cells = [...parent.cells];
        cells[mover] = exits.cells[exit];
        if (this.fits(cells, mover)) this.add({ cells, moveCount: parent.moveCount + 1, parent, mover });
      }
    });
  }

  private fits(cells: readonly number[], mover: number): boolean {
    const { board, members } = this;
    const agent = members[mover];
    if (members.some((other, at) => at !== mover && board.collide(agent, cells[mover], other, cells[at])))
      return false;
    const obstacle = board.obstacleUnder(agent, cells[mover], members);
    if (obstacle !== FREE && obstacle !== BARRED && !board.agents[obstacle]!.isFixture)
      this.isHopeless = false;
    return obstacle === FREE;
  }

  private add(position: Position): void {
    const { numbers, members, goals } = this;
    let key = 0;
    for (const cell of position.cells) {
      if (!numbers.has(cell)) numbers.set(cell, numbers.size);
      key = key * MOST_CELLS + numbers.get(cell)!;
    }
    if (this.seen.has(key)) return;
    this.seen.add(key);
    const left = position.cells.reduce(
      (sum, cell, at) => sum + members[at].moves.metric.between(cell, goals[at]),
      0,
    );
    this.open.push(this.positions.push(position) - 1, position.moveCount + HASTE * left, position.moveCount);
  }

  private trace(end: Position): void {
    for (let at = end; at.parent !== undefined; at = at.parent) {
      this.strides.push({
        agent: this.members[at.mover],
        from: at.parent.cells[at.mover],
        to: at.cells[at.mover],
      });
    }
  }
}
