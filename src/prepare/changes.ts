import { forEachIn, surroundings } from '../graph/bodies.js';
import { Edges } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';

/** How a cell compares with the baseline. Only a gain can make a move cheaper. */
const SAME = 0;
const LOSS = 1;
const GAIN = 2;
/** Beyond this many gains, going through their shortcuts takes longer than a search. */
const MOST_GAINS = 128;

/** A move that the baseline lacks, or charges more for. */
export interface Shortcut {
  readonly from: number;
  readonly to: number;
  readonly cost: number;
}

/** How the map now differs from the baseline that was measured. It follows from those two maps alone. */
export class Changes {
  readonly baseline: MoverGraph;
  readonly now: MoverGraph;
  private readonly verdicts: Uint8Array;
  /** How many cells have each verdict. */
  private readonly counts: number[];
  /** The shortcuts by the cell that they leave, and in one list. Each is dropped when it is out of date. */
  private leaving: Map<number, Shortcut[]> | undefined = undefined;
  private listed: Shortcut[] | undefined = undefined;
  private version = -1;
  private readonly edges = new Edges();

  constructor(baseline: MoverGraph, now: MoverGraph) {
    this.baseline = baseline;
    this.now = now;
    this.verdicts = new Uint8Array(now.geometry.cellCount);
    this.counts = [this.verdicts.length, 0, 0];
    this.update();
  }

  get areNone(): boolean {
    return this.counts[SAME] === this.verdicts.length;
  }

  /** Catches up with the grid, and lists the shortcuts unless there are too many. The list lasts until one changes. */
  update(): readonly Shortcut[] | undefined {
    const { now, verdicts } = this;
    if (this.version !== now.sync().version) this.catchUp();
    if (this.counts[GAIN] > MOST_GAINS) return undefined;
    if (this.leaving === undefined) {
      this.leaving = new Map();
      for (let cell = -1; (cell = verdicts.indexOf(GAIN, cell + 1)) >= 0;) this.reviewAround(cell);
    }
    return (this.listed ??= [...this.leaving.values()].flat().sort((a, b) => a.from - b.from));
  }

  private catchUp(): void {
    const { now, counts } = this;
    const isKnown = now.forEachEditSince(this.version, (cell) => {
      this.judge(cell);
      if (counts[GAIN] > MOST_GAINS) this.leaving = this.listed = undefined;
      else if (this.leaving !== undefined && this.leaving.size + counts[GAIN] > 0) this.reviewAround(cell);
    });
    if (!isKnown) {
      this.leaving = this.listed = undefined;
      for (let cell = 0; cell < this.verdicts.length; cell++) this.judge(cell);
    }
    this.version = now.version;
  }

  private judge(cell: number): void {
    const { baseline, verdicts, counts } = this;
    const [old, now] = [baseline.terrain, this.now.terrain];
    const links = now.linksAt(cell).leaving;
    let gains = now.costs.at(cell) < old.costs.at(cell) || (old.fencesAt(cell) & ~now.fencesAt(cell)) !== 0;
    let differs = now.costs.at(cell) !== old.costs.at(cell) || old.fencesAt(cell) !== now.fencesAt(cell);
    for (const { to, cost } of links) {
      gains ||= cost < baseline.linkCost(cell, to);
      differs ||= cost > baseline.linkCost(cell, to);
    }
    differs ||= links.length !== old.linksAt(cell).leaving.length;
    counts[verdicts[cell]]--;
    counts[(verdicts[cell] = gains ? GAIN : differs ? LOSS : SAME)]++;
  }

  /** Looks again at every move that depends on a cell. */
  private reviewAround(cell: number): void {
    const { now } = this;
    forEachIn(now.geometry, surroundings(now.geometry, cell), (near) => this.review(near));
    for (const { from } of now.linksAt(cell).arriving) this.review(from);
  }

  private review(from: number): void {
    const { baseline, now, edges } = this;
    const shortcuts: Shortcut[] = [];
    for (let edge = now.isOpen(from) ? now.successors(from, edges) : 0; edge-- > 0;) {
      const [to, cost] = [edges.nodes[edge], edges.costs[edge]];
      if (!baseline.isOpen(from) || cost < baseline.costBetween(from, to)) shortcuts.push({ from, to, cost });
    }
    if (this.leaving!.delete(from) || shortcuts.length > 0) this.listed = undefined;
    if (shortcuts.length > 0) this.leaving!.set(from, shortcuts);
  }
}
