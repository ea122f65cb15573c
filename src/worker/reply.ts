import type { Result } from '../finder/types.js';
import type { Cell } from '../grid/types.js';

/** The `z` of cells that have none. */
const NO_Z = -1;

/**
 * A result as it is posted. Cell objects are slow to clone, so its path is runs of equal moves, in four numbers each:
 * the change in `x`, in `y`, their `z`, and how many. The first is from (0, 0).
 */
export type Reply = Omit<Result, 'path'> & { path: number[] | null };

export function pack(result: Result): Reply {
  return { ...result, path: result.path && runsOf(result.path) };
}

export function unpack(reply: Reply): Result {
  return { ...reply, path: reply.path && cellsOf(reply.path) } as Result;
}

function runsOf(path: readonly Cell[]): number[] {
  const runs: number[] = [];
  let last = { x: 0, y: 0 };
  for (const cell of path) {
    const dx = cell.x - last.x;
    const dy = cell.y - last.y;
    const z = cell.z ?? NO_Z;
    if (dx === runs.at(-4) && dy === runs.at(-3) && z === runs.at(-2)) runs[runs.length - 1]++;
    else runs.push(dx, dy, z, 1);
    last = cell;
  }
  return runs;
}

function cellsOf(runs: readonly number[]): Cell[] {
  const path: Cell[] = [];
  for (let at = 0, x = 0, y = 0; at < runs.length; at += 4) {
    const z = runs[at + 2];
    for (let left = runs[at + 3]; left > 0; left--) {
      x += runs[at];
      y += runs[at + 1];
      // A literal, not `plainCell`: a batch outlives many collections, so here the old generation is quicker.
      path.push(z === NO_Z ? { x, y } : { x, y, z });
    }
  }
  return path;
}
