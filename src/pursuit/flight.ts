import { stepDown } from '../field/descent.js';
import type { DistanceField } from '../field/distance-field.js';
import { startEscape } from '../field/escape.js';
import { Edges } from '../graph/graph.js';
import type { AStar } from '../search/a-star.js';
import type { Goal } from './goal.js';
import type { Pursuer } from './pursuer.js';

// These two are in cheapest steps.
/** Those who flee look between one and two times this far beyond the farthest of them. */
const FORESIGHT = 32;
/** No way to a refuge comes this near a threat. Whoever is inside gets out first. */
const CLEARANCE = 8;
/** Inside a threat's clearance, a move towards the threat costs this many times over, so it is made only by one who is cornered. */
const RELUCTANCE = 1024;
/** A move that gains less than it costs curves round the threat. What it wastes counts this many times over. */
const CURVING = 8;

/** Notes that a pursuer flees from a cell. Note them all before asking the way for any. */
export function addFleer(threat: Goal, cell: number): void {
  const stride = FORESIGHT * threat.graph.cheapest;
  const floor = Math.floor(threat.costFrom(cell) / stride) * stride;
  threat.escapeKey = undefined;
  threat.floor = Math.min(threat.floor, floor);
  threat.horizon = Math.max(threat.horizon, floor + 2 * stride);
}

/** The field that leads from a cell to a refuge: `undefined` if it is too near the threat to have one. */
export function escapeAt(threat: Goal, cell: number): DistanceField | undefined {
  const { graph, floor, horizon } = threat;
  const clearance = CLEARANCE * graph.cheapest;
  if (!graph.isOpen(cell) || threat.costFrom(cell, clearance) < Infinity) return undefined;
  // No list of sources begins with -1.
  threat.escapeKey ??= [-1, floor, horizon, ...threat.sources];
  const escape = threat.kind.fields.to(graph, threat.escapeKey, (field) =>
    startEscape(field, threat.field, { clearance, floor, horizon }),
  );
  return escape.reach(cell, Infinity) ? escape : undefined;
}

/** The cell to which a pursuer should move to get away from a threat: -1 if it is as safe as it can be. */
export function nextAway(threat: Goal, pursuer: Pursuer): number {
  const escape = escapeAt(threat, pursuer.cell);
  return escape === undefined ? (wayOut(threat, pursuer)[1] ?? -1) : stepDown(escape, pursuer.cell);
}

/**
 * The cells of the best way out of the clearance, or out of sight. One who is cornered dashes past the threat if it
 * can keep half its distance, and otherwise backs as far off as it can.
 */
export function wayOut(threat: Goal, { cell: start, graph, sightCost }: Pursuer): number[] {
  const safe = Math.min(CLEARANCE * graph.cheapest, sightCost);
  const here = threat.costFrom(start);
  // One that is out already, as when it only remembers, would be sent back out by any step in.
  const tooNear = here > safe && graph.isOpen(start) ? here : graph.cheapest / 2;
  const edges = new Edges();
  const outside = graph.geometry.cellCount;
  let farthest = start;
  const expand = (search: AStar): void => {
    const { current, g } = search;
    const gap = threat.costFrom(current);
    if (g < RELUCTANCE * graph.cheapest && gap > threat.costFrom(farthest)) farthest = current;
    if (gap > safe && current !== start) {
      const escape = sightCost > safe && gap <= threat.horizon ? escapeAt(threat, current) : undefined;
      return search.relax(outside, g + (escape?.costs[current] ?? 0), 0);
    }
    // It will ask again from each cell on the way, so the way must do from each.
    const widest = Math.max(...search.pathTo(current).map((cell) => threat.costFrom(cell)));
    for (let edge = graph.successors(current, edges) - 1; edge >= 0; edge--) {
      const next = threat.costFrom(edges.nodes[edge]);
      if (2 * next < widest || next <= tooNear) continue;
      const curve = 1 + CURVING * Math.max(0, 1 - (next - gap) / edges.costs[edge]);
      const reluctance = !graph.isOpen(current) ? 1 : next > gap ? curve : RELUCTANCE;
      // Of ways that are equally quick, the one that points straight away is best.
      const slant = graph.cheapest / (2 + threat.kind.ruler.line(edges.nodes[edge], nearest));
      search.relax(edges.nodes[edge], g + reluctance * edges.costs[edge] + slant, 0);
    }
  };
  const nearest = threat.nearestBy(start);
  const search = threat.kind.search(start, expand, (node) => node === outside);
  return search.advance(Infinity) === 'found' ? search.pathTo(outside).slice(0, -1) : search.pathTo(farthest);
}
