import { forEachIn, surroundings } from '../graph/bodies.js';
import { Edges } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { inChunks, type Work } from './work.js';

/** How a cell compares with the baseline. Only the last two can make a move cheaper. */
const SAME = 0;
const LOSS = 1;
const GAIN = 2;
/** It was a wall, and has the same fences, so every move of the baseline is as it was. */
const OPENED = 3;
/** In expansions, for one cell. */
const WORK_TO_COMPARE = 1;

/** A move that the baseline lacks, or charges more for. */
export interface Shortcut {
  readonly from: number;
  readonly to: number;
  readonly cost: number;
}

/** How the map now differs from the baseline that was measured. It follows from those two maps alone. */
export interface Changes {
  readonly now: MoverGraph;
  /** As of the last `update`. */
  areNone(): boolean;
  /** Whether nothing has changed, except that walls have opened. */
  areOpenings(): boolean;
  /** Catches up with the grid, and lists the shortcuts unless there are too many. The list lasts until one changes. */
  update(): readonly Shortcut[] | undefined;
}

/** Compares every cell, and again those that are edited meanwhile. Beyond `mostGains`, no shortcuts are listed. */
export function* compare(baseline: MoverGraph, now: MoverGraph, mostGains: number): Work<Changes> {
  const verdicts = new Uint8Array(now.geometry.cellCount);
  // How many cells have each verdict.
  const counts = [verdicts.length, 0, 0, 0];
  let { version } = now.sync();
  let shortcuts: readonly Shortcut[] | undefined;

  function judge(cell: number): void {
    counts[verdicts[cell]]--;
    verdicts[cell] = verdictOn(baseline, now, cell);
    counts[verdicts[cell]]++;
  }

  /** Judges the cells that were edited, and lists them unless that was every cell. */
  function catchUp(): number[] | undefined {
    const edited: number[] = [];
    const isKnown = now.sync().forEachEditSince(version, (cell) => edited.push(cell));
    for (const cell of isKnown ? edited : verdicts.keys()) judge(cell);
    version = now.version;
    return isKnown ? edited : undefined;
  }

  function* gains(): Generator<number> {
    for (const kind of [GAIN, OPENED])
      for (let cell = verdicts.indexOf(kind); cell >= 0; cell = verdicts.indexOf(kind, cell + 1)) yield cell;
  }

  yield* inChunks(verdicts.length, WORK_TO_COMPARE, (first, end) => {
    catchUp();
    for (let cell = first; cell < end; cell++) judge(cell);
  });
  return {
    now,
    areNone: () => counts[SAME] === verdicts.length,
    areOpenings: () => counts[LOSS] + counts[GAIN] === 0,
    update() {
      if (shortcuts && version === now.sync().version) return shortcuts;
      const edited = catchUp();
      if (counts[GAIN] + counts[OPENED] > mostGains) shortcuts = undefined;
      else if (edited && shortcuts) shortcuts = revise(baseline, now, shortcuts, edited);
      else shortcuts = revise(baseline, now, [], gains());
      return shortcuts;
    },
  };
}

function verdictOn(baseline: MoverGraph, now: MoverGraph, cell: number): number {
  const oldFences = baseline.terrain.fencesAt(cell);
  const fences = now.terrain.fencesAt(cell);
  const links = now.linksAt(cell).leaving;
  if (now.costAt(cell) < baseline.costAt(cell) || (oldFences & ~fences) !== 0)
    return baseline.isOpen(cell) || fences !== oldFences ? GAIN : OPENED;
  let differs = now.costAt(cell) > baseline.costAt(cell) || fences !== oldFences;
  for (const { to, cost } of links) {
    if (cost < baseline.linkCost(cell, to)) return GAIN;
    differs ||= cost > baseline.linkCost(cell, to);
  }
  return differs || links.length !== baseline.linksAt(cell).leaving.length ? LOSS : SAME;
}

/** Looks again at every move that depends on some cells. The list is in order of the cell that a shortcut leaves. */
function revise(
  baseline: MoverGraph,
  now: MoverGraph,
  old: readonly Shortcut[],
  cells: Iterable<number>,
): readonly Shortcut[] {
  const edges = new Edges();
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
      if (!baseline.isOpen(from) || cost < baseline.costBetween(from, to)) shortcuts.push({ from, to, cost });
    }
  }
  const isSame = keptCount === old.length && keptCount === shortcuts.length;
  return isSame ? old : shortcuts.sort((a, b) => a.from - b.from);
}
