import { grown } from '../grid/arrays.js';
import { lowestBit } from '../grid/bits.js';
import { opposite } from '../grid/geometry.js';
import type { Moves } from './moves.js';

const NO_REGION = 0;
const NO_LABELS = new Int32Array(0);

/**
 * Which open cells are joined, counting a one-way move as a join. Cells in different regions have no path
 * between them.
 *
 * Labels are made on first need. A cell that opens joins its neighbours at once. A cell that closes keeps its
 * label, which can only make regions too large, until `settle` looks for what it split.
 */
export class Regions {
  private readonly moves: Moves;
  private labels = NO_LABELS;
  /** A union-find forest over the labels. */
  private parents = NO_LABELS;
  private labelCount = 0;
  private labelLimit = 0;
  private labelled = false;
  private readonly closed = new Set<number>();
  private version = 0;
  private edgeVersion = 0;
  /** The output of `listJoined`. */
  private readonly joined: number[] = [];
  /** The cells of the two floods of `race`, taking turns. */
  private floods = NO_LABELS;
  /** How many more cells `settle` may flood before labelling afresh is cheaper. */
  private allowance = 0;

  constructor(moves: Moves) {
    this.moves = moves;
  }

  /** Whether there are labels to read. Call `sync` first. */
  get known(): boolean {
    return this.labelled;
  }

  /** Whether the labels are exact. */
  get settled(): boolean {
    return this.labelled && this.closed.size === 0;
  }

  /** Catches up cheaply: after it, different regions still prove that there is no path. */
  sync(): void {
    const { moves } = this;
    const { edits } = moves;
    if (!this.labelled || this.version === edits.version) return;
    const usable = edits.remembers(this.version) && this.edgeVersion === moves.world.edgeVersion;
    for (let at = this.version; usable && at < edits.version; at++) {
      const cell = edits.cellAt(at);
      if (this.labels[cell] === NO_REGION) {
        if (moves.isOpen(cell)) this.open(cell);
      } else if (moves.isOpen(cell)) this.closed.delete(cell);
      else this.closed.add(cell);
    }
    this.version = edits.version;
    this.labelled = usable && this.labelCount + this.closed.size < this.labelLimit;
  }

  /** Makes the labels exact. */
  settle(): void {
    this.sync();
    if (this.settled) return;
    this.allowance = this.labelled ? 64 + (this.labels.length >> 2) : -1;
    for (const cell of this.closed) if (this.allowance >= 0) this.close(cell);
    this.closed.clear();
    if (this.allowance < 0) this.labelAll();
  }

  /** A number above 0 that the cells of one region share. Ask only about open cells. */
  regionOf(cell: number): number {
    return this.rootOf(this.labels[cell]);
  }

  /** The regions that a mover at `start` is in or, from inside a wall, can step into. */
  regionsFrom(start: number): number[] {
    const { moves } = this;
    if (moves.isOpen(start)) return [this.regionOf(start)];
    const exits = moves.links.from(start).map((link) => link.to);
    for (let rest = moves.stepsFrom(start); rest !== 0; rest &= rest - 1) {
      exits.push(moves.geometry.neighbor(start, lowestBit(rest)));
    }
    return exits.filter((cell) => moves.isOpen(cell)).map((cell) => this.regionOf(cell));
  }

  private labelAll(): void {
    const { moves } = this;
    const { cellCount, width, height } = moves.geometry;
    const labels = this.labels === NO_LABELS ? new Int32Array(cellCount) : this.labels.fill(NO_REGION);
    this.labels = labels;
    this.parents = new Int32Array(16);
    this.labelCount = 1;
    // On a plain map, the only labelled neighbours of an inland cell are those above it and to its left.
    const plain = moves.links.count === 0 && moves.world.fences.count === 0 && this.joiningDirections() < 16;
    for (let y = 0, cell = 0; y < height; y++) {
      for (let x = 0; x < width; x++, cell++) {
        if (!moves.isOpen(cell)) continue;
        if (plain && moves.geometry.isInland(x, y)) {
          labels[cell] = this.merge(labels[cell - 1], labels[cell - width]) || this.newLabel();
        } else {
          this.open(cell);
        }
      }
    }
    this.labelLimit = this.labelCount + 1024 + (cellCount >> 4);
    this.version = moves.edits.version;
    this.edgeVersion = moves.world.edgeVersion;
    this.labelled = true;
  }

