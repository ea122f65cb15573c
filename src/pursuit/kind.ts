import { Descent } from '../field/descent.js';
import { Edges } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { Closest } from './closest.js';
import { Ruler } from './ruler.js';
import { Sheets } from './sheet.js';

/** What the goals of one kind of mover share. None of it is state. */
export class Kind {
  readonly graph: MoverGraph;
  readonly ruler: Ruler;
  readonly closest: Closest;
  readonly sheets = new Sheets();
  readonly descent = new Descent();
  readonly edges = new Edges();

  constructor(graph: MoverGraph) {
    this.graph = graph;
    this.ruler = new Ruler(graph);
    this.closest = new Closest(graph, this.ruler);
  }
}
