import type { MoverGraph } from '../graph/mover-graph.js';
import { CellSearch } from '../search/cell-search.js';
import type { Outcome } from '../search/a-star.js';
import type { Goal } from '../search/goal.js';
import { Discounted, emptyMap, heuristicFor } from '../search/heuristics.js';
import type { Scratch } from '../search/scratch.js';
import type { Request, Solver } from '../search/solver.js';
import { Bitboards } from './bitboards.js';
import { Jumps } from './jumps.js';
import type { Rims } from './rims.js';
import { surveyOf } from './survey.js';

/** Every jump looks at each goal and each patched cell. With more than this, stepping is quicker. */
const MOST_BOXES = 64;

/** Jump search, wherever it is exact and quicker than stepping. */
export const jumpSearch: Solver = {
  start(request, scratch) {
    const { graph, goal, turnCost } = request;
    if (turnCost > 0 || !canJump(graph) || !suits(graph, goal)) return undefined;
    const survey = surveyOf(graph.terrain).update();
    return survey.favorsJumps ? new JumpSearch(request, scratch, survey.boards()) : undefined;
  },
};

/** Whether jump search is exact for a mover. A diagonal of 2 ties with the detour that it prunes. */
export function canJump({ geometry, rules, stepPenalties }: MoverGraph): boolean {
  return (
    geometry.layout === 'square' &&
    rules.diagonalCost < 2 &&
    stepPenalties.length === 0 &&
    Bitboards.suit(geometry)
  );
}

/** A jump stops at every cell from which the goal might be seen, so that must be a small part of the map. */
function suits(graph: MoverGraph, { cells, within, inSight }: Goal): boolean {
  const lookouts = inSight ? cells.length * (2 * within + 1) ** 2 : 0;
  return (
    cells.length > 0 &&
    cells.length + patchSize(graph) <= MOST_BOXES &&
    lookouts <= graph.geometry.cellCount / 8
  );
}

function patchSize({ patch }: MoverGraph): number {
  return patch === undefined ? 0 : patch.avoided.size + patch.edited.length;
}

export class JumpSearch extends CellSearch {
  private readonly jumps: Jumps;
  private readonly graph: MoverGraph;

  /** It takes no weight: jump search prunes as if every cell were closed at its true cost. */
  constructor(request: Request, scratch: Scratch, rims: Rims) {
    const { graph, goal } = request;
    const { ground, cheapCells } = rims;
    const saving = cheapCells.size * (ground - graph.cheapest) * graph.rules.diagonalCost;
    const even = emptyMap(request, ground);
    const base = cheapCells.size > 0 ? new Discounted(even, saving, graph.cheapest / ground) : even;
    const jumps = new Jumps(graph, goal, rims);
    super(request, scratch, jumps, heuristicFor(request, base), true);
    this.jumps = jumps;
    this.graph = graph;
  }

  override advance(work: number): Outcome | 'declined' {
    if (patchSize(this.graph) > MOST_BOXES) return 'declined';
    this.jumps.noteEdits();
    return super.advance(work);
  }
}
