import { WALL } from '../graph/cost-layer.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { Geometry } from '../grid/geometry.js';
import { lineOver } from './line.js';

/** Stands for no cell at all, where -1 is one beyond an edge. */
const NONE = -2;

/**
 * Whether nothing opaque stands between the centres of two cells, the short way round a wrap. Where two ways
 * are equally short, either will do. No line leads to another floor.
 */
export function lineOfSight(graph: MoverGraph, from: number, to: number): boolean {
  return graph.geometry.sharesFloor(from, to) && look(graph, from, to);
}

/** The cells that the line of sight passes through, both ends included. It is clear just if those between are. */
export function cellsInLine(graph: MoverGraph, from: number, to: number): number[] {
  // From the same end whichever is given first, so that both get the same side of an edge.
  if (to < from) return cellsInLine(graph, to, from).reverse();
  const cells = [from];
  look(graph, from, to, cells);
  return from === to ? cells : [...cells, to];
}

function look(graph: MoverGraph, from: number, to: number, cells?: number[]): boolean {
  const { u, v } = graph.world.compass.measure(from, to);
  const { aroundU, aroundV } = graph.geometry;
  const eye = new Eye(graph, from);
  const waysU = u !== 0 && 2 * Math.abs(u) === aroundU ? 2 : 1;
  const waysV = v !== 0 && 2 * Math.abs(v) === aroundV ? 2 : 1;
  for (let acrossU = 0; acrossU < waysU; acrossU++) {
    for (let acrossV = 0; acrossV < waysV; acrossV++) {
      if (cells !== undefined) cells.length = 1;
      if (eye.sees(acrossU === 0 ? u : -u, acrossV === 0 ? v : -v, cells)) return true;
    }
  }
  return false;
}

/**
 * The one rule of sight, from the centre of one cell. A line is blocked by an opaque cell that it cuts, and by
 * two that touch if it passes between them. Every test is on whole numbers, so sight is the same both ways.
 */
export class Eye {
  readonly geometry: Geometry;
  /** What the mover pays for each cell, if the walls among those are all that is opaque. */
  readonly levels: Uint8Array | undefined;
  /** Where it is, in drawn coordinates. */
  readonly u: number;
  readonly v: number;
  readonly z: number;
  private readonly graph: MoverGraph;

  constructor(graph: MoverGraph, cell: number) {
    const { geometry, rules, patch, terrain } = graph;
    this.graph = graph;
    this.geometry = geometry;
    this.levels = rules.opacityAt || patch ? undefined : terrain.ground.levels;
    this.u = geometry.uAt(cell);
    this.v = geometry.vAt(cell);
    this.z = geometry.zOf(cell);
  }

  /** The cell with that centre: -1 beyond an edge. */
  cellAt(u: number, v: number): number {
    return this.geometry.indexAtCenter(u, v, this.z);
  }

  /** -1, which is beyond an edge, is opaque. */
  isOpaque(cell: number): boolean {
    if (cell < 0) return true;
    if (this.levels !== undefined) return this.levels[cell] === WALL;
    return this.graph.rules.opacityAt?.(cell) ?? this.graph.isWall(cell);
  }

  /** Whether it sees the centre that is so far away. It adds the cells between to `cells`, seen or not. */
  sees(spanU: number, spanV: number, cells?: number[]): boolean {
    const { geometry } = this;
    const { isHex } = geometry;
    const { outU, outV, acrossU, acrossV, depth, column, touching } = lineOver(geometry, spanU, spanV);
    // In each row the line runs between two centres, `past / depth` of the way from the low one to the high one.
    const scale = isHex ? 3 : 2;
    let clear = true;
    for (let row = 0, past = 0, u = this.u, v = this.v; row < depth; row++) {
      const gap = scale * (depth - past);
      const low = row > 0 && scale * past < touching ? this.cellAt(u, v) : NONE;
      let high = gap <= touching ? this.cellAt(u + acrossU, v + acrossV) : NONE;
      if (gap === touching && !isHex) high = this.atCorner(high, this.cellAt(u + outU, v + outV));
      else if (gap === touching) high = low === NONE ? this.alongEdge(high, this.cellAt(u, v)) : NONE;
      if (cells !== undefined) {
        const pair = isHex && 2 * column < depth ? [high, low] : [low, high];
        cells.push(...pair.filter((cell) => cell !== NONE));
      }
      if ((low !== NONE && this.isOpaque(low)) || (high !== NONE && this.isOpaque(high))) {
        if (cells === undefined) return false;
        clear = false;
      }
      u += outU;
      v += outV;
      past += column;
      if (past < depth) continue;
      past -= depth;
      u += acrossU;
      v += acrossV;
    }
    return clear;
  }

  /** A shot through the corner that two squares share enters neither, unless both stop it. */
  private atCorner(one: number, other: number): number {
    return this.isOpaque(one) && this.isOpaque(other) ? one : NONE;
  }

  /** A shot along the edge that two hexes share has to be in one, and takes a clear one if it can. */
  private alongEdge(one: number, other: number): number {
    return other < 0 || !this.isOpaque(one) ? one : other;
  }
}
