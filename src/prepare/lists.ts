import { inTurn, type Work, WORK_TO_SKIP } from './work.js';

/**
 * For each node, a list of edges or of a label's entries. Each is three numbers: the node or hub that it leads
 * to, its length, and a tag from which its path can be found.
 */
export type Lists = number[][];
export const LENGTH = 1;
export const TAG = 2;
export const STRIDE = 3;

/** Lists packed for reading. A node's items run from its place in `firsts` to the next one's. */
export interface Packed {
  readonly firsts: Int32Array;
  readonly targets: Int32Array;
  readonly lengths: Float32Array | Float64Array;
  readonly tags: Int32Array;
  readonly bytes: number;
}

/** What a packed item is likely to take. */
export const itemBytes = (areLengthsWhole: boolean): number => (areLengthsWhole ? 12 : 16);

export function* emptyLists(count: number): Work<Lists> {
  const lists: Lists = [];
  yield* inTurn(count, (node) => {
    lists[node] = [];
    return WORK_TO_SKIP;
  });
  return lists;
}

/** Where the edge to a node is in a list, or else the end of the list. */
export function placeOf(edges: readonly number[], target: number): number {
  let at = 0;
  while (at < edges.length && edges[at] !== target) at += STRIDE;
  return at;
}

/** Adds an edge, or shortens the one to the same node. Returns how many edges are new. */
export function putEdge(edges: number[], target: number, length: number, tag: number): number {
  const at = placeOf(edges, target);
  if (at === edges.length) {
    edges.push(target, length, tag);
    return 1;
  }
  if (length < edges[at + LENGTH]) edges.splice(at, STRIDE, target, length, tag);
  return 0;
}

/** Lengths take half the room where that loses nothing, as with whole costs. */
export function* pack(lists: Lists): Work<Packed> {
  const firsts = new Int32Array(lists.length + 1);
  let fitsFloats = true;
  yield* inTurn(lists.length, (node) => {
    const list = lists[node];
    firsts[node + 1] = firsts[node] + list.length / STRIDE;
    for (let at = LENGTH; at < list.length; at += STRIDE) fitsFloats &&= Math.fround(list[at]) === list[at];
    return WORK_TO_SKIP * (1 + list.length / STRIDE);
  });
  const count = firsts[lists.length];
  const targets = new Int32Array(count);
  const tags = new Int32Array(count);
  const lengths = new (fitsFloats ? Float32Array : Float64Array)(count);
  yield* inTurn(lists.length, (node) => {
    const list = lists[node];
    for (let at = 0, item = firsts[node]; at < list.length; at += STRIDE, item++) {
      targets[item] = list[at];
      lengths[item] = list[at + LENGTH];
      tags[item] = list[at + TAG];
    }
    return WORK_TO_SKIP * (1 + list.length / STRIDE);
  });
  return { firsts, targets, lengths, tags, bytes: firsts.byteLength + 8 * count + lengths.byteLength };
}
