/** A log remembers a 64th as many edits as the map has cells. That is raised to this, or to about half of them. */
const USUAL_MEMORY = 1024;

/**
 * The latest edits, for dependents to catch up on when they are next used. Nothing listens, so nothing
 * leaks. A dependent that has fallen too far behind rebuilds, which by then costs no more than catching up.
 */
export class EditLog<Old = void> {
  /** How many edits there have been. A double counts exactly to 2^53, so it never wraps round. */
  version = 0;
  /** How many it can remember. */
  readonly memory: number;
  /** How many were recorded since the log last forgot. The lists are rings that hold the latest of them. */
  private count = 0;
  private readonly cells: number[] = [];
  private readonly oldValues: Old[] = [];

  constructor(cellCount: number) {
    this.memory = Math.max(cellCount >> 6, Math.min(USUAL_MEMORY, 16 + (cellCount >> 1)));
  }

  /** Notes that `cell` changed, and what it held before. */
  record(cell: number, oldValue: Old): void {
    const place = this.count++ % this.memory;
    this.cells[place] = cell;
    this.oldValues[place] = oldValue;
    this.version++;
  }

  /** Notes that anything may have changed. */
  forget(): void {
    this.count = 0;
    this.version++;
  }

  /** Whether every edit from `version` on can still be read. */
  remembers(version: number): boolean {
    return this.version - version <= Math.min(this.count, this.memory);
  }

  /** Visits each cell edited from `version` on, with what it held before. Says false, instead, if it has forgotten any. */
  forEachSince(version: number, visit: (cell: number, oldValue: Old) => void): boolean {
    if (!this.remembers(version)) return false;
    for (let at = this.count - (this.version - version); at < this.count; at++)
      visit(this.cells[at % this.memory], this.oldValues[at % this.memory]);
    return true;
  }
}
