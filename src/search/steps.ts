import { Edges, type Graph } from '../graph/graph.js';
import type { AStar } from './a-star.js';
import { CellSearch, type CellSuccessors } from './cell-search.js';
import { heuristicFor, weighted } from './heuristics.js';
import type { Solver } from './solver.js';
import { Turns } from './turns.js';

/** The successors of textbook A*: every legal step and link. */
export class Steps implements CellSuccessors {
  readonly nodeBits = 0;
  readonly bucketsPerUnit = 64;
  readonly leaps = false;
  private readonly graph: Pick<Graph, 'successors'>;
  private readonly edges = new Edges();

  constructor(graph: Pick<Graph, 'successors'>) {
    this.graph = graph;
  }

  expand(search: AStar): void {
    const { nodes, costs, directions } = this.edges;
    const count = this.graph.successors(search.current, this.edges);
    for (let edge = 0; edge < count; edge++)
      search.relax(nodes[edge], search.g + costs[edge], directions[edge]);
  }
}

/** Closes cells one by one, under any rules. It never declines. */
export const stepByStep: Solver = {
  start(request, scratch) {
    const { graph, turnCost, weight } = request;
    const successors = turnCost > 0 ? new Turns(graph, turnCost) : new Steps(graph);
    return new CellSearch(
      request,
      scratch,
      successors,
      weighted(heuristicFor(request), weight),
      weight === 1,
    );
  },
};
