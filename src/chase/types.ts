import type { Pathfinder } from '../finder/pathfinder.js';
import type { Cell } from '../grid/types.js';
import type { IntentOf, PursuerOptions, PursuerState, Wants } from '../pursuit/types.js';

/** What a monster wants. A place is a cell. It takes every intent but a velocity. */
export type Intent = IntentOf<Monster>;

/** How a monster's last step went: `'moving'`, `'arrived'`, `'waiting'`, `'idle'` or `'unreachable'`. */
export type MonsterState = PursuerState;

/** Options of `Chase.add`. */
export interface MonsterOptions extends PursuerOptions<Monster> {
  /** Another kind of mover on the same grid. Default: the chase's own. */
  finder?: Pathfinder | undefined;
}

/** One member of a chase. It is a cell too, so it can be passed wherever one is wanted. */
export interface Monster extends Wants<Monster> {
  /** Counts up from 1 in each chase, and lasts through `save` and `restore`. */
  readonly id: number;
  /** The column that it holds, which changes when a move begins. */
  readonly x: number;
  /** The row that it holds, which changes when a move begins. */
  readonly y: number;
  /** Its floor, on a stacked grid. */
  readonly z?: number;
  /** Where the move under way began: its own cell if there is none. Each read gives a new object. */
  readonly from: Readonly<Cell>;
  /** How much of that move is done, from 0 to 1. It is 1 at rest. */
  readonly progress: number;
  /** How its last step went. */
  readonly state: MonsterState;
  /** The cell or monster that it is after, or flees from. */
  readonly target: Cell | Monster | null;
  /** Its kind of mover. */
  readonly finder: Pathfinder;
  /** Only monsters of one layer block each other. */
  readonly layer: string;
}
