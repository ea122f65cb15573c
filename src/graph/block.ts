import { isSameList } from '../grid/arrays.js';
import { countBits, packBytes } from '../grid/bits.js';
import { Edges, LINK } from './graph.js';
import type { MoverGraph } from './mover-graph.js';
import { UnionFind } from './union-find.js';

/** A row of a block is one word of bits, with its first cell in the highest. */
export const BLOCK_SIDE = 32;
const FIRST = 1 << 31;
const WHOLE_ROW = ~0;

/** Which cells of a 32 x 32 block are joined within it by steps. A run is a stretch of a row, and a piece is some runs. */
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
    if (this.pieceCount !== other.pieceCount || !isSameList(this.joins, other.joins)) return false;
    const agreesAt = (x: number, y: number): boolean => this.pieceAt(x, y) === other.pieceAt(x, y);
    for (let at = 0; at < BLOCK_SIDE; at++) {
      if (!(agreesAt(at, 0) && agreesAt(at, 31) && agreesAt(0, at) && agreesAt(31, at))) return false;
    }
    return true;
  }
}

/** Labelling calls none of the game's code, so all blocks can share these. */
const runs = new UnionFind();
const edges = new Edges();

/**
 * Labels the block that begins at a cell. Two open cells side by side are joined unless one has a fence, so whole
 * rows are done at once. The graph is asked only about cells that may have other joins: at a fence, a seam or a
 * pinch.
 */
export function labelBlock(graph: MoverGraph, first: number): Block {
  const { geometry, terrain, rules } = graph;
  const { width, height } = geometry;
  const left = geometry.xOf(first);
  const top = geometry.yOf(first);
  const z = geometry.zOf(first);
  const block = new Block();

  /** A word for each row of the block, and one for the row below. Beyond the floor they are 0. */
  function rowsOf(bytes: Uint8Array | undefined): number[] {
    const rows = new Array<number>(BLOCK_SIDE + 1).fill(0);
    const view = bytes && new DataView(bytes.buffer);
    for (let row = 0; view && row <= BLOCK_SIDE && top + row < height; row++)
      rows[row] = packBytes(view, first + row * width, Math.min(BLOCK_SIDE, width - left));
    return rows;
  }

  function join(x: number, y: number, other: number): void {
    const otherX = geometry.xOf(other);
    const otherY = geometry.yOf(other);
    const isInside = ((x ^ otherX) | (y ^ otherY)) < BLOCK_SIDE;
    if (isInside) runs.join(block.runAt(x, y), block.runAt(otherX, otherY));
    else block.joins.push(block.runAt(x, y), other);
  }

  const open = rowsOf(terrain.costs.levels);
  const plain = rowsOf(terrain.fences).map((fenced, row) => open[row] & ~fenced);
  let runCount = 0;
  for (let row = 0; row < BLOCK_SIDE; row++) {
    const starts = open[row] & ~(plain[row] & (plain[row] >>> 1));
    block.rows.push(starts, runCount);
    runCount += countBits(starts);
  }
  runs.reset(runCount);

  const squeezes = rules.corners === 'squeeze' || geometry.isHex;
  for (let row = 0; row < BLOCK_SIDE; row++) {
    const y = top + row;
    const rowStart = (z * height + y) * width;
    // Downwards and to the right, once for each stretch of contact.
    const contact = plain[row] & plain[row + 1];
    for (let rest = contact & ~(contact >>> 1); rest !== 0; rest ^= FIRST >>> Math.clz32(rest)) {
      const x = left + Math.clz32(rest);
      join(x, y, rowStart + width + x);
    }
    const beyond = left + BLOCK_SIDE;
    const right = rowStart + beyond;
    if (plain[row] & 1 && beyond < width && terrain.isOpen(right)) {
      const isJoinedAbove = row > 0 && plain[row - 1] & 1 && terrain.isOpen(right - width);
      if (!isJoinedAbove || terrain.fencesAt(right) !== 0) join(beyond - 1, y, right);
    }

    let irregular = ~plain[row];
    // A slanted step joins something new only if it passes between two walls.
    if (squeezes) irregular |= ~open[row + 1] & ~((open[row] << 1) & (open[row] >>> 1));
    if (geometry.wrapsX && left === 0) irregular |= FIRST;
    // The last row may lie inside the block, where `fitsLike` sees it only by its joins.
    if (geometry.wrapsY && (y === 0 || y === height - 1)) irregular = WHOLE_ROW;
    for (let rest = open[row] & irregular; rest !== 0; rest ^= FIRST >>> Math.clz32(rest)) {
      const x = left + Math.clz32(rest);
      const cell = rowStart + x;
      for (const side of ['successors', 'predecessors'] as const) {
        for (let edge = graph[side](cell, edges) - 1; edge >= 0; edge--)
          if (edges.directions[edge] !== LINK) join(x, y, edges.nodes[edge]);
      }
    }
  }

  block.pieceCount = runs.number(block.pieceOfRun);
  const { joins, pieceOfRun } = block;
  for (let pair = 0; pair < joins.length; pair += 2) joins[pair] = pieceOfRun[joins[pair]];
  return block;
}
