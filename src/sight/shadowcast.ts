import { WALL } from '../graph/cost-layer.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { perTerrain } from '../graph/terrain.js';
import { Eye } from './line-of-sight.js';
import { type Wedge, wedgesOf } from './wedges.js';

/** Factors that undo the rounding of a product that should be whole. */
const UNDER = 1 - 2 ** -50;
const OVER = 1 + 2 ** -50;

/** Cells side by side in a row of a wedge, from a place in drawn coordinates. */
interface Run {
  readonly u: number;
  readonly v: number;
  readonly length: number;
  readonly wedge: Wedge;
}

/** Each cell in view, once. The viewer's comes first. */
export interface View {
  readonly runs: readonly Run[];
  /** The cells that might have been met twice: opaque ones, and all on a map that wraps. */
  readonly singles: readonly number[];
  readonly cellCount: number;
}

/** Arrays with a 0 for each cell. */
const spareMarks = perTerrain((): Uint8Array[] => []);

export function castShadows(graph: MoverGraph, from: number, radius: number): View {
  // The game's `opaque` may throw or look for itself, so the marks are borrowed, and are only given back clean.
  const spare = spareMarks(graph.terrain);
  const marks = spare.pop() ?? new Uint8Array(graph.geometry.cellCount);
  const view = new Shadowcast(graph, from, radius, marks);
  for (const cell of view.singles) marks[cell] = 0;
  spare.push(marks);
  return view;
}

/**
 * Shadowcasting, exact for `Eye`'s rule. A span is a closed range of slopes, `column / depth`, that nothing has
 * cut yet. Row by row, each stretch of clear cells carries on its part of a span, and shows the centres in it.
 * An opaque cell is shown if it borders one of those, and is the further from the eye.
 */
class Shadowcast implements View {
  readonly runs: Run[] = [];
  readonly singles: number[] = [];
  cellCount = 0;
  private readonly eye: Eye;
  private readonly isSingle: Uint8Array;
  /** Where walls alone block sight on a flat map, the mover's levels. */
  private readonly levels: Uint8Array | undefined;
  private readonly diameterSquared: number;
  /** Where sight ends in drawn coordinates: at an edge, or half way round a wrap. */
  private readonly west: number;
  private readonly east: number;
  private readonly north: number;
  private readonly south: number;

  constructor(graph: MoverGraph, from: number, radius: number, marks: Uint8Array) {
    const eye = new Eye(graph, from);
    const { width, height, flat, wrapsX, wrapsY, aroundU, aroundV, shiftsRows, shiftsColumns } =
      graph.geometry;
    const diameter = 2 * Math.min(radius, width + height);
    this.eye = eye;
    this.isSingle = marks;
    this.levels = flat ? eye.levels : undefined;
    // A radius such as `Math.sqrt(13)` takes in the cell that it was worked out from, however it rounds.
    this.diameterSquared = Math.floor(diameter * diameter * OVER);
    this.west = wrapsX ? eye.u - (aroundU >> 1) : 0;
    this.east = wrapsX ? eye.u + (aroundU >> 1) : (width << shiftsRows) - 1;
    this.north = wrapsY ? eye.v - (aroundV >> 1) : 0;
    this.south = wrapsY ? eye.v + (aroundV >> 1) : (height << shiftsColumns) - 1;
    const wedges = wedgesOf(graph.geometry);
    this.showRun(wedges[0], eye.u, eye.v, 1);
    // Every other wedge leaves the cells on its borders to its neighbours.
    wedges.forEach((wedge, at) => this.scan(wedge, at & 1));
  }

