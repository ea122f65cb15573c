import type { MoverGraph } from '../graph/mover-graph.js';
import { AStar, NO_HEURISTIC, Workspace } from '../search/a-star.js';
import { OpenList } from '../search/open-list.js';
import { Closest } from './closest.js';
import type { Fields } from './fields.js';
import { Ruler } from './ruler.js';

let kindCount = 0;

/** What the goals of one kind of mover share. None of it is state. */
export class Kind {
  /** Tells it from every other kind. */
  readonly id = kindCount++;
  readonly graph: MoverGraph;
  readonly ruler: Ruler;
  readonly fields: Fields;
  private cachedClosest: Closest | undefined = undefined;
  private scratch: Workspace | undefined = undefined;

  constructor(graph: MoverGraph, fields: Fields) {
    this.fields = fields;
    this.graph = graph;
    this.ruler = new Ruler(graph);
  }

  get closest(): Closest {
    if (this.cachedClosest?.version !== this.graph.version)
      this.cachedClosest = new Closest(this.graph, this.ruler);
    return this.cachedClosest;
  }

  /** Starts A* over the cells and one node more. It is good until the next call. */
  search(
    start: number,
    expand: (search: AStar) => void,
    reached: (node: number) => boolean,
    heuristic = NO_HEURISTIC,
  ): AStar {
    const workspace = (this.scratch ??= new Workspace(new OpenList(), this.graph.geometry.cellCount + 1));
    workspace.nodes.clear();
    workspace.open.reset(this.graph.cheapest, 1);
    const plan = { successors: { expand }, heuristic, goal: { reached }, maxCost: Infinity, reopens: false };
    return new AStar(plan, workspace).start(start);
  }
}
