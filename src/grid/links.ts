/** One direction of a staircase or teleporter, between two cell indices. */
export interface Link {
  readonly from: number;
  readonly to: number;
  readonly cost: number;
  readonly tag: string | undefined;
}

export const NO_LINKS: readonly Link[] = [];

/** The links of a grid. Every list is sorted, so the order in which they were made never shows in a path. */
export class Links {
  count = 0;
  /** How many links have no link back with the same tag. */
  oneWayCount = 0;
  private readonly leaving = new Map<number, readonly Link[]>();
  private readonly arriving = new Map<number, readonly Link[]>();
  private sorted: readonly Link[] | undefined = NO_LINKS;

  from(cell: number): readonly Link[] {
    return this.leaving.get(cell) ?? NO_LINKS;
  }

  into(cell: number): readonly Link[] {
    return this.arriving.get(cell) ?? NO_LINKS;
  }

  /** Every link. It is the same array until a link changes. */
  all(): readonly Link[] {
    return (this.sorted ??= [...this.leaving.values()].flat().sort(byEnds));
  }

  /** `Infinity` where there is no link. */
  costBetween(from: number, to: number): number {
    return this.between(from, to)?.cost ?? Infinity;
  }

  /** Adds or replaces a link, or removes it if its cost is `Infinity`. Says whether anything changed. */
  set(link: Link): boolean {
    const { from, to, cost, tag } = link;
    const old = this.between(from, to);
    if (from === to || (old === undefined ? cost === Infinity : old.cost === cost && old.tag === tag))
      return false;
    this.tally(from, to, -1);
    replace(this.leaving, from, link);
    replace(this.arriving, to, link);
    this.tally(from, to, 1);
    this.sorted = undefined;
    return true;
  }

  private between(from: number, to: number): Link | undefined {
    return this.from(from).find((link) => link.to === to);
  }

  /** Adds the links between two cells to the counts, or takes them out. */
  private tally(from: number, to: number, sign: number): void {
    const [forth, back] = [this.between(from, to), this.between(to, from)];
    const count = Number(forth !== undefined) + Number(back !== undefined);
    this.count += sign * count;
    if (count < 2 || forth!.tag !== back!.tag) this.oneWayCount += sign * count;
  }
}

function byEnds(a: Link, b: Link): number {
  return a.from - b.from || a.to - b.to;
}

function replace(lists: Map<number, readonly Link[]>, cell: number, link: Link): void {
  const list = (lists.get(cell) ?? NO_LINKS).filter((other) => byEnds(link, other) !== 0);
  if (link.cost < Infinity) list.push(link);
  if (list.length > 0) lists.set(cell, list.sort(byEnds));
  else lists.delete(cell);
}
