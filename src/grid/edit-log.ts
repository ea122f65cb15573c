/** A log remembers a 64th as many edits as the map has cells. That is raised to this, or to about half of them. */
const USUAL_MEMORY = 1024;

/**
 * The latest edits, for dependents to catch up on when they are next used. Nothing listens, so nothing
 * leaks. A dependent that has fallen too far behind rebuilds, which by then costs no more than catching up.
 */
export class EditLog<Old = void> {
  /** How many edits there have been. A double counts exactly to 2^53, so it never wraps round. */
  version = 0;
  private cells: number[] = [];
  private oldValues: Old[] = [];
  private readonly memory: number;

  constructor(cellCount: number) {
    this.memory = Math.max(cellCount >> 6, Math.min(USUAL_MEMORY, 16 + (cellCount >> 1)));
  }

  /** Notes that `cell` changed, and what it held before. */
  record(cell: number, oldValue: Old): void {
    if (this.cells.length === 2 * this.memory) {
      this.cells = this.cells.slice(this.memory);
      this.oldValues = this.oldValues.slice(this.memory);
    }
    this.cells.push(cell);
    this.oldValues.push(oldValue);
    this.version++;
  }

  /** Notes that anything may have changed. */
  forget(): void {
    this.cells = [];
    this.oldValues = [];
    this.version++;
  }

  /** Whether every edit from `version` on can still be read. */
  remembers(version: number): boolean {
    return this.version - version <= this.cells.length;
  }

  /** The cell changed by the edit that ended `version`. */
  cellAt(version: number): number {
    return this.cells.at(version - this.version)!;
  }

  oldValueAt(version: number): Old {
    return this.oldValues.at(version - this.version)!;
  }
}
