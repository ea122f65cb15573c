import { Heap } from '../search/heap.js';
import { ROUNDER } from '../search/open-list.js';
import type { Entry } from './history.js';
import type { Algorithm, Choice, Reason, SearchNode } from './types.js';

/** The open list of a lesson, with each algorithm's rule for ties and a count of them. */
export class Ranking {
  private readonly heap = new Heap();
  private readonly open = new Map<number, Entry>();
  private readonly withF = new Map<number | string, number>();
  private readonly withFAndG = new Map<number | string, number>();
  private readonly firstComeFirstServed: boolean;
  private readonly rounder: number;
  private arrivals = 0;

  constructor(algorithm: Algorithm, unit: number) {
    this.firstComeFirstServed = algorithm !== 'astar' && algorithm !== 'jump';
    this.rounder = unit * ROUNDER;
  }

  get(cell: number): Entry | undefined {
    return this.open.get(cell);
  }

  get isEmpty(): boolean {
    return this.open.size === 0;
  }

  /** Adds an entry, in place of any other for its cell. */
  put(entry: Entry): void {
    const { cell, node } = entry;
    const old = this.open.get(cell);
    if (old !== undefined) this.count(old.node, -1);
    this.open.set(cell, entry);
    this.count(node, 1);
    this.heap.push(
      cell,
      this.round(node.f),
      this.firstComeFirstServed ? -this.arrivals++ : this.round(node.g),
    );
  }

  /** Takes out the entry that comes first, and says how it stood among the rest. There must be one. */
  take(): [Entry, Choice] {
    let entry: Entry | undefined;
    while (entry === undefined) entry = this.open.get(this.heap.pop());
    const candidates = this.open.size;
    const [tiedOnF, tiedOnG] = this.count(entry.node, -1);
    this.open.delete(entry.cell);
    return [entry, { reason: this.reasonFor(candidates, tiedOnF, tiedOnG), candidates, tiedOnF, tiedOnG }];
  }

  private reasonFor(candidates: number, tiedOnF: number, tiedOnG: number): Reason {
    if (candidates === 1) return 'only';
    if (tiedOnF === 1) return 'lowest-f';
    if (this.firstComeFirstServed) return 'oldest';
    return tiedOnG === 1 ? 'larger-g' : 'equal';
  }

  /** Returns the counts from before the change. */
  private count({ f, g }: SearchNode, change: number): [number, number] {
    return [
      tally(this.withF, this.round(f), change),
      tally(this.withFAndG, `${this.round(f)} ${this.round(g)}`, change),
    ];
  }

  private round(cost: number): number {
    return cost + this.rounder - this.rounder;
  }
}

function tally(counts: Map<number | string, number>, key: number | string, change: number): number {
  const count = counts.get(key) ?? 0;
  if (count + change === 0) counts.delete(key);
  else counts.set(key, count + change);
  return count;
}
