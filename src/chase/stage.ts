import type { Geometry } from '../grid/geometry.js';
import type { Agent } from './agent.js';
import { Board } from './board.js';

/** Part of the answer to a joint search: who acts it out, and their moves, last first. */
export interface Script {
  readonly members: readonly Agent[];
  readonly strides: { readonly agent: Agent; readonly from: number; readonly to: number }[];
  /** For how many steps it has been held up. */
  hitches: number;
}

/** Where each search that is rationed has got to. A credit is the work that it may still do, or its debt. */
export function newLedger(): Record<
  'reviewer' | 'seeker' | 'shortCredit' | 'longCredit' | 'jointCredit',
  number
> {
  return { reviewer: 0, seeker: 0, shortCredit: 0, longCredit: 0, jointCredit: 0 };
}

/** The state of a chase that is no one monster's. The phases of a step keep none of their own. */
export class Stage {
  /** How many steps have begun. */
  now = 0;
  ledger = newLedger();
  scripts: Script[] = [];
  readonly geometry: Geometry;
  /** By layer. They follow from the agents, and are not saved. */
  readonly boards = new Map<string, Board>();
  private lastLayer: string | undefined = undefined;
  private lastBoard: Board | undefined = undefined;

  constructor(geometry: Geometry) {
    this.geometry = geometry;
  }

  boardOf({ layer }: Agent): Board {
    if (layer === this.lastLayer) return this.lastBoard!;
    if (!this.boards.has(layer)) this.boards.set(layer, new Board(this.geometry));
    this.lastLayer = layer;
    return (this.lastBoard = this.boards.get(layer)!);
  }

  /** Marks the targets, and drops each layer that has emptied, unless it is the only one. */
  setTargets(targets: readonly number[]): void {
    for (const [layer, board] of this.boards) {
      board.setTargets(targets);
      if (board.isEmpty && this.boards.size > 1) this.boards.delete(layer);
    }
    this.lastLayer = undefined;
  }
}
