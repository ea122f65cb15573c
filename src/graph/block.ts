import { countBits, packBytes } from '../grid/bits.js';
import { Edges } from './graph.js';
import type { MoverGraph } from './mover-graph.js';
import { UnionFind } from './union-find.js';

/** A row of a block is one word of bits, with its first cell in the highest. */
export const BLOCK_SIDE = 32;
const FIRST = 1 << 31;

/** Which cells of a 32 x 32 block are joined within it. A run is a stretch of a row, and a piece is some runs. */
export class Block {
  /** Two for each row: a bit where each run begins, and how many runs come before the row. */
  readonly rows: number[] = [];
  readonly pieceOfRun: number[] = [];
  pieceCount = 0;
  /** Pairs of a piece and a cell of another block that it is joined to. */
  readonly joins: number[] = [];

  /** The run that holds an open cell. Only the low bits of its coordinates count. */
  runAt(x: number, y: number): number {
    const row = 2 * (y & 31);
    return this.rows[row + 1] + countBits(this.rows[row] >>> (31 - (x & 31))) - 1;
  }

  pieceAt(x: number, y: number): number {
    return this.pieceOfRun[this.runAt(x, y)];
  }

  /** Whether the rest of the map meets the same pieces in both, so that the regions are as they were. */
  fitsLike(other: Block): boolean {
    const { joins } = this;
    if (this.pieceCount !== other.pieceCount || joins.length !== other.joins.length) return false;
    const agreesAt = (x: number, y: number): boolean => this.pieceAt(x, y) === other.pieceAt(x, y);
    const lastRow = this.rows.length / 2 - 1;
    for (let at = 0; at < BLOCK_SIDE; at++) {
      const y = Math.min(at, lastRow);
      if (!(agreesAt(at, 0) && agreesAt(at, lastRow) && agreesAt(0, y) && agreesAt(31, y))) return false;
    }
    return joins.every((value, at) => value === other.joins[at]);
  }
}

/**
 * Labels blocks. Two open cells side by side are joined unless one has a fence, so whole rows are done at once.
 * The graph is asked only about cells that may have other joins: at a fence, a link, a seam or a pinch.
 */
export class BlockLabeller {
  private readonly graph: MoverGraph;
  private readonly edges = new Edges();
  private readonly runs = new UnionFind();
  /** For each row, and the one below the block: the open cells, and those of them with no fence. */
  private readonly open = new Int32Array(BLOCK_SIDE + 1);
  private readonly plain = new Int32Array(BLOCK_SIDE + 1);
  private readonly levels: DataView;
  private readonly fences: DataView | undefined;
  private readonly linked: DataView | undefined;
  private block = new Block();
  private left = 0;
  private top = 0;

  /** It serves until the next edit. */
  constructor(graph: MoverGraph) {
    const { costs, fences, linked } = graph.terrain;
    this.graph = graph;
    this.levels = new DataView(costs.levels.buffer);
    this.fences = fences && new DataView(fences.buffer);
    this.linked = linked && new DataView(linked.buffer);
  }

  label(left: number, top: number): Block {
    const { open, plain, runs } = this;
    const { geometry } = this.graph;
    const block = (this.block = new Block());
    this.left = left;
    this.top = top;
    const height = Math.min(BLOCK_SIDE, geometry.height - top);
    const { levels, fences, linked } = this;
    let runCount = 0;
    for (let row = 0; row <= height; row++) {
      open[row] = this.bitsOf(levels, row);
      plain[row] = open[row] & ~this.bitsOf(fences, row);
      if (row === height) break;
      const starts = open[row] & ~(plain[row] & (plain[row] >>> 1));
      block.rows.push(starts, runCount);
      runCount += countBits(starts);
    }
    runs.reset(runCount);
    for (let row = 0; row < height; row++) {
      this.joinPlain(row);
      const irregular = ~plain[row] | this.bitsOf(linked, row) | this.pinchesAndSeams(row);
      for (let rest = open[row] & irregular; rest !== 0; rest ^= FIRST >>> Math.clz32(rest)) {
        this.joinByEdges(left + Math.clz32(rest), top + row);
      }
    }
    block.pieceCount = runs.number(block.pieceOfRun);
    for (let pair = 0; pair < block.joins.length; pair += 2)
      block.joins[pair] = block.pieceOfRun[block.joins[pair]];
    return block;
  }

  private bitsOf(bytes: DataView | undefined, row: number): number {
    const { width, height } = this.graph.geometry;
    if (bytes === undefined || this.top + row === height) return 0;
    return packBytes(bytes, (this.top + row) * width + this.left, Math.min(BLOCK_SIDE, width - this.left));
  }

  /** Joins a row's runs to the row below and the block to the right, once for each stretch of contact. */
  private joinPlain(row: number): void {
    const { plain, left } = this;
    const { terrain, geometry } = this.graph;
    const y = this.top + row;
    const contact = plain[row] & plain[row + 1];
    for (let rest = contact & ~(contact >>> 1); rest !== 0; rest ^= FIRST >>> Math.clz32(rest)) {
      const x = left + Math.clz32(rest);
      this.join(x, y, x, y + 1);
    }
    const x = left + BLOCK_SIDE;
    const right = y * geometry.width + x;
    if ((plain[row] & 1) === 0 || x === geometry.width || !terrain.isOpen(right)) return;
    const joinedAbove = row > 0 && plain[row - 1] & 1 && terrain.isOpen(right - geometry.width);
    if (!joinedAbove || terrain.fencesAt(right) !== 0) this.join(x - 1, y, x, y);
  }

  /** A slanted step joins something new only if it passes between two walls, as hexes and `'squeeze'` allow. */
  private pinchesAndSeams(row: number): number {
    const { geometry, rules } = this.graph;
    const open = this.open[row];
    const squeezes = rules.corners === 'squeeze' || geometry.layout !== 'square';
    const pinches = squeezes ? ~this.open[row + 1] & ~((open << 1) & (open >>> 1)) : 0;
    if (geometry.wrapsY && this.top + row === 0) return -1;
    return geometry.wrapsX && this.left === 0 ? pinches | FIRST : pinches;
  }

  private joinByEdges(x: number, y: number): void {
    const { graph, edges } = this;
    const { geometry } = graph;
    for (const side of ['successors', 'predecessors'] as const) {
      for (let edge = graph[side](y * geometry.width + x, edges) - 1; edge >= 0; edge--) {
        this.join(x, y, geometry.xOf(edges.nodes[edge]), geometry.yOf(edges.nodes[edge]));
      }
    }
  }

  private join(x: number, y: number, otherX: number, otherY: number): void {
    const { block } = this;
    const isInside = ((x ^ otherX) | (y ^ otherY)) < BLOCK_SIDE;
    if (isInside) this.runs.join(block.runAt(x, y), block.runAt(otherX, otherY));
    else block.joins.push(block.runAt(x, y), otherY * this.graph.geometry.width + otherX);
  }
}
