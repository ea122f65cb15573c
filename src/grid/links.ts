import type { Geometry } from './geometry.js';
import type { GridLink } from './types.js';

/** One direction of a staircase or teleporter, between two cell indices. */
export interface Link {
  readonly from: number;
  readonly to: number;
  readonly cost: number;
  readonly tag: string | undefined;
}

export const NO_LINKS: readonly Link[] = [];

/**
 * The links of a grid: at most one with each tag from one cell to another. Every list is sorted, by ends and then
 * cheapest first, so the order in which they were made never shows in a path.
 */
export class Links {
  private readonly leaving = new Map<number, readonly Link[]>();
  private readonly arriving = new Map<number, readonly Link[]>();

  from(cell: number): readonly Link[] {
    return this.leaving.get(cell) ?? NO_LINKS;
  }

  into(cell: number): readonly Link[] {
    return this.arriving.get(cell) ?? NO_LINKS;
  }

  between(from: number, to: number): Link[] {
    return this.from(from).filter((link) => link.to === to);
  }

  all(): Link[] {
    return [...this.leaving.values()].flat().sort(inOrder);
  }

  /** Adds or replaces a link, or removes it if its cost is `Infinity`. Says whether anything changed. */
  set(link: Link): boolean {
    const { from, to, cost, tag } = link;
    const oldCost = this.between(from, to).find((old) => old.tag === tag)?.cost ?? Infinity;
    if (from === to || cost === oldCost) return false;
    replace(this.leaving, from, link);
    replace(this.arriving, to, link);
    return true;
  }
}

/** Keeps the cheapest link from each cell to each other. The list must be sorted. */
export function cheapestOf(list: readonly Link[]): Link[] {
  return list.filter((link, at) => at === 0 || byEnds(link, list[at - 1]) !== 0);
}

/** A link as the user sees it. */
export function publicLink(geometry: Geometry, { from, to, cost, tag }: Link): GridLink {
  return {
    from: geometry.cellAt(from),
    to: geometry.cellAt(to),
    cost,
    ...(tag !== undefined && { tag }),
  };
}

function byEnds(a: Link, b: Link): number {
  return a.from - b.from || a.to - b.to;
}

function inOrder(a: Link, b: Link): number {
  const isTagFirst = a.tag === undefined || (b.tag !== undefined && a.tag < b.tag);
  return byEnds(a, b) || a.cost - b.cost || (isTagFirst ? -1 : 1);
}

function replace(lists: Map<number, readonly Link[]>, cell: number, link: Link): void {
  const list = (lists.get(cell) ?? NO_LINKS).filter(
    (other) => byEnds(link, other) !== 0 || link.tag !== other.tag,
  );
  if (link.cost < Infinity) list.push(link);
  if (list.length > 0) lists.set(cell, list.sort(inOrder));
  else lists.delete(cell);
}
