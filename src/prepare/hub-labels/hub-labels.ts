import { type Core, type Meeting, NO_WAY, START } from '../core.js';
import { pack, type Packed } from '../lists.js';
import { addRun } from '../runs.js';
import { inChunks, type Work } from '../work.js';
import { type Preorder, WORK_A_NODE } from './forest.js';
import type { Labelling } from './labelling.js';

/**
 * Finished labels, packed for reading. A question merges the labels near one end, the source, into ways to the
 * hubs, and then meets those from the other end.
 */
export class HubLabels implements Meeting {
  readonly bytes: number;
  sourceEnd = START;
  source = 0;
  shortest = NO_WAY;
  /** The shortest meeting: its node at the other end, and that node's entry for the hub, or -1 if it needs no hub. */
  private meetingNode = 0;
  private meetingEntry = 0;
  /** By end. */
  private readonly labels: readonly Packed[];
  /** For each node of the trails, its run and the next node. In preorder, a trail keeps to a few cache lines. */
  private readonly runs: Int32Array;
  private readonly nextNodes: Int32Array;
  /** By hub: the shortest way to it. */
  private readonly ways: Float64Array;
  /** The points whose labels the ways came from, the first entry that was read of each, and how far each is from the source. */
  private readonly merged: number[] = [];
  private readonly firstsMerged: number[] = [];
  private readonly leads: number[] = [];
  private mergedCount = 0;

  private constructor(labels: Packed[], { items, parents }: Preorder, hubCount: number) {
    this.bytes = labels.reduce((sum, { bytes }) => sum + bytes, 8 * items.length + 8 * hubCount);
    this.labels = [labels[0], labels.at(-1)!];
    this.runs = items;
    this.nextNodes = parents;
    this.ways = new Float64Array(hubCount).fill(NO_WAY);
  }

  static *of({ labels, trails, hubCount }: Labelling): Work<HubLabels> {
    const preorder = yield* trails.inPreorder();
    const packed: Packed[] = [];
    for (const lists of labels) {
      const side = yield* pack(lists);
      const { tags } = side;
      yield* inChunks(tags.length, WORK_A_NODE, (first, end) => {
        for (let entry = first; entry < end; entry++) tags[entry] = preorder.places[tags[entry]];
      });
      packed.push(side);
    }
    return new HubLabels(packed, preorder, hubCount);
  }

  /** Forgets the ways, and takes a new source. */
  restart(end: number, source: number): void {
    const { ways, merged } = this;
    const { firsts, targets } = this.labels[this.sourceEnd];
    while (this.mergedCount > 0) {
      const point = merged[--this.mergedCount];
      const stop = firsts[point + 1];
      for (let entry = this.firstsMerged[this.mergedCount]; entry < stop; entry++)
        ways[targets[entry]] = NO_WAY;
    }
    this.sourceEnd = end;
    this.source = source;
  }

  read(end: number, point: number, lead: number, goesOn: boolean): void {
    const { ways } = this;
    const { firsts, targets, lengths } = this.labels[end];
    const stop = firsts[point + 1];
    // A point's own entry is its last.
    const first = goesOn ? firsts[point] : stop - 1;
    if (end === this.sourceEnd) {
      this.merged[this.mergedCount] = point;
      this.firstsMerged[this.mergedCount] = first;
      this.leads[this.mergedCount++] = lead;
      for (let entry = first; entry < stop; entry++) {
        const old = ways[targets[entry]];
        const length = lead + lengths[entry];
        // The lesser of the two. Which it is cannot be predicted, so a branch would cost more.
        ways[targets[entry]] = (old + length - Math.abs(old - length)) / 2;
      }
      return;
    }
    let shortest = this.shortest - lead;
    for (let entry = first; entry < stop; entry++) {
      if (ways[targets[entry]] + lengths[entry] >= shortest) continue;
      shortest = ways[targets[entry]] + lengths[entry];
      this.meetingNode = point;
      this.meetingEntry = entry;
    }
    this.shortest = shortest + lead;
  }

  meetAt(node: number, length: number): void {
    if (length >= this.shortest) return;
    this.shortest = length;
    this.meetingNode = node;
    this.meetingEntry = -1;
  }

  /** The runs from one end to where the shortest meeting is. */
  runsFrom(end: number, core: Core): number[] {
    let { meetingNode: point, meetingEntry: entry } = this;
    if (entry < 0) return core.runsTo(end, point);
    const { firsts, targets, lengths, tags } = this.labels[end];
    const hub = this.labels[1 - this.sourceEnd].targets[entry];
    for (let at = 0; end === this.sourceEnd; at++) {
      point = this.merged[at];
      entry = this.firstsMerged[at];
      // A label is in order of hubs.
      while (targets[entry] < hub && entry + 1 < firsts[point + 1]) entry++;
      if (targets[entry] === hub && this.leads[at] + lengths[entry] === this.ways[hub]) break;
    }
    const runs = core.runsTo(end, point);
    for (let node = tags[entry]; node > 0; node = this.nextNodes[node]) addRun(runs, this.runs[node]);
    return runs;
  }
}
