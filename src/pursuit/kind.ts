import { Descent } from '../field/descent.js';
import { Edges } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { Workspace } from '../search/a-star.js';
import { OpenList } from '../search/open-list.js';
import { Closest } from './closest.js';
import type { Fields } from './fields.js';
import { Ruler } from './ruler.js';

/** What the goals of one kind of mover share. None of it is state. */
export class Kind {
  readonly graph: MoverGraph;
  readonly ruler: Ruler;
  readonly closest: Closest;
  readonly fields: Fields;
  readonly descent = new Descent();
  readonly edges = new Edges();
  private scratch: Workspace | undefined = undefined;

  constructor(graph: MoverGraph, fields: Fields) {
    this.fields = fields;
    this.graph = graph;
    this.ruler = new Ruler(graph);
    this.closest = new Closest(graph, this.ruler);
  }

  /** Clear memory for a search over the cells and one node more. It is good until the next call. */
  workspace(): Workspace {
    const workspace = (this.scratch ??= new Workspace(new OpenList(), this.graph.geometry.cellCount + 1));
    workspace.nodes.clear();
    workspace.open.reset(this.graph.cheapest, 1);
    return workspace;
  }
}
