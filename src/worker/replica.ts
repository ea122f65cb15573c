import { transfer } from 'comlink';
import { Pathfinder } from '../finder/pathfinder.js';
import { Grid } from '../grid/grid.js';
import type { Tile } from '../grid/types.js';
import type { World } from '../grid/world.js';
import { priceOf } from '../moves/price.js';
import { type CellState, markedCells, type Snapshot, type Update } from './feed.js';
import { ask, type Questions, readQuestions } from './questions.js';
import { type Reply, ReplyWriter } from './reply.js';

/** After this long a worker hands back the rest of a batch, so that another can take it or a signal drop it. */
const MILLISECONDS_A_BATCH = 8;

/** What runs in a worker: a copy of the user's pathfinder. */
export class Replica {
  private finder!: Pathfinder;

  update({ snapshot, cells, prepare }: Update): void {
    if (snapshot !== undefined && this.finder === undefined) this.finder = finderOf(snapshot);
    else if (snapshot !== undefined) this.restore(snapshot, cells);
    const moves = this.finder.moves();
    for (const state of cells) this.assign(state);
    moves.sync();
    for (const [cell, , penalty] of cells) {
      if (penalty !== (moves.penalties.get(cell) ?? 0)) moves.setPenalty(cell, penalty);
    }
    if (prepare) this.finder.prepare();
  }

  /** Answers the first question, and as many more as there is time for. */
  answer(questions: Questions): Reply {
    const { finder } = this;
    const deadline = performance.now() + MILLISECONDS_A_BATCH;
    const writer = new ReplyWriter();
    for (const request of readQuestions(finder.moves(), questions)) {
      const result = ask(finder, request);
      const turns = request.turnCost > 0 && result.path !== null;
      writer.add({ result, price: turns ? priceOf(finder.moves(), result.path) : result.cost });
      if (performance.now() > deadline) break;
    }
    const reply = writer.finish();
    return transfer(reply, [reply.heads.buffer, reply.runs.buffer]);
  }

  /** Edits the old map into the new one, which keeps what `prepare` built wherever the original would. */
  private restore({ ids, costOfId }: Snapshot, marked: CellState[]): void {
    const moves = this.finder.moves();
    const unmarked = markedCells(moves);
    for (const [cell] of marked) unmarked.delete(cell);
    for (const cell of unmarked) moves.setPenalty(cell, 0);
    for (const cell of unmarked) this.assign([cell, costOfId[ids[cell]], 0, 0, []]);
    for (let cell = 0; cell < ids.length; cell++) setCost(moves.world, cell, costOfId[ids[cell]]);
  }

  private assign([cell, cost, , fences, links]: CellState): void {
    const { world } = this.finder.grid;
    setCost(world, cell, cost);
    world.setFences(cell, fences);
    for (const { to } of world.links.from(cell)) {
      if (!links.some((link) => link.to === to)) world.setLink(cell, to, Infinity);
    }
    for (const link of links) world.setLink(cell, link.to, link.cost);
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
