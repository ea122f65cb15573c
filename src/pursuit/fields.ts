import { DistanceField } from '../field/distance-field.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { isSameList } from '../grid/arrays.js';
import { clamp } from '../grid/clamp.js';

/** Goals that take turns with a field spread it again each time, so a few have their own on any map. */
const FEWEST_FIELDS = 8;
/** More would seldom be in use at once, and a look-up goes through them all. */
const MOST_FIELDS = 64;
/** At about 16 bytes for each cell of a field that has spread everywhere, this is 128 MB. */
const MOST_CELLS = 2 ** 23;
/** A caller may go on reading the fields from this many of its last calls. */
const PROTECTED = 3;
/** The memory of a field that is no longer needed waits so many steps for another use. */
const LONGEST_IDLE = 64;

/** What a field was started from. A list is never changed once it has been used as a key. */
type Key = readonly number[];

export class CachedField extends DistanceField {
  key: Key = [];
  /** Of the graph when it was started: -1 until it has been. */
  version = -1;
  /** The count of look-ups when it was last given out. */
  usedAt = 0;
  /** How many steps have begun since it was last needed. */
  idleFor = 0;

  /** What would be lost by starting it afresh. After an edit that is nothing. */
  get workDone(): number {
    return this.version === this.graph.version ? this.queue.size : 0;
  }
}

/**
 * The distance fields of a crowd, for any graphs on its grid. It is only a cache: a field spreads as far as it is
 * asked, and may be put to another use once three others have been given out, so ask again rather than keep one.
 */
export class Fields {
  /** About how many it holds at once. It follows from the size of the grid alone. */
  readonly capacity: number;
  private held: CachedField[] = [];
  private lookUps = 1;

  constructor(cellCount: number) {
    this.capacity = clamp(MOST_CELLS / cellCount, FEWEST_FIELDS, MOST_FIELDS);
  }

  /** The field that leads to some cells, or that `start` makes for any other key. Sync the graph first. */
  to(graph: MoverGraph, key: Key, start?: (field: DistanceField) => void): CachedField {
    const field =
      this.held.find((held) => held.graph === graph && isSameList(held.key, key)) ?? this.vacate(graph);
    if (field.usedAt < this.lookUps) field.usedAt = ++this.lookUps;
    field.idleFor = 0;
    field.key = key;
    field.graph = graph;
    if (field.version === graph.version) return field;
    // If the game's rule throws, nothing half-made is kept.
    field.version = -1;
    if (start === undefined) field.restart(key);
    else start(field);
    field.version = graph.version;
    return field;
  }

  /** Begins a step. A field whose key is live counts as needed, even if none has asked for it. */
  sweep(isLive: (key: Key) => boolean): void {
    for (const field of this.held) field.idleFor = isLive(field.key) ? 0 : field.idleFor + 1;
    this.held = this.held.filter(({ idleFor }) => idleFor <= LONGEST_IDLE);
  }

  /** A field that the last step did not need, a new one, or else the one that is cheapest to spread again. */
  private vacate(graph: MoverGraph): CachedField {
    const { held } = this;
    let field = held.find(({ idleFor }) => idleFor > 1);
    if (field === undefined && held.length < this.capacity) held.push((field = new CachedField(graph)));
    field ??= held
      .filter(({ usedAt }) => usedAt <= this.lookUps - PROTECTED)
      .reduce((least, other) => (other.workDone < least.workDone ? other : least));
    field.version = -1;
    return field;
  }
}
