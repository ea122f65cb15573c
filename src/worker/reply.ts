import type { Result } from '../finder/types.js';
import type { Cell } from '../grid/types.js';

const STATUSES = ['found', 'closest', 'limit', 'unreachable'] as const;

/** The `z` of cells that have none. */
const NO_Z = -1;

/** Answers in two flat arrays, which move between threads without being copied. */
export interface Reply {
  /** For each answer: status, cost, goalIndex or -1, expanded and the length of its path. */
  heads: Float64Array<ArrayBuffer>;
  /** Every path, as runs of equal moves: the change in `x`, in `y`, how many, and their `z`. The first is from (0, 0). */
  runs: Int32Array<ArrayBuffer>;
}

/** Packs each answer as it comes, so that its cell objects die young. */
export class ReplyWriter {
  private readonly heads: number[] = [];
  private readonly runs: number[] = [];

  add({ status, path, cost, expanded, goalIndex = -1 }: Result): void {
    this.heads.push(STATUSES.indexOf(status), cost, goalIndex, expanded, path?.length ?? 0);
    if (path !== null) writeRuns(path, this.runs);
  }

  finish(): Reply {
    return { heads: new Float64Array(this.heads), runs: new Int32Array(this.runs) };
  }
}

function writeRuns(path: readonly Cell[], runs: number[]): void {
  let x = 0;
  let y = 0;
  for (let step = 0; step < path.length;) {
    const first = step;
    const dx = path[step].x - x;
    const dy = path[step].y - y;
    const { z } = path[step];
    do {
      x += dx;
      y += dy;
    } while (
      ++step < path.length &&
      path[step].x === x + dx &&
      path[step].y === y + dy &&
      path[step].z === z
    );
    runs.push(dx, dy, step - first, z ?? NO_Z);
  }
}

/** Fills a path from the runs that begin at `at`, and says where the next path's begin. */
function readRuns(path: Cell[], runs: Int32Array, at: number): number {
  let x = 0;
  let y = 0;
  for (let step = 0; step < path.length; at += 4) {
    const dx = runs[at];
    const dy = runs[at + 1];
    const z = runs[at + 3];
    // A literal, not `plainCell`: a batch outlives many collections, so here the old generation is quicker.
    for (const end = step + runs[at + 2]; step < end; step++) {
      x += dx;
      y += dy;
      path[step] = z === NO_Z ? { x, y } : { x, y, z };
    }
  }
  return at;
}

export function readReply({ heads, runs }: Reply): Result[] {
  const answers: Result[] = [];
  for (let head = 0, at = 0; head < heads.length; head += 5) {
    const status = STATUSES[heads[head]];
    const path = new Array<Cell>(heads[head + 4] | 0);
    at = readRuns(path, runs, at);
    const [cost, goalIndex, expanded] = [heads[head + 1], heads[head + 2], heads[head + 3]];
    const result: Result =
      status === 'unreachable' ? { status, path: null, cost, expanded } : { status, path, cost, expanded };
    if (goalIndex >= 0) result.goalIndex = goalIndex;
    answers.push(result);
  }
  return answers;
}
