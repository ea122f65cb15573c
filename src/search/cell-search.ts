import { LINK } from '../graph/graph.js';
import { AStar, type Heuristic, type Outcome, type Plan, type Successors, Workspace } from './a-star.js';
import { OpenList } from './open-list.js';
import { Route } from './route.js';
import { Lender, type Scratch } from './scratch.js';
import { type Distance, Nearest, type Request, type Search } from './solver.js';

/** Successors whose nodes stand for cells. */
export interface CellSuccessors extends Successors {
  /** How far to shift a node right to get its cell. */
  readonly nodeBits: number;
  /** How finely the open list should sort: the closer together the values of F, the more buckets. */
  readonly bucketsPerUnit: number;
  /** Whether an edge is a whole leg, unless it arrives by `LINK`. If not, it is one move. */
  readonly leaps: boolean;
}

/** A search with several nodes to a cell, and more than this in all, keeps only those that it sees. */
const MOST_DENSE_NODES = 2 ** 24;

const lenders = [0, 1, 2].map(
  (nodeBits) => new Lender((cellCount) => new Workspace(new OpenList(), cellCount << nodeBits)),
);

/** The general A*, set to answer a request. */
export class CellSearch implements Search {
  readonly search: AStar;
  private readonly successors: CellSuccessors;
  private readonly workspace: Workspace;
  private readonly lentBy: Scratch | undefined;

  constructor(
    request: Pick<Request, 'graph' | 'start' | 'sliced'> & Pick<Plan, 'goal' | 'maxCost'>,
    scratch: Scratch,
    successors: CellSuccessors,
    heuristic: Heuristic,
    reopens: boolean,
  ) {
    const { graph, start, goal, maxCost } = request;
    const { nodeBits } = successors;
    const borrows = !request.sliced && (nodeBits === 0 || scratch.cellCount << nodeBits <= MOST_DENSE_NODES);
    const workspace = borrows ? lenders[nodeBits].lend(scratch) : new Workspace(new OpenList());
    workspace.nodes.clear();
    workspace.open.reset(graph.cheapest, successors.bucketsPerUnit);
    this.search = new AStar({ successors, heuristic, goal, maxCost, reopens, nodeBits }, workspace);
    this.successors = successors;
    this.workspace = workspace;
    this.lentBy = borrows ? scratch : undefined;
    for (let node = start << nodeBits; node >> nodeBits === start; node++) this.search.start(node);
  }

  get expanded(): number {
    return this.search.expanded;
  }

  advance(work: number): Outcome | 'declined' {
    return this.search.advance(work);
  }

  route(): Route {
    return this.routeTo(this.search.current);
  }

  routeToNearest(distance: Distance): Route {
    const { search, successors } = this;
    const nearest = new Nearest(distance);
    for (const node of search.closed)
      nearest.offer(node, node >> successors.nodeBits, search.nodes.costTo(node));
    return this.routeTo(nearest.node);
  }

  protected routeTo(node: number): Route {
    return routeTo(this.search, node, this.successors);
  }

  release(): void {
    if (this.lentBy !== undefined) lenders[this.successors.nodeBits].takeBack(this.lentBy, this.workspace);
  }
}

/** The best way to a node that a search has seen. */
export function routeTo(
  search: AStar,
  node: number,
  { nodeBits, leaps }: Omit<CellSuccessors, 'expand' | 'bucketsPerUnit'>,
): Route {
  const nodes = search.pathTo(node);
  const route = new Route(nodes[0] >> nodeBits);
  for (let at = 1; at < nodes.length; at++) {
    if (leaps && search.nodes.arrivalAt(nodes[at]) !== LINK) route.addLeg(nodes[at]);
    else route.addMove(nodes[at] >> nodeBits);
  }
  route.cost = search.nodes.costTo(node);
  route.hasFewTurns = leaps;
  return route;
}
