import { WALL } from '../graph/cost-layer.js';
import type { MoverGraph } from '../graph/mover-graph.js';

/** Which cells block a mover's sight. Make one for each question: it does not follow edits. */
export class Opacity {
  /** What the mover pays for each cell, if the walls among those are all that is opaque. */
  readonly levels: Uint8Array | undefined;
  private readonly graph: MoverGraph;

  constructor(graph: MoverGraph) {
    this.graph = graph;
    this.levels = graph.rules.opacityAt || graph.patch ? undefined : graph.terrain.ground.levels;
  }

  /** -1, which is beyond an edge, is opaque. */
  at(cell: number): boolean {
    if (cell < 0) return true;
    if (this.levels !== undefined) return this.levels[cell] === WALL;
    return this.graph.rules.opacityAt?.(cell) ?? this.graph.isWall(cell);
  }
}
