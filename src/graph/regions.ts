import { getOrAdd } from '../grid/get-or-add.js';
import { type Block, BLOCK_SIDE, labelBlock } from './block.js';
import { forEachIn, surroundings } from './bodies.js';
import { MoverGraph } from './mover-graph.js';
import { perTerrain, type Terrain } from './terrain.js';
import { UnionFind } from './union-find.js';

/** In expansions of a search: what labelling a block costs, and what joining it, or the end of a link, to the others does. */
const WORK_TO_LABEL = 64;
const WORK_TO_JOIN = 2;

/**
 * Which open cells are joined by steps, taken either way and ignoring `stepPenalty`, and which regions links lead to.
 * So a one-way link is followed only one way.
 *
 * Each block is labelled alone, and the pieces of all blocks are then joined. So an edit costs the labelling
 * of one block and, if that changes how it meets the others, a walk over them.
 */
export class Regions {
  private readonly graph: MoverGraph;
  private readonly across: number;
  private readonly down: number;
  private readonly blockCount: number;
  private readonly blocks: Block[] = [];
  /** For each block, the number in `pieces` of its first piece. */
  private readonly firstPieces: number[] = [];
  private readonly pieces = new UnionFind();
  private version = -1;
  /** Until the next edit: where links lead from each region, and the last answer of `regionsFrom`. */
  private exits: Map<number, Set<number>> | undefined = undefined;
  private latest: { readonly home: number; readonly regions: ReadonlySet<number> } | undefined = undefined;

  constructor(terrain: Terrain) {
    const { width, height, floors } = terrain.geometry;
    this.graph = new MoverGraph(terrain);
    this.across = Math.ceil(width / BLOCK_SIDE);
    this.down = Math.ceil(height / BLOCK_SIDE);
    this.blockCount = this.across * this.down * floors;
  }

  /** About how many expansions of a search `update` would cost now: 0 if it has nothing to do. */
  get upkeep(): number {
    const { edits, links } = this.graph.terrain;
    if (this.version === edits.version) return 0;
    const edited = edits.remembers(this.version) ? edits.version - this.version : Infinity;
    return WORK_TO_LABEL * Math.min(edited, this.blockCount) + WORK_TO_JOIN * (this.blockCount + links.size);
  }

  /** Catches up with the terrain. Call it before reading. */
  update(): this {
    const { graph } = this;
    if (this.version === graph.version) return this;
    const edited = new Set<number>();
    // A block lists the steps in and out of it, so an edit reaches as far as they do.
    const known = graph.forEachEditSince(this.version, (cell) =>
      forEachIn(graph.geometry, surroundings(graph.geometry, cell), (near) => edited.add(this.blockAt(near))),
    );
    let fits = known;
    for (const at of known ? edited : new Array(this.blockCount).keys()) {
      const block = this.label(at);
      fits &&= block.fitsLike(this.blocks[at]);
      this.blocks[at] = block;
    }
    if (!fits) this.joinBlocks();
    this.version = graph.version;
    this.exits = this.latest = undefined;
    return this;
  }

  /** In place of `update`, for a terrain that never changes. It yields the work of each block, and makes one region of those that links join. */
  *labelInSlices(): Generator<number, void> {
    for (let at = 0; at < this.blockCount; at++) {
      this.blocks[at] = this.label(at);
      yield WORK_TO_LABEL;
    }
    this.joinBlocks();
    this.forEachExit((from, to) => this.pieces.join(from, to));
  }

  /** A number that the cells of one region share, until the next edit. Ask only about open cells. */
  regionOf(cell: number): number {
    return this.pieces.rootOf(this.pieceAt(cell));
  }

  /** The regions that a mover at `start`, which may be a wall, can get into. */
  regionsFrom(start: number): ReadonlySet<number> {
    if (!this.graph.isOpen(start))
      return this.onwardFrom(this.graph.exitsFrom(start).map((cell) => this.regionOf(cell)));
    const home = this.regionOf(start);
    if (this.latest?.home !== home) this.latest = { home, regions: this.onwardFrom([home]) };
    return this.latest.regions;
  }

  /** Whether the block that holds a cell has a part in any of some regions. */
  blockMeets(cell: number, regions: ReadonlySet<number>): boolean {
    const at = this.blockAt(cell);
    for (let piece = 0; piece < this.blocks[at].pieceCount; piece++)
      if (regions.has(this.pieces.rootOf(this.firstPieces[at] + piece))) return true;
    return false;
  }

  /** Some regions, and all that links lead to from them. */
  private onwardFrom(homes: readonly number[]): Set<number> {
    const exits = (this.exits ??= this.findExits());
    const regions = new Set(homes);
    for (const region of regions) for (const next of exits.get(region) ?? []) regions.add(next);
    return regions;
  }

  private findExits(): Map<number, Set<number>> {
    const exits = new Map<number, Set<number>>();
    this.forEachExit((from, to) => getOrAdd(exits, from, () => new Set()).add(to));
    return exits;
  }

  /** Visits the regions at the ends of each link that can be taken. */
  private forEachExit(visit: (from: number, to: number) => void): void {
    const { terrain } = this.graph;
    for (const { leaving } of terrain.links.values()) {
      for (const { from, to } of leaving)
        if (terrain.isOpen(from) && terrain.isOpen(to)) visit(this.regionOf(from), this.regionOf(to));
    }
  }

  private label(at: number): Block {
    const { graph, across, down } = this;
    const row = Math.floor(at / across);
    const first = graph.geometry.indexAt(
      BLOCK_SIDE * (at % across),
      BLOCK_SIDE * (row % down),
      Math.floor(row / down),
    );
    return labelBlock(graph, first);
  }

  private blockAt(cell: number): number {
    const { geometry } = this.graph;
    const row = geometry.zOf(cell) * this.down + (geometry.yOf(cell) >> 5);
    return row * this.across + (geometry.xOf(cell) >> 5);
  }

  private pieceAt(cell: number): number {
    const { geometry } = this.graph;
    const at = this.blockAt(cell);
    return this.firstPieces[at] + this.blocks[at].pieceAt(geometry.xOf(cell), geometry.yOf(cell));
  }

  private joinBlocks(): void {
    const { blocks, firstPieces, pieces } = this;
    let count = 0;
    blocks.forEach(({ pieceCount }, at) => {
      firstPieces[at] = count;
      count += pieceCount;
    });
    pieces.reset(count);
    blocks.forEach(({ joins }, at) => {
      for (let pair = 0; pair < joins.length; pair += 2)
        pieces.join(firstPieces[at] + joins[pair], this.pieceAt(joins[pair + 1]));
    });
  }
}

/** The regions of a terrain, which may be out of date. */
export const regionsOf = perTerrain((terrain) => new Regions(terrain));
