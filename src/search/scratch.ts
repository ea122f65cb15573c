/** By the power of two that bounds their size. They are held weakly, and go with their last user. */
const bySize: (WeakRef<Scratch> | undefined)[] = [];
let kindCount = 0;

/** Memory for searches to borrow. All movers, on all grids of about one size, draw on the same. */
export class Scratch {
  readonly cellCount: number;
  /** For each kind of memory, those that nobody is using. */
  readonly shelves: unknown[][] = [];

  private constructor(cellCount: number) {
    this.cellCount = cellCount;
  }

  static for(cellCount: number): Scratch {
    const sizeClass = 32 - Math.clz32(cellCount - 1);
    let scratch = bySize[sizeClass]?.deref();
    if (scratch === undefined || scratch.cellCount < cellCount) {
      scratch = new Scratch(cellCount);
      bySize[sizeClass] = new WeakRef(scratch);
    }
    return scratch;
  }
}

/**
 * Lends one kind of memory. A search that starts inside another gets its own, and one that throws never gives
 * its memory back, so nothing half-used is ever lent.
 */
export class Lender<T> {
  private readonly kind = kindCount++;
  private readonly make: (cellCount: number) => T;

  constructor(make: (cellCount: number) => T) {
    this.make = make;
  }

  lend(scratch: Scratch): T {
    return ((scratch.shelves[this.kind] ??= []).pop() as T | undefined) ?? this.make(scratch.cellCount);
  }

  /** Two are kept: enough for a search inside another. */
  takeBack(scratch: Scratch, memory: T): void {
    const shelf = scratch.shelves[this.kind];
    if (shelf.length < 2) shelf.push(memory);
  }
}
