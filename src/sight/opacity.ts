import { WALL } from '../graph/cost-layer.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { Rules } from '../graph/rules.js';
import type { Tile } from '../grid/types.js';
import type { World } from '../grid/world.js';

/** Whether a tile blocks sight: `undefined` if it does so just where it is a wall. */
type Answer = boolean | undefined;

/** What a mover's `opaque` option says of the tile on a cell. It asks when a tile is first looked at. */
function answersOf({ tiles, geometry }: World, opacityOf: (tile: Tile) => Answer): (cell: number) => Answer {
  const byTile = new Map<Tile, { tile: Tile; answer: Answer }>();
  // Quicker to read, but the grid uses ids again, and unlisted tiles share one.
  const byId: { tile: Tile; answer: Answer }[] = [];
  return (cell) => {
    const id = tiles.ids[cell];
    const tile = tiles.at(cell);
    if (byId[id]?.tile !== tile) {
      // A game may make up new tiles for ever.
      if (byTile.size > 2 * geometry.cellCount) byTile.clear();
      byId[id] = byTile.get(tile) ?? { tile, answer: opacityOf(tile) };
      byTile.set(tile, byId[id]);
    }
    return byId[id].answer;
  };
}

const answersFor = new WeakMap<Rules, (cell: number) => Answer>();

/** Which cells block a mover's sight. Make one for each question: it does not follow edits. */
export class Opacity {
  /** What the mover pays for each cell, if the walls among those are all that is opaque. */
  readonly levels: Uint8Array | undefined;
  private readonly graph: MoverGraph;
  private readonly answerAt: ((cell: number) => Answer) | undefined;

  constructor(graph: MoverGraph) {
    const { rules } = graph;
    this.graph = graph;
    if (rules.opacityOf !== undefined) {
      if (!answersFor.has(rules)) answersFor.set(rules, answersOf(graph.world, rules.opacityOf));
      this.answerAt = answersFor.get(rules);
    } else if (graph.patch === undefined) {
      this.levels = graph.terrain.ground.levels;
    }
  }

  /** -1, which is beyond an edge, is opaque. */
  at(cell: number): boolean {
    if (cell < 0) return true;
    if (this.levels !== undefined) return this.levels[cell] === WALL;
    return this.answerAt?.(cell) ?? this.graph.isWall(cell);
  }
}
