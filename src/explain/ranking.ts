import { Heap } from '../search/heap.js';
import { rounded } from '../search/open-list.js';
import type { Algorithm, Choice, Reason, SearchNode } from './types.js';

/** The open list of a lesson, with each algorithm's rule for ties and a count of them. */
export interface Ranking {
  /** By cell. */
  readonly open: ReadonlyMap<number, SearchNode>;
  /** Adds a node, in place of any other for its cell. */
  put: (node: SearchNode, cell: number) => void;
  /** Takes out the node that comes first, and says how it stood among the rest. There must be one. */
  take: () => { cell: number; current: SearchNode; choice: Choice };
}

/** `unit` is the cost of a cheapest move. */
export function rankingFor(algorithm: Algorithm, unit: number): Ranking {
  const firstComeFirstServed = algorithm !== 'astar' && algorithm !== 'jump';
  const heap = new Heap();
  const open = new Map<number, SearchNode>();
  /** How many open nodes have each F, and each F and G. */
  const tallies = new Map<number | string, number>();
  let arrivals = 0;
  return { open, put, take };

  function put(node: SearchNode, cell: number): void {
    if (open.has(cell)) tally(open.get(cell)!, -1);
    open.set(cell, node);
    tally(node, 1);
    heap.push(cell, rounded(node.f, unit), firstComeFirstServed ? -arrivals++ : rounded(node.g, unit));
  }

  function take(): ReturnType<Ranking['take']> {
    let cell = heap.pop();
    while (!open.has(cell)) cell = heap.pop();
    const current = open.get(cell)!;
    const candidates = open.size;
    const [tiedOnF, tiedOnG] = tally(current, -1);
    open.delete(cell);
    return {
      cell,
      current,
      choice: { reason: reasonFor(candidates, tiedOnF, tiedOnG), candidates, tiedOnF, tiedOnG },
    };
  }

  function reasonFor(candidates: number, tiedOnF: number, tiedOnG: number): Reason {
    if (candidates === 1) return 'only';
    if (tiedOnF === 1) return 'lowest-f';
    if (firstComeFirstServed) return 'oldest';
    return tiedOnG === 1 ? 'larger-g' : 'equal';
  }

  /** Returns the counts from before the change. */
  function tally({ f, g }: SearchNode, change: number): number[] {
    return [rounded(f, unit), `${rounded(f, unit)} ${rounded(g, unit)}`].map((key) => {
      const count = tallies.get(key) ?? 0;
      if (count + change === 0) tallies.delete(key);
      else tallies.set(key, count + change);
      return count;
    });
  }
}
