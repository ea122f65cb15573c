import { type MoverGraph, priceOfPath } from '../graph/mover-graph.js';
import { CellSearch } from '../search/cell-search.js';
import type { Outcome } from '../search/a-star.js';
import type { Goal } from '../search/goal.js';
import { discounted, emptyMap, heuristicFor } from '../search/heuristics.js';
import { listCells, type Route } from '../search/route.js';
import type { Scratch } from '../search/scratch.js';
import type { Request, Solver } from '../search/solver.js';
import { lookAlongLine } from '../search/straight-line.js';
import { Bitboards } from './bitboards.js';
import { Jumps } from './jumps.js';
import type { Rims } from './rims.js';
import { sharedRims, surveyOf } from './survey.js';

/** Each expansion looks at every goal. With more than this, stepping is quicker. */
const MOST_GOALS = 64;
/** Each cell of a patch is drawn on the bitboards and wiped again, which costs about as much as stepping on this many. */
const CELLS_A_PATCHED_CELL = 256;
const FEW_PATCHED_CELLS = 16;
/** A sliced search draws its patch in every slice, so after more edits than this it had better start afresh. */
const MOST_HIDDEN_EDITS = 256;

/** Jump search, wherever it is exact and quicker than stepping. */
export const jumpSearch: Solver = {
  start(request, scratch) {
    const { graph, goal, turnCost } = request;
    if (turnCost > 0 || !canJump(graph) || !suits(graph, goal)) return undefined;
    const { ground, favorsJumps } = surveyOf(graph.terrain);
    if (!favorsJumps) return undefined;
    // On open ground the straight way is often clear at any distance, which makes a small arena 1.7x as quick.
    return (
      lookAlongLine(request, Infinity) ?? new JumpSearch(request, scratch, sharedRims(graph.terrain, ground))
    );
  },
};

/** Whether jump search is exact for a mover. A diagonal of 2 ties with the detour that it prunes. */
export function canJump({ geometry, rules, stepPenalties }: MoverGraph): boolean {
  return !geometry.isHex && rules.diagonalCost < 2 && stepPenalties.length === 0 && Bitboards.suit(geometry);
}

/** A jump stops at every cell from which the goal might be seen, so that must be a small part of the map. */
function suits({ geometry, patch }: MoverGraph, { cells, within, inSight }: Goal): boolean {
  const lookouts = inSight ? cells.length * (2 * within + 1) ** 2 : 0;
  return (
    cells.length > 0 &&
    cells.length <= MOST_GOALS &&
    lookouts <= geometry.cellCount / 8 &&
    (patch?.states.size ?? 0) <= FEW_PATCHED_CELLS + geometry.cellCount / CELLS_A_PATCHED_CELL
  );
}

export class JumpSearch extends CellSearch {
  private readonly rims: Rims;
  private readonly graph: MoverGraph;
  private readonly mostPatched: number;
  private readonly overestimates: boolean;

  /** A weight only lets H overlook cheap cells. Any more, and cells would be closed again and again on plain ground. */
  constructor(request: Request, scratch: Scratch, rims: Rims) {
    const { graph, goal, weight } = request;
    const { ground, cheapCells } = rims;
    const saving = cheapCells.size * (ground - graph.cheapest) * graph.rules.diagonalCost;
    const even = emptyMap(request, ground);
    const share = (weight * graph.cheapest) / ground;
    const base = cheapCells.size > 0 && share < 1 ? discounted(even, saving, share) : even;
    super(request, scratch, new Jumps(graph, goal, rims), heuristicFor(request, base), true);
    this.rims = rims;
    this.graph = graph;
    this.overestimates = weight > 1 && cheapCells.size > 0;
    this.mostPatched = (graph.patch?.states.size ?? 0) + MOST_HIDDEN_EDITS;
  }

  override advance(work: number): Outcome | 'declined' {
    const { graph, rims } = this;
    const patched = graph.patch?.states.size ?? 0;
    if (patched > this.mostPatched || !rims.update()) return 'declined';
    if (patched > 0) rims.show(graph);
    const outcome = super.advance(work);
    if (patched > 0) rims.show();
    // A jump that is too expensive may pass over cells that are not, and the best place to stop may be among them.
    return outcome === 'limit' ? 'declined' : outcome;
  }

  protected override routeTo(node: number): Route {
    const { graph } = this;
    const route = super.routeTo(node);
    this.rims.scanner.keeps = true;
    // Where H is too high, a cell on the way may have got cheaper with no time to pass that on to the end.
    if (this.overestimates) route.cost = priceOfPath(graph, listCells(graph, route));
    return route;
  }
}
