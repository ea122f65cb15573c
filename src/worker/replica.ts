import { ask } from '../finder/ask.js';
import { Pathfinder } from '../finder/pathfinder.js';
import type { Question } from '../finder/question.js';
import { regionsOf } from '../graph/regions.js';
import { Grid } from '../grid/grid.js';
import { type CellState, OPACITIES, type Update } from './feed.js';
import { pack, type Reply } from './reply.js';

/** After this long a worker hands back the rest of a batch, so that another can take it or a signal drop it. */
const MILLISECONDS_A_BATCH = 8;

/** What runs in a worker: a copy of the user's pathfinder. */
export class Replica {
  private finder!: Pathfinder;

  /** Catches up, and then answers the first question and as many more as there is time for. */
  answer({ snapshot, cells, prepare }: Update, questions: readonly Question[]): Reply[] {
    if (snapshot !== undefined) this.restore(snapshot);
    for (const state of cells) this.assign(state);
    const { finder } = this;
    if (prepare) finder.prepare(prepare);
    // Here their upkeep holds up no frame.
    regionsOf(finder.graph.sync().terrain).update();
    const deadline = performance.now() + MILLISECONDS_A_BATCH;
    const replies: Reply[] = [];
    for (const question of questions) {
      replies.push(pack(ask(finder.planner, question)));
      if (performance.now() > deadline) break;
    }
    return replies;
  }

  /** It keeps its finder, and with that what `prepare` built. */
  private restore({ grid, finder, mover }: NonNullable<Update['snapshot']>): void {
    if (this.finder === undefined) {
      this.finder = new Pathfinder(
        Grid.fromSaved(grid, { costs: (tile) => Number(String(tile).slice(1)) }),
        mover,
      );
      // No option can say this: an `opaque` function must answer for every tile.
      const opacityAt = (cell: number): boolean | undefined => {
        const tile = this.finder.grid.world.tiles.at(cell);
        return OPACITIES[typeof tile === 'number' ? tile % 3 : Number(tile[0])];
      };
      Object.assign(this.finder.graph.rules, { opacityAt });
    } else {
      this.finder.grid.restore(grid);
    }
    this.finder.restore(finder);
  }

  private assign([cell, tile, penalty, fences, links]: CellState): void {
    const { world } = this.finder.grid;
    world.setTile(cell, tile);
    world.setFences(cell, fences);
    world.replaceLinks(world.links.from(cell), links);
    this.finder.setPenalty(world.geometry.cellAt(cell), penalty);
  }
}
