import { transfer } from 'comlink';
import { Pathfinder } from '../finder/pathfinder.js';
import { regionsOf } from '../graph/regions.js';
import { Grid } from '../grid/grid.js';
import type { Tile } from '../grid/types.js';
import type { World } from '../grid/world.js';
import { ask } from '../finder/ask.js';
import { type CellState, markedCells, type Snapshot, type Update } from './feed.js';
import { type Questions, readQuestions } from './questions.js';
import { type Reply, ReplyWriter } from './reply.js';

/** After this long a worker hands back the rest of a batch, so that another can take it or a signal drop it. */
const MILLISECONDS_A_BATCH = 8;

/** What runs in a worker: a copy of the user's pathfinder. */
export class Replica {
  private finder!: Pathfinder;

  update({ snapshot, cells, prepare }: Update): void {
    if (snapshot !== undefined && this.finder === undefined) this.finder = finderOf(snapshot);
    else if (snapshot !== undefined) this.restore(snapshot, cells);
    for (const state of cells) this.assign(state);
    for (const [cell, , penalty] of cells)
      this.finder.setPenalty(this.finder.graph.geometry.cellAt(cell), penalty);
    if (prepare) this.finder.prepare();
  }

  /** Answers the first question, and as many more as there is time for. */
  answer(questions: Questions): Reply {
    const { finder } = this;
    // Here their upkeep holds up no frame.
    regionsOf(finder.graph.sync().terrain).update();
    const deadline = performance.now() + MILLISECONDS_A_BATCH;
    const writer = new ReplyWriter();
    for (const request of readQuestions(questions)) {
      writer.add(ask(finder.planner, request));
      if (performance.now() > deadline) break;
    }
    const reply = writer.finish();
    return transfer(reply, [reply.heads.buffer, reply.runs.buffer]);
  }

  /** Edits the old map into the new one, which keeps what `prepare` built wherever the original would. */
  private restore({ ids, costOfId }: Snapshot, marked: CellState[]): void {
    const { graph } = this.finder;
    const unmarked = markedCells(graph);
    for (const [cell] of marked) unmarked.delete(cell);
    for (const cell of unmarked) this.finder.setPenalty(graph.geometry.cellAt(cell), 0);
    for (const cell of unmarked) this.assign([cell, costOfId[ids[cell]], 0, 0, []]);
    for (let cell = 0; cell < ids.length; cell++) setCost(graph.world, cell, costOfId[ids[cell]]);
  }

  private assign([cell, cost, , fences, links]: CellState): void {
    const { world } = this.finder.grid;
    setCost(world, cell, cost);
    world.setFences(cell, fences);
    for (const { to } of world.links.from(cell)) {
      if (!links.some((link) => link.to === to)) world.setLink(cell, to, Infinity);
    }
    for (const link of links) world.setLink(cell, link.to, link.cost, link.tag);
  }
}

/** Its first tiles are the snapshot's ids. Later ones are costs, written as strings. */
function finderOf({ width, grid, mover, ids, costOfId }: Snapshot): Pathfinder {
  const costs = (tile: Tile): number => (typeof tile === 'number' ? costOfId[tile] : Number(tile));
  return new Pathfinder(Grid.fromArray(ids, width, { ...grid, costs }), mover);
}

function setCost(world: World, cell: number, cost: number): void {
  const { tiles } = world;
  if (tiles.costs[tiles.ids[cell]] !== cost) world.setTile(cell, String(cost));
}
