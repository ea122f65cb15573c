import { lowestBit } from '../grid/bits.js';
import { listOf } from '../search/forced-turns.js';

/** A longer ray pauses on the way, so that each jump fits in a byte. */
const LONGEST_JUMP = 255;

/** How rays travel. Each number is a mask of directions. */
export interface RayRules {
  /** For each cell, the legal steps. */
  steps: Uint8Array;
  /** For each cell, the rays that find it. */
  finds: Uint8Array;
  /** For each direction, the rays that branch off at every cell. Those branch no further. */
  branches: number[];
  /** The rays that end at the first cell they find. */
  halting: number;
}

/** Lists what the rays from a cell find, in time that depends on the finds and not on the distance. */
export class Rays {
  /** The output of `cast`. */
  readonly found: number[] = [];
  private readonly rules: RayRules;
  private readonly offsets: Int32Array;
  /** Eight a cell: the steps to the next cell where the ray finds or branches to anything, or 0 for none. */
  private readonly jumps: Uint8Array;

  constructor(rules: RayRules, offsets: Int32Array, directions: number) {
    this.rules = rules;
    this.offsets = offsets;
    this.jumps = new Uint8Array(8 * rules.steps.length);
    const branchesFirst = listOf(directions).sort((a, b) => rules.branches[a] - rules.branches[b]);
    for (const direction of branchesFirst) this.measure(direction);
  }

  /** Casts rays in some directions, and adds their finds to the first `count`. Returns the new count. */
  cast(from: number, directions: number, count = 0): number {
    const { jumps, offsets } = this;
    const { finds, branches, halting } = this.rules;
    for (let rest = directions; rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      for (let cell = from; jumps[8 * cell + direction] !== 0;) {
        cell += jumps[8 * cell + direction] * offsets[direction];
        if ((finds[cell] >> direction) & 1) {
          this.found[count++] = cell;
          if ((halting >> direction) & 1) break;
        }
        if (branches[direction] !== 0) count = this.cast(cell, branches[direction], count);
      }
    }
    return count;
  }

  private measure(direction: number): void {
    const { jumps } = this;
    const { steps, finds, branches } = this.rules;
    const offset = this.offsets[direction];
    const [left = -1, right = -1] = listOf(branches[direction]);
    // Against the ray, so that the next cell along it is always done.
    for (let done = 0; done < steps.length; done++) {
      const cell = offset < 0 ? done : steps.length - 1 - done;
      if (((steps[cell] >> direction) & 1) === 0) continue;
      const next = cell + offset;
      const onward = jumps[8 * next + direction];
      const branching = left >= 0 && (jumps[8 * next + left] | jumps[8 * next + right]) !== 0;
      if (branching || (finds[next] >> direction) & 1 || onward === LONGEST_JUMP)
        jumps[8 * cell + direction] = 1;
      else if (onward > 0) jumps[8 * cell + direction] = onward + 1;
    }
  }
}
