import { DistanceField } from '../field/distance-field.js';
import type { EscapeLimits } from '../field/escape.js';
import { Edges } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';

export function isSameList(a: readonly number[], b: readonly number[]): boolean {
  return a === b || (a.length === b.length && a.every((item, at) => item === b[at]));
}

/** Remembers which sources, on which version of a graph, something was last worked out for. */
export class Stamp {
  sources: readonly number[] = [];
  private version = -1;

  /** Notes the present ones, and says whether they are others. */
  renew({ version }: MoverGraph, sources: readonly number[]): boolean {
    if (version === this.version && sources === this.sources) return false;
    const isNew = version !== this.version || !isSameList(sources, this.sources);
    this.version = version;
    this.sources = sources;
    return isNew;
  }
}

/** A distance field that starts again only when its sources or the map have changed. */
export class CachedField {
  readonly stamp = new Stamp();
  private field: DistanceField | undefined = undefined;

  /** How many cells it has spread to. */
  get size(): number {
    return this.field?.queue.size ?? 0;
  }

  get bytes(): number {
    return bytesOf(this.field);
  }

  to(graph: MoverGraph, sources: readonly number[]): DistanceField {
    const field = (this.field ??= new DistanceField(graph));
    if (this.stamp.renew(graph, sources)) field.restart(sources);
    return field;
  }
}

/** How many legal moves the cells round some sources are from them: a flood that grows one ring at a time. */
export class Rings {
  private readonly graph: MoverGraph;
  private readonly stamp = new Stamp();
  private readonly edges = new Edges();
  /** For each cell reached, its place in the lists below, plus one. */
  private readonly places: Int32Array;
  private readonly cells: number[] = [];
  private readonly moveCounts: number[] = [];
  private readonly roots: number[] = [];
  private count = 0;
  private expanded = 0;
  /** The span of the cells reached, which answers for most of a horde without a look at memory. */
  private first = 0;
  private last = 0;

  constructor(graph: MoverGraph) {
    this.graph = graph;
    this.places = new Int32Array(graph.geometry.cellCount);
  }

  /** Each of the three lists takes up to 8 bytes a cell. */
  get bytes(): number {
    return this.places.byteLength + 3 * 8 * this.cells.length;
  }

  round(sources: readonly number[]): this {
    if (!this.stamp.renew(this.graph, sources)) return this;
    while (this.count > 0) this.places[this.cells[--this.count]] = 0;
    this.expanded = this.last = 0;
    this.first = this.places.length;
    for (const cell of sources) if (this.graph.isOpen(cell)) this.add(cell, 0, cell);
    return this;
  }

  /** The fewest moves from an open cell to a source: `Infinity` if that is above `limit`. */
  movesFrom(cell: number, limit: number): number {
    const { moveCounts, edges } = this;
    while (this.expanded < this.count && moveCounts[this.expanded] < limit && !this.has(cell)) {
      const at = this.expanded;
      const count = this.graph.predecessors(this.cells[at], edges);
      for (let edge = 0; edge < count; edge++)
        this.add(edges.nodes[edge], moveCounts[at] + 1, this.roots[at]);
      this.expanded++;
    }
    const place = this.has(cell) ? this.places[cell] : 0;
    return place > 0 && moveCounts[place - 1] <= limit ? moveCounts[place - 1] : Infinity;
  }

  /** The source that `movesFrom` has counted to. */
  sourceOf(cell: number): number {
    return this.roots[this.places[cell] - 1];
  }

  private has(cell: number): boolean {
    return cell >= this.first && cell <= this.last && this.places[cell] !== 0;
  }

  private add(cell: number, moveCount: number, root: number): void {
    if (this.places[cell] !== 0) return;
    this.cells[this.count] = cell;
    this.moveCounts[this.count] = moveCount;
    this.roots[this.count] = root;
    this.places[cell] = ++this.count;
    this.first = Math.min(this.first, cell);
    this.last = Math.max(this.last, cell);
  }
}

/** The map-sized memory that a goal borrows. Each part is made on first need, and all of it is only a cache. */
export class Sheet {
  exact = new CachedField();
  lagging = new CachedField();
  rings: Rings | undefined = undefined;
  escape: DistanceField | undefined = undefined;
  /** What `escape` was made for. */
  escapeFor: (EscapeLimits & { version: number; sources: readonly number[] }) | undefined = undefined;
  borrower: object | undefined = undefined;

  get bytes(): number {
    return this.exact.bytes + this.lagging.bytes + bytesOf(this.escape) + (this.rings?.bytes ?? 0);
  }
}

/** Goals that take turns with a sheet spread their fields again each time, so a few get their own on any map. */
const FEWEST_SHEETS = 4;
/** More would seldom be in use at once, and lending looks at them all. */
const MOST_SHEETS = 32;
const MOST_BYTES = 256 * 2 ** 20;

/** The sheets of one kind of mover. A thousand goals, each with a small field, take turns with one. */
export class Sheets {
  private lent: Sheet[] = [];
  /** Held weakly: the next goal need not allocate, and what no goal needs is freed. */
  private spares = new WeakRef<Sheet[]>([]);

  /** A spare sheet, a new one, or else the one that is cheapest to fill again. */
  lend(borrower: object): Sheet {
    const { lent } = this;
    let sheet: Sheet;
    if (hasRoom(lent)) {
      sheet = this.spares.deref()?.pop() ?? new Sheet();
      lent.push(sheet);
    } else {
      sheet = lent.reduce((least, other) => (sizeOf(other) < sizeOf(least) ? other : least));
    }
    sheet.borrower = borrower;
    return sheet;
  }

  /** Lets go of the sheets that were given back, and of those that there is no room for now that others have grown. */
  shrink(): void {
    const kept: Sheet[] = [];
    for (const sheet of this.lent) {
      if (sheet.borrower === undefined) this.addSpare(sheet);
      else if (hasRoom(kept)) kept.push(sheet);
      else sheet.borrower = undefined;
    }
    this.lent = kept;
  }

  private addSpare(sheet: Sheet): void {
    const spares = this.spares.deref() ?? [];
    spares.push(sheet);
    this.spares = new WeakRef(spares);
  }
}

function hasRoom(sheets: readonly Sheet[]): boolean {
  if (sheets.length < FEWEST_SHEETS) return true;
  return sheets.length < MOST_SHEETS && sheets.reduce((sum, { bytes }) => sum + bytes, 0) < MOST_BYTES;
}

function sizeOf({ exact, lagging }: Sheet): number {
  return exact.size + lagging.size;
}

function bytesOf(field: DistanceField | undefined): number {
  return field === undefined ? 0 : field.costs.byteLength + field.queue.lists.byteLength;
}
