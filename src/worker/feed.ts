import type { Pathfinder } from '../finder/pathfinder.js';
import type { EditLog } from '../grid/edit-log.js';
import type { Link } from '../grid/links.js';
import type { GridOptions } from '../grid/types.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { MoverOptions } from '../graph/rules.js';

/** Everything about one cell. Tiles travel as the mover's costs, since a cost function cannot be posted. */
export type CellState = [cell: number, cost: number, penalty: number, fences: number, links: readonly Link[]];

/** A whole map, but for its penalties, fences and links. */
export interface Snapshot {
  width: number;
  grid: GridOptions<never>;
  mover: MoverOptions;
  ids: Uint8Array | Uint16Array | Uint32Array;
  costOfId: readonly number[];
}

/** What brings a worker up to date. */
export interface Update {
  snapshot: Snapshot | undefined;
  /** The edited cells or, with a snapshot, all the `markedCells`. */
  cells: CellState[];
  prepare: boolean;
}

/** Follows a pathfinder on behalf of one worker. */
export class Feed {
  private readonly finder: Pathfinder;
  private gridVersion = -Infinity;
  private penaltyVersion = 0;
  private preparations = 0;

  constructor(finder: Pathfinder) {
    this.finder = finder;
  }

  /** What has changed since the last call, if anything has. Post it at once: it shares the grid's arrays. */
  next(): Update | undefined {
    const { finder } = this;
    const moves = finder.graph.sync();
    const { world } = moves;
    const remembered =
      world.edits.remembers(this.gridVersion) && finder.penaltyEdits.remembers(this.penaltyVersion);
    const cells = remembered
      ? new Set([...since(world.edits, this.gridVersion), ...since(finder.penaltyEdits, this.penaltyVersion)])
      : markedCells(moves);
    const prepare = this.preparations !== finder.preparations;
    if (remembered && cells.size === 0 && !prepare) return undefined;
    this.gridVersion = world.edits.version;
    this.penaltyVersion = finder.penaltyEdits.version;
    this.preparations = finder.preparations;
    return {
      snapshot: remembered ? undefined : snapshotOf(finder),
      cells: Array.from(cells, (cell) => stateOf(moves, cell)),
      prepare,
    };
  }
}

/** The cells with a penalty, a fence or a link out. */
export function markedCells({ world, terrain }: MoverGraph): Set<number> {
  const { fences, links, geometry } = world;
  const cells = new Set(terrain.prices.penalties.keys());
  for (const { from } of links.all()) cells.add(from);
  if (fences.count === 0) return cells;
  for (let cell = 0; cell < geometry.cellCount; cell++) if (fences.at(cell) !== 0) cells.add(cell);
  return cells;
}

function since(log: EditLog, version: number): number[] {
  return Array.from({ length: log.version - version }, (_, at) => log.cellAt(version + at));
}

function stateOf({ world, terrain: { prices } }: MoverGraph, cell: number): CellState {
  const cost = prices.ofTileAt(cell);
  return [cell, cost, prices.penalties.get(cell) ?? 0, world.fences.at(cell), world.links.from(cell)];
}

function snapshotOf(finder: Pathfinder): Snapshot {
  const { width, layout, wrap, origin, world } = finder.grid;
  const { rules, terrain } = finder.graph;
  const { diagonals, corners, diagonalCost, size } = rules;
  return {
    width,
    grid: { layout, wrap, origin },
    mover: diagonals ? { moves: 8, corners, diagonalCost, size } : { size },
    ids: world.tiles.ids,
    costOfId: terrain.prices.ofPalette(),
  };
}
