import { DistanceField } from '../field/distance-field.js';
import type { MoverGraph } from '../graph/mover-graph.js';

/** Goals that take turns with a field spread it again each time, so a few have their own on any map. */
const FEWEST_FIELDS = 8;
/** More would seldom be in use at once, and a look-up goes through them all. */
const MOST_FIELDS = 64;
const MOST_BYTES = 128 * 2 ** 20;
/** A caller may go on reading the fields from this many of its last calls. */
const PROTECTED = 3;

/** What a field was started from. A list is never changed once it has been used as a key. */
type Key = readonly number[];

export function isSameList(a: Key, b: Key): boolean {
  return a === b || (a.length === b.length && a.every((item, at) => item === b[at]));
}

export class CachedField extends DistanceField {
  key: Key = [];
  /** Of the graph when it was started: -1 until it has been. */
  version = -1;
  /** The count of look-ups when it was last given out. */
  usedAt = 0;
}

/**
 * The distance fields of a crowd, for any graphs on its grid. It is only a cache: a field spreads as far as it is
 * asked, and may be put to another use once three others have been given out, so ask again rather than keep one.
 */
export class Fields {
  private held: CachedField[] = [];
  /** Held weakly: the next field need not be allocated, and what none needs is freed. */
  private spares = new WeakRef<CachedField[]>([]);
  private lookUps = 1;
  private sweptAt = 0;

  /** The field that leads to some cells. Sync the graph first. */
  to(graph: MoverGraph, sources: Key): CachedField {
    return this.keyed(graph, sources, restart);
  }

  /** The field that `start` makes for a key. */
  keyed(graph: MoverGraph, key: Key, start: (field: DistanceField, key: Key) => void): CachedField {
    const field = this.find(graph, key) ?? this.vacate(graph);
    if (field.usedAt < this.lookUps) field.usedAt = ++this.lookUps;
    field.key = key;
    field.graph = graph;
    if (field.version === graph.version) return field;
    // If the game's rule throws, nothing half-made is kept.
    field.version = -1;
    start(field, key);
    field.version = graph.version;
    return field;
  }

  /** Begins a step. A field is kept if the last step used it, or if its key is one of some that may be used again. */
  sweep(keys: ReadonlySet<Key>): void {
    const { held } = this;
    this.held = [];
    for (const field of held) {
      if (!this.hasRoom) break;
      if (field.usedAt > this.sweptAt || keys.has(field.key)) this.held.push(field);
      else this.spares = new WeakRef([...(this.spares.deref() ?? []), field]);
    }
    this.sweptAt = ++this.lookUps;
  }

  private get hasRoom(): boolean {
    const { held } = this;
    const bytes = held.reduce((sum, { costs, queue }) => sum + costs.byteLength + queue.lists.byteLength, 0);
    return held.length < FEWEST_FIELDS || (held.length < MOST_FIELDS && bytes < MOST_BYTES);
  }

  private find(graph: MoverGraph, key: Key): CachedField | undefined {
    for (const field of this.held) if (field.graph === graph && isSameList(field.key, key)) return field;
    return undefined;
  }

  /** A spare field, a new one, or else the one that is cheapest to spread again. */
  private vacate(graph: MoverGraph): CachedField {
    const { held } = this;
    let field: CachedField;
    if (this.hasRoom) {
      field = this.spares.deref()?.pop() ?? new CachedField(graph);
      held.push(field);
    } else {
      field = held
        .filter(({ usedAt }) => usedAt <= this.lookUps - PROTECTED)
        .reduce((least, other) => (other.queue.size < least.queue.size ? other : least));
    }
    field.version = -1;
    return field;
  }
}

function restart(field: DistanceField, sources: Key): void {
  field.restart(sources);
}
