import { inChunks, type Work } from '../work.js';

/** In expansions, for one node. */
export const WORK_A_NODE = 1 / 4;

/** A forest with each subtree's nodes together and their count at its top, and the place that each node went to. */
export type Preorder = Record<'items' | 'parents' | 'sizes' | 'places', Int32Array>;

/** Trees under one top, which is node 0. A node comes after its parent. */
export class Forest {
  readonly items = [0];
  private readonly parents = [0];

  /** Returns the new node. */
  add(item: number, parent: number): number {
    this.parents.push(parent);
    return this.items.push(item) - 1;
  }

  *inPreorder(): Work<Preorder> {
    const count = this.items.length;
    const [items, parents, sizes, below, places] = Array.from({ length: 5 }, () => new Int32Array(count));
    yield* inChunks(count - 1, WORK_A_NODE, (first, end) => {
      for (let node = count - 1 - first; node >= count - end; node--) {
        // How far the node comes after its parent. The next pass adds the parent's place.
        places[node] = 1 + below[this.parents[node]];
        below[this.parents[node]] += 1 + below[node];
      }
    });
    yield* inChunks(count, WORK_A_NODE, (first, end) => {
      for (let node = first; node < end; node++) {
        const parent = places[this.parents[node]];
        places[node] += parent;
        const place = places[node];
        items[place] = this.items[node];
        parents[place] = parent;
        sizes[place] = 1 + below[node];
      }
    });
    return { items, parents, sizes, places };
  }
}
