import type { Geometry } from '../grid/geometry.js';
import { getOrAdd } from '../grid/get-or-add.js';
import type { Agent } from './agent.js';
import { Board } from './board.js';

export const NEW_LEDGER = { reviewer: 0, seeker: 0, debt: 0 };

/** The state of a chase that is no one monster's. The phases of a step keep none of their own. */
export class Stage {
  /** How many steps have begun. */
  now = 0;
  /** Where each search that is rationed has got to, and the work that detours have overspent. */
  ledger = { ...NEW_LEDGER };
  readonly geometry: Geometry;
  /** By layer. They follow from the agents, and are not saved. */
  readonly boards = new Map<string, Board>();

  constructor(geometry: Geometry) {
    this.geometry = geometry;
  }

  boardOf({ layer }: Agent): Board {
    return getOrAdd(this.boards, layer, () => new Board(this.geometry));
  }

  /** Marks the targets, and drops each layer that has emptied, unless it is the only one. */
  beginStep(targets: readonly number[], crowd: number): void {
    this.now++;
    for (const [layer, board] of this.boards) {
      board.beginStep(targets, this.now, crowd);
      if (board.isEmpty && this.boards.size > 1) this.boards.delete(layer);
    }
  }
}