  /** Takes spans through a row each. It is one method because a slope that is passed to another is boxed. */
  private scan(wedge: Wedge, inset: number): void {
    const { eye } = this;
    const { isHex } = eye.geometry;
    const { outU, outV, acrossU, acrossV } = wedge;
    const spans: number[] = [];
    const breadth = isHex ? 1 : 2;
    // The span in hand, and the columns that border what its last row showed. The others wait in `spans`.
    let depth = 1;
    let low = 0;
    let high = breadth;
    let firstLit = 0;
    let lastLit = breadth;
    for (let top = 0; ;) {
      const border = breadth * depth;
      const rim = this.rimAt(depth, border);
      const firstCenter = Math.ceil(low * depth * UNDER) | 0;
      const lastCenter = (high * depth * OVER) | 0;
      const u = eye.u + depth * outU;
      const v = eye.v + depth * outV;
      // A cell may cut the span though its centre is just outside.
      const first = Math.max(firstCenter - 1, border - rim);
      const last = Math.min(lastCenter + 1, rim);
      for (let start = first, end; start <= last; start = end + 1) {
        end = start + this.countClear(wedge, u + start * acrossU, v + start * acrossV, last + 1 - start);
        let isEndLit = end >= firstLit && end <= lastLit;
        if (end > start) {
          // Which of two neighbours is the further depends on their side of the middle of the row.
          const startIsPast = 2 * start - 1 > border;
          const endIsShort = 2 * end - 1 < border;
          const lowCorner = start > first ? cornerSlope(isHex, depth, start, startIsPast) : low;
          const highCorner = end <= last ? cornerSlope(isHex, depth, end, endIsShort) : high;
          const newLow = lowCorner > low ? lowCorner : low;
          const newHigh = highCorner < high ? highCorner : high;
          const from = Math.max(start, firstCenter);
          const to = Math.min(end - 1, lastCenter);
          // A span of one slope has grazed walls on both sides. Whether two of them touched is the eye's to say.
          if (
            newLow < newHigh ||
            (newLow === newHigh &&
              (from > to || eye.sees(u + from * acrossU - eye.u, v + from * acrossV - eye.v)))
          ) {
            spans[top++] = depth + 1;
            spans[top++] = newLow;
            spans[top++] = newHigh;
            spans[top++] = isHex || from <= depth ? from : from + 1;
            spans[top++] = from > to ? -1 : isHex || to < depth ? to + 1 : to + 2;
            if (from <= to) {
              const owned = Math.max(from, inset);
              const length = Math.min(to, border - inset) - owned + 1;
              this.showRun(wedge, u + owned * acrossU, v + owned * acrossV, length);
              if (from === start && start > first && 2 * start - 1 < border)
                this.showSingle(wedge, u, v, start - 1);
              isEndLit ||= to === end - 1 && 2 * end - 1 > border;
            }
          }
        }
        if (isEndLit && end <= last) this.showSingle(wedge, u, v, end);
      }
      if (top === 0) return;
      lastLit = spans[--top] | 0;
      firstLit = spans[--top] | 0;
      high = spans[--top];
      low = spans[--top];
      depth = spans[--top] | 0;
    }
  }

  /** The last column within the radius: -1 if there is none. The first is as far from the other border. */
  private rimAt(depth: number, border: number): number {
    const room = this.diameterSquared - (this.eye.geometry.isHex ? 3 : 4) * depth * depth;
    return room < 0 ? -1 : Math.min((border + Math.sqrt(room)) >> 1, border);
  }

  /** How many cells in a row are clear, from (u, v) on, up to `most`. */
  private countClear({ acrossU, acrossV }: Wedge, u: number, v: number, most: number): number {
    const { eye, levels } = this;
    const { width, cellsAFloor } = eye.geometry;
    const first = eye.z * cellsAFloor;
    let count = 0;
    for (; count < most && !this.isBeyond(u, v); count++) {
      const isOpaque =
        levels === undefined ? eye.isOpaque(eye.cellAt(u, v)) : levels[first + v * width + u] === WALL;
      if (isOpaque) break;
      u += acrossU;
      v += acrossV;
    }
    return count;
  }

  private isBeyond(u: number, v: number): boolean {
    return u < this.west || u > this.east || v < this.north || v > this.south;
  }

  private showRun(wedge: Wedge, u: number, v: number, length: number): void {
    if (this.eye.geometry.wrap === undefined) {
      this.runs.push({ u, v, length, wedge });
      this.cellCount += length;
    } else {
      for (let column = 0; column < length; column++) this.showSingle(wedge, u, v, column);
    }
  }

  private showSingle(wedge: Wedge, rowU: number, rowV: number, column: number): void {
    const u = rowU + column * wedge.acrossU;
    const v = rowV + column * wedge.acrossV;
    const cell = this.eye.cellAt(u, v);
    if (this.isBeyond(u, v) || this.isSingle[cell] === 1) return;
    this.isSingle[cell] = 1;
    this.singles.push(cell);
    this.cellCount++;
  }
}

/** The slope of one end of the side that a cell shares with the one in the column before. */
function cornerSlope(isHex: boolean, depth: number, column: number, isNearEnd: boolean): number {
  const scale = isHex ? 3 : 2;
  return isNearEnd
    ? (scale * column - 2) / (scale * depth - 1)
    : (scale * column - scale + 2) / (scale * depth + 1);
}
