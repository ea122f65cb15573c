import { footprint, forEachIn } from '../graph/bodies.js';
import type { MoverGraph } from '../graph/mover-graph.js';

/** How long entering an open cell by a straight step takes: its cost, with no penalty of any kind. */
export function timeAt({ geometry, rules, terrain: { prices } }: MoverGraph, cell: number): number {
  if (rules.size === 1) return prices.ofTileAt(cell);
  let slowest = 0;
  forEachIn(geometry, footprint(geometry, cell, rules.size), (under) => {
    slowest = Math.max(slowest, prices.ofTileAt(under));
  });
  return slowest;
}
