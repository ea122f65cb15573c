import { forEachIn, surroundings } from '../graph/bodies.js';
import { Edges } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { inChunks, type Work } from './work.js';

/** How a cell compares with the baseline. Only a gain can make a move cheaper. */
const SAME = 0;
const LOSS = 1;
const GAIN = 2;
/** In expansions, for one cell. */
const WORK_TO_COMPARE = 1;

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
  /** Beyond this many gains, going through their shortcuts takes longer than a search. */
  private readonly mostGains: number;
  private readonly verdicts: Uint8Array;
  /** How many cells have each verdict. */
  private readonly counts: number[];
  /** In order of the cell that they leave. */
  private shortcuts: readonly Shortcut[] | undefined = undefined;
  private version: number;
  private readonly edges = new Edges();

  private constructor(baseline: MoverGraph, now: MoverGraph, mostGains: number) {
    this.baseline = baseline;
    this.now = now;
    this.mostGains = mostGains;
    this.verdicts = new Uint8Array(now.geometry.cellCount);
    this.counts = [this.verdicts.length, 0, 0];
    this.version = now.sync().version;
  }

  /** Compares every cell. Those that are edited meanwhile are compared again. */
  static *between(baseline: MoverGraph, now: MoverGraph, mostGains: number): Work<Changes> {
    const changes = new Changes(baseline, now, mostGains);
    yield* inChunks(changes.verdicts.length, WORK_TO_COMPARE, (first, end) => {
      changes.catchUp();
      for (let cell = first; cell < end; cell++) changes.judge(cell);
    });
    return changes;
  }

  get areNone(): boolean {
    return this.counts[SAME] === this.verdicts.length;
  }

  /** Catches up with the grid, and lists the shortcuts unless there are too many. The list lasts until one changes. */
  update(): readonly Shortcut[] | undefined {
    const { counts, shortcuts } = this;
    if (shortcuts && this.version === this.now.sync().version) return shortcuts;
    const edited = this.catchUp();
    if (counts[GAIN] > this.mostGains) this.shortcuts = undefined;
    else if (edited && shortcuts) this.shortcuts = this.revise(shortcuts, edited);
    else this.shortcuts = this.revise([], this.gains());
    return this.shortcuts;
  }

  /** Judges the cells that were edited, and lists them unless that was every cell. */
  private catchUp(): number[] | undefined {
    const now = this.now.sync();
    const edited: number[] = [];
    const isKnown = now.forEachEditSince(this.version, (cell) => edited.push(cell));
    for (const cell of isKnown ? edited : this.verdicts.keys()) this.judge(cell);
    this.version = now.version;
    return isKnown ? edited : undefined;
  }

  private judge(cell: number): void {
    const { verdicts, counts } = this;
    counts[verdicts[cell]]--;
    verdicts[cell] = this.verdictOn(cell);
    counts[verdicts[cell]]++;
  }

  private verdictOn(cell: number): number {
    const { baseline, now } = this;
    const oldFences = baseline.terrain.fencesAt(cell);
    const fences = now.terrain.fencesAt(cell);
    const links = now.linksAt(cell).leaving;
    if (now.costAt(cell) < baseline.costAt(cell) || (oldFences & ~fences) !== 0) return GAIN;
    let differs = now.costAt(cell) > baseline.costAt(cell) || fences !== oldFences;
    for (const { to, cost } of links) {
      if (cost < baseline.linkCost(cell, to)) return GAIN;
      differs ||= cost > baseline.linkCost(cell, to);
    }
    return differs || links.length !== baseline.linksAt(cell).leaving.length ? LOSS : SAME;
  }

  private *gains(): Generator<number> {
    const { verdicts } = this;
    for (let cell = verdicts.indexOf(GAIN); cell >= 0; cell = verdicts.indexOf(GAIN, cell + 1)) yield cell;
  }

  /** Looks again at every move that depends on some cells. */
  private revise(old: readonly Shortcut[], cells: Iterable<number>): readonly Shortcut[] {
    const { baseline, now, edges } = this;
    const origins = new Set<number>();
    for (const cell of cells) {
      forEachIn(now.geometry, surroundings(now.geometry, cell), (near) => origins.add(near));
      for (const { from } of now.linksAt(cell).arriving) origins.add(from);
    }
    const shortcuts = old.filter(({ from }) => !origins.has(from));
    const keptCount = shortcuts.length;
    for (const from of origins) {
      const edgeCount = now.isOpen(from) ? now.successors(from, edges) : 0;
      for (let edge = 0; edge < edgeCount; edge++) {
        const to = edges.nodes[edge];
        const cost = edges.costs[edge];
        if (!baseline.isOpen(from) || cost < baseline.costBetween(from, to))
          shortcuts.push({ from, to, cost });
      }
    }
    const isSame = keptCount === old.length && keptCount === shortcuts.length;
    return isSame ? old : shortcuts.sort((a, b) => a.from - b.from);
  }
}