  private open(cell: number): void {
    const { labels, joined } = this;
    let label = NO_REGION;
    for (let at = this.listJoined(cell) - 1; at >= 0; at--) label = this.merge(label, labels[joined[at]]);
    labels[cell] = label || this.newLabel();
  }

  /** Every piece that a closing cell cuts off holds one of its neighbours, so those are all it compares. */
  private close(cell: number): void {
    const neighbors = this.joined.slice(0, this.listJoined(cell));
    const region = this.regionOf(cell);
    this.labels[cell] = NO_REGION;
    let keeper = -1;
    for (const next of neighbors) {
      if (next === keeper || this.regionOf(next) !== region || this.allowance < 0) continue;
      keeper = keeper < 0 ? next : this.race(keeper, next, region);
    }
  }

  /**
   * Floods from two cells in turn, until they meet or one runs out and becomes a new region: twice the work
   * of the smaller side at most. Returns a cell that keeps the old region.
   */
  private race(first: number, second: number, region: number): number {
    const { labels, joined } = this;
    const ends = [0, 1];
    const add = (side: number, cell: number): void => {
      if (ends[side] >= this.floods.length) this.floods = grown(this.floods);
      this.floods[ends[side]] = cell;
      ends[side] += 2;
      labels[cell] = ~side;
    };
    add(0, first);
    add(1, second);
    let cutOff = -1;
    let met = false;
    for (let turn = 0; !met && cutOff < 0 && this.allowance-- >= 0; turn++) {
      const side = turn & 1;
      if (turn === ends[side]) cutOff = side;
      for (let at = cutOff < 0 ? this.listJoined(this.floods[turn]) - 1 : -1; at >= 0; at--) {
        if (labels[joined[at]] > 0) add(side, joined[at]);
        else if (labels[joined[at]] !== ~side) met = true;
      }
    }
    for (let side = 0; side < 2; side++) {
      const label = side === cutOff ? this.newLabel() : region;
      for (let at = side; at < ends[side]; at += 2) labels[this.floods[at]] = label;
    }
    return cutOff === 0 ? second : first;
  }

  /** A diagonal joins nothing new unless it may squeeze between two walls. */
  private joiningDirections(): number {
    const { rules, geometry } = this.moves;
    return rules.corners === 'squeeze' ? rules.directions : geometry.sides;
  }

  /** Lists in `joined` the labelled cells one move from `cell`, either way, and returns how many. */
  private listJoined(cell: number): number {
    const { labels, joined } = this;
    const { geometry, links, stepRules, world } = this.moves;
    const directions = this.joiningDirections();
    const outward = world.fences.count === 0 ? directions : stepRules.legalSteps(cell, directions);
    const y = geometry.yOf(cell);
    const x = cell - y * geometry.width;
    const inland = geometry.isInland(x, y);
    let count = 0;
    for (let rest = directions; rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const next = inland ? cell + geometry.offsets[direction] : geometry.beside(x, y, direction);
      if (next < 0 || labels[next] === NO_REGION) continue;
      if ((outward >> direction) & 1 || (stepRules.legalSteps(next, directions) >> opposite(direction)) & 1) {
        joined[count++] = next;
      }
    }
    if (links.count === 0) return count;
    for (const { to } of links.from(cell)) if (labels[to] !== NO_REGION) joined[count++] = to;
    for (const { from } of links.into(cell)) if (labels[from] !== NO_REGION) joined[count++] = from;
    return count;
  }

  /** Joins two regions, either of which may be `NO_REGION`, and returns a label for the whole. */
  private merge(a: number, b: number): number {
    if (a === b || a === NO_REGION || b === NO_REGION) return a | b;
    const rootA = this.rootOf(a);
    const rootB = this.rootOf(b);
    return (this.parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB));
  }

  private rootOf(label: number): number {
    const { parents } = this;
    while (parents[label] !== label) label = parents[label] = parents[parents[label]];
    return label;
  }

  private newLabel(): number {
    if (this.labelCount === this.parents.length) this.parents = grown(this.parents);
    return (this.parents[this.labelCount] = this.labelCount++);
  }
}
