import type { Geometry } from '../grid/geometry.js';
import type { Link } from '../grid/links.js';
import { type Box, boxOf, Metric } from '../graph/metric.js';
import type { Moves } from '../moves/moves.js';
import { boxAround, cluster } from './clusters.js';
import type { Heuristic } from './search.js';
import type { Targets } from './targets.js';

/** H = 0 turns A* into Dijkstra's algorithm. */
export const NO_HEURISTIC: Heuristic = { estimate: () => 0 };

/**
 * The cost of reaching the targets if there were no walls and all ground were the cheapest, times `weight`.
 * `diagonal` is the length to give a diagonal step.
 */
export function heuristicFor(
  moves: Moves,
  targets: Targets,
  weight = 1,
  diagonal = moves.rules.diagonalCost,
): Heuristic {
  if (targets.cells.length === 0) return NO_HEURISTIC;
  const simple = moves.geometry.flat && moves.links.count === 0 && targets.only >= 0;
  const straight = moves.cheapest * weight;
  const detour = moves.rules.diagonals ? diagonal : 2;
  if (simple) return new OpenGround(moves.geometry, targets.only, straight, detour);
  return new Beacons(moves, targets, straight, Metric.ofSteps(moves.geometry, detour));
}

/** The everyday case: one goal on a flat map. Manhattan distance, less what diagonals save. */
export class OpenGround implements Heuristic {
  readonly x: number;
  readonly y: number;
  readonly straight: number;
  readonly saving: number;

  constructor(geometry: Geometry, goal: number, straight: number, diagonal: number) {
    this.x = geometry.xOf(goal);
    this.y = geometry.yOf(goal);
    this.straight = straight;
    this.saving = 2 * straight - diagonal * straight;
  }

  estimate(_cell: number, x: number, y: number): number {
    const across = Math.abs(x - this.x);
    const down = Math.abs(y - this.y);
    // The lesser of the two, without the branch that `Math.min` compiles to.
    const diagonal = (across + down - Math.abs(across - down)) >> 1;
    return (across + down) * this.straight - diagonal * this.saving;
  }
}

/** A place to make for, and the least that is left to pay from there, in cheapest steps. */
interface Beacon {
  readonly box: Box;
  readonly rest: number;
}

/** Links that lie close together at both ends, taken as one that is as good as the best of them. */
interface Shortcut {
  readonly from: Box;
  readonly to: Box;
  readonly cost: number;
}

const MOST_SHORTCUTS = 64;
const shortcutsOf = new WeakMap<readonly Link[], Shortcut[]>();

/**
 * Any goals, layout, wrap and links: the true distance on the same map with its walls gone. Each target is a
 * beacon, and so is the entrance of each link that helps to reach one.
 */
class Beacons implements Heuristic {
  private readonly moves: Moves;
  private readonly beacons: Beacon[];
  private readonly scale: number;
  private readonly metric: Metric;

  constructor(moves: Moves, targets: Targets, straight: number, metric: Metric) {
    this.moves = moves;
    this.scale = straight;
    this.metric = metric;
    // With diagonals, the cells in reach of a box make a larger box. Without, they lie within a distance.
    const reach = Math.max(targets.within, 0);
    this.beacons = targets.groups.map(({ box }) =>
      moves.rules.diagonals
        ? { box: { u: box.u, v: box.v, reachU: box.reachU + reach, reachV: box.reachV + reach }, rest: 0 }
        : { box, rest: -reach },
    );
    if (moves.links.count > 0) this.addShortcuts(shortcutsIn(moves));
  }

  estimate(_cell: number, x: number, y: number): number {
    const { metric } = this;
    const { geometry } = this.moves;
    const u = geometry.uOf(x, y);
    const v = geometry.vOf(x, y);
    let least = Infinity;
    for (const { box, rest } of this.beacons) {
      const distance = metric.toBox(u, v, box) + rest;
      if (distance < least) least = distance;
    }
    return least > 0 ? least * this.scale : 0;
  }

  /** Dijkstra's algorithm over the shortcuts, backwards from the targets. */
  private addShortcuts(shortcuts: readonly Shortcut[]): void {
    const { metric } = this;
    const { cheapest } = this.moves;
    const waiting = shortcuts.map((shortcut) => ({ shortcut, rest: Infinity }));
    const offer = ({ box, rest }: Beacon): void => {
      for (const entry of waiting) {
        const beyond = Math.max(0, metric.betweenBoxes(entry.shortcut.to, box) + rest);
        entry.rest = Math.min(entry.rest, entry.shortcut.cost / cheapest + beyond);
      }
    };
    this.beacons.forEach(offer);
    while (waiting.length > 0) {
      const best = waiting.reduce((a, b) => (b.rest < a.rest ? b : a));
      waiting.splice(waiting.indexOf(best), 1);
      const beacon = { box: best.shortcut.from, rest: best.rest };
      const { u, v, reachU, reachV } = beacon.box;
      const radius = metric.across(reachU, reachV);
      if (this.beacons.some(({ box, rest }) => metric.toBox(u, v, box) + radius + rest <= best.rest))
        continue;
      this.beacons.push(beacon);
      offer(beacon);
    }
  }
}

function shortcutsIn({ links, geometry }: Moves): Shortcut[] {
  let shortcuts = shortcutsOf.get(links.all());
  if (shortcuts !== undefined) return shortcuts;
  const single = links
    .all()
    .map(({ from, to, cost }) => ({ from: boxOf(geometry, from), to: boxOf(geometry, to), cost }));
  shortcuts = cluster(
    single,
    MOST_SHORTCUTS,
    ({ from, to }, axis) => [from.u, from.v, to.u, to.v][axis],
    4,
  ).map((group) => ({
    from: boxAround(group.map(({ from }) => from)),
    to: boxAround(group.map(({ to }) => to)),
    cost: group.reduce((least, { cost }) => Math.min(least, cost), Infinity),
  }));
  shortcutsOf.set(links.all(), shortcuts);
  return shortcuts;
}
