import type { SearchNode } from './types.js';

/** What one step did to the lists. */
export interface Change {
  readonly cell: number;
  readonly closed: SearchNode;
  /** By cell. */
  readonly opened: ReadonlyMap<number, SearchNode>;
}

/**
 * Gives the open list after any step, with its cells in the order in which they were first opened. It plays the
 * changes on one list, from where it last stopped if it can, so memory is linear and so is a walk through the steps.
 */
export function replayOf(changes: readonly Change[]): (step: number) => SearchNode[] {
  const open = new Map<number, SearchNode>();
  let played = 0;
  return (step) => {
    if (played > step) {
      open.clear();
      played = 0;
    }
    for (const { cell, opened } of changes.slice(played, step)) {
      open.delete(cell);
      for (const entry of opened) open.set(...entry);
    }
    played = step;
    return [...open.values()];
  };
}
