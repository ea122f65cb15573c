import { lowestBit } from './bits.js';
import { type Geometry, opposite } from './geometry.js';

/** The blocked edges of a grid: for each cell, the directions in which it may not be left. */
export class Fences {
  /** How many steps are blocked. */
  count = 0;
  /** How many blocked steps may be taken the other way. */
  oneWayCount = 0;
  blocked: Uint8Array | undefined = undefined;
  private readonly geometry: Geometry;

  constructor(geometry: Geometry) {
    this.geometry = geometry;
  }

  at(cell: number): number {
    return this.blocked?.[cell] ?? 0;
  }

  /** Every blocked step, in the order of the cells that they leave. */
  all(): [from: number, to: number][] {
    const steps: [number, number][] = [];
    for (let cell = 0; steps.length < this.count; cell++) {
      for (let rest = this.blocked![cell]; rest !== 0; rest &= rest - 1) {
        steps.push([cell, this.geometry.neighbor(cell, lowestBit(rest))]);
      }
    }
    return steps;
  }

  /** Whether a step is blocked, and the step back too. */
  isTwoWay(cell: number, direction: number): boolean {
    return this.blocks(cell, direction) && this.blocksWayBack(cell, direction);
  }

  /** Replaces the blocked directions of a cell. Says whether anything changed. */
  set(cell: number, directions: number): boolean {
    if (directions === this.at(cell)) return false;
    this.blocked ??= new Uint8Array(this.geometry.cellCount);
    for (let rest = directions ^ this.at(cell); rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const added = this.blocks(cell, direction) ? -1 : 1;
      this.count += added;
      this.oneWayCount += this.blocksWayBack(cell, direction) ? -added : added;
      this.blocked[cell] ^= 1 << direction;
    }
    return true;
  }

  blocks(cell: number, direction: number): boolean {
    return ((this.at(cell) >> direction) & 1) === 1;
  }

  private blocksWayBack(cell: number, direction: number): boolean {
    return this.blocks(this.geometry.neighbor(cell, direction), opposite(direction));
  }
}
