import { inTurn, type Work, WORK_TO_SKIP } from './work.js';

/** For each node, a list of edges. Each is three numbers: its target, its length, and a tag that gives its path. */
export type Lists = number[][];
export const LENGTH = 1;
export const TAG = 2;
export const STRIDE = 3;

export function* emptyLists(count: number): Work<Lists> {
  const lists: Lists = [];
  yield* inTurn(count, (node) => {
    lists[node] = [];
    return WORK_TO_SKIP;
  });
  return lists;
}

/** Where the edge to a node is in a list, or else the end of the list. */
function placeOf(edges: readonly number[], target: number): number {
  let at = 0;
  while (at < edges.length && edges[at] !== target) at += STRIDE;
  return at;
}

/** Adds an edge, or shortens the one to the same node. */
export function putEdge(edges: number[], target: number, length: number, tag: number): void {
  const at = placeOf(edges, target);
  if (at === edges.length) {
    edges.push(target, length, tag);
  } else if (length < edges[at + LENGTH]) {
    edges[at + LENGTH] = length;
    edges[at + TAG] = tag;
  }
}

/** The last edge takes its place. */
export function removeEdge(edges: number[], target: number): void {
  const at = placeOf(edges, target);
  for (let part = TAG; part >= 0; part--) {
    edges[at + part] = edges[edges.length - 1];
    edges.pop();
  }
}

/** Lists of edges, or of a label's entries, that are written once and in order. */
export class Packed {
  size = 0;
  /** A list runs from its place here to the next one's. */
  readonly firsts: Int32Array;
  targets: Int32Array;
  /** The bits of a target that name a node. */
  readonly mask: number;
  /** They take half the room for as long as that loses nothing, as with whole costs. */
  lengths: Float32Array | Float64Array;

  constructor(listCount: number, capacity: number, mask = -1) {
    this.mask = mask;
    this.firsts = new Int32Array(listCount + 1);
    this.targets = new Int32Array(capacity);
    this.lengths = new Float32Array(capacity);
  }

  get bytes(): number {
    return this.firsts.byteLength + this.size * (4 + this.lengths.BYTES_PER_ELEMENT);
  }

  add(target: number, length: number): void {
    this.lengths[this.size] = length;
    if (this.lengths[this.size] !== length) {
      this.lengths = new Float64Array(this.lengths);
      this.lengths[this.size] = length;
    }
    this.targets[this.size++] = target;
  }

  /** Where a target is in a list that has it. */
  find(list: number, target: number): number {
    const { targets, mask } = this;
    let at = this.firsts[list];
    while ((targets[at] & mask) !== target) at++;
    return at;
  }

  /** Gives back the capacity that was not used. */
  trim(): this {
    this.targets = this.targets.slice(0, this.size);
    this.lengths = this.lengths.slice(0, this.size);
    return this;
  }
}
