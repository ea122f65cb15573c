import { WALL } from '../graph/cost-layer.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { perTerrain } from '../graph/terrain.js';
import { Eye } from './line-of-sight.js';
import { Runs } from './runs.js';
import { Disc, type Wedge, wedgesOf } from './wedges.js';

/** Factors that undo the rounding of a product that should be whole. */
const UNDER = 1 - 2 ** -50;
const OVER = 1 + 2 ** -50;
/** More columns than any row has, and still a small integer. */
const FAR = 2 ** 29;

interface Scratch {
  readonly disc: Disc;
  readonly runs: Runs;
  /** The opaque cells in view so far, and a 1 for each: several neighbours may show the same one. */
  readonly walls: number[];
  readonly isListed: Uint8Array;
  /** The spans that wait their turn. */
  readonly spans: number[];
}

const spareScratch = perTerrain((): Scratch[] => []);

/** The cells in view from one, which comes first. */
export function castShadows(graph: MoverGraph, from: number, radius: number): Runs {
  // The game's `opaque` may throw or look for itself, so the scratch is borrowed, and is only given back clean.
  const spare = spareScratch(graph.terrain);
  const scratch = spare.pop() ?? {
    disc: new Disc(graph.geometry),
    runs: new Runs(),
    walls: [],
    isListed: new Uint8Array(graph.geometry.cellCount),
    spans: [],
  };
  scratch.disc.setRadius(radius);
  const runs = new Shadowcast(graph, from, scratch).run();
  spare.push(scratch);
  return runs;
}

/**
 * Shadowcasting, exact for `Eye`'s rule. A span is a closed range of slopes, `column / depth`, that nothing has
 * cut yet. Row by row, each stretch of clear cells carries on its part of a span, and shows the centres in it.
 * An opaque cell is shown if it borders one of those, and is the further from the eye.
 */
class Shadowcast {
  private readonly eye: Eye;
  private readonly scratch: Scratch;
  private wallCount = 0;
  /** Where walls alone block sight on a flat map, the mover's levels. */
  private readonly levels: Uint8Array | undefined;
  /** How far it can look each way in drawn coordinates: to an edge, or half way round a wrap. */
  private readonly west: number;
  private readonly east: number;
  private readonly north: number;
  private readonly south: number;
  /** The depth up to which no row meets those limits. */
  private readonly freeDepth: number;

  constructor(graph: MoverGraph, from: number, scratch: Scratch) {
    const eye = new Eye(graph, from);
    const { width, height } = graph.geometry;
    const { aroundU, aroundV } = graph.geometry;
    this.eye = eye;
    this.scratch = scratch;
    this.levels = graph.geometry.flat && eye.opacity.isJustWalls ? graph.terrain.ground.levels : undefined;
    this.west = aroundU > 0 ? aroundU >> 1 : eye.u;
    this.east = aroundU > 0 ? aroundU >> 1 : (width << eye.halvesU) - 1 - eye.u;
    this.north = aroundV > 0 ? aroundV >> 1 : eye.v;
    this.south = aroundV > 0 ? aroundV >> 1 : (height << eye.halvesV) - 1 - eye.v;
    this.freeDepth = Math.min(this.west, this.east, this.north, this.south) >> (eye.onHexes ? 1 : 0);
  }

  run(): Runs {
    const { eye } = this;
    const { runs, walls, isListed } = this.scratch;
    const wedges = wedgesOf(eye.geometry);
    runs.add(eye.u, eye.v, 1, 0);
    for (let at = 0; at < wedges.length; at++) this.scan(wedges[at]);
    for (let at = 0; at < this.wallCount; at++) isListed[walls[at]] = 0;
    return runs.drain();
  }

  /** Takes spans through a row each. It is one method because a slope that is passed to another is boxed. */
  private scan(wedge: Wedge): void {
    const { eye, freeDepth, levels } = this;
    const { runs, spans, disc } = this.scratch;
    const { outU, outV, acrossU, acrossV, inset } = wedge;
    const { onHexes } = eye;
    const { width } = eye.geometry;
    const breadth = onHexes ? 1 : 2;
    const step = acrossV * width + acrossU;
    // The span in hand, and the columns that border what its last row showed. The others wait in `spans`.
    let depth = 1;
    let low = 0;
    let high = breadth;
    let firstLit = 0;
    let lastLit = breadth;
    for (let top = 0; ;) {
      const border = breadth * depth;
      const rim = disc.rimAt(depth);
      const firstCentre = Math.ceil(low * depth * UNDER) | 0;
      const lastCentre = (high * depth * OVER) | 0;
      const u = eye.u + depth * outU;
      const v = eye.v + depth * outV;
      // A cell may cut the span though its centre is just outside.
      let first = Math.max(firstCentre - 1, border - rim);
      let last = Math.min(lastCentre + 1, rim);
      if (depth > freeDepth) {
        first = Math.max(first, -this.columnsToEdge(u, v, -acrossU, -acrossV));
        last = Math.min(last, this.columnsToEdge(u, v, acrossU, acrossV));
      }
      const base = v * width + u;
      for (let start = first, end = first; start <= last; start = ++end) {
        if (levels === undefined) end = this.firstOpaque(wedge, u, v, start, last);
        else while (end <= last && levels[base + end * step] !== WALL) end++;
        let isEndLit = end >= firstLit && end <= lastLit;
        if (end > start) {
          // Which of two neighbours is the further depends on their side of the middle of the row.
          const startIsPast = 2 * start - 1 > border;
          const endIsShort = 2 * end - 1 < border;
          const lowCorner = start > first ? cornerSlope(onHexes, depth, start, startIsPast) : low;
          const highCorner = end <= last ? cornerSlope(onHexes, depth, end, endIsShort) : high;
          const newLow = lowCorner > low ? lowCorner : low;
          const newHigh = highCorner < high ? highCorner : high;
          const from = Math.max(start, firstCentre);
          const to = Math.min(end - 1, lastCentre);
          if (
            newLow < newHigh ||
            (newLow === newHigh && (from > to || this.isRayClear(wedge, depth, from)))
          ) {
            spans[top++] = depth + 1;
            spans[top++] = newLow;
            spans[top++] = newHigh;
            spans[top++] = onHexes || from <= depth ? from : from + 1;
            spans[top++] = from > to ? -1 : onHexes || to < depth ? to + 1 : to + 2;
            if (from <= to) {
              const owned = Math.max(from, inset);
              const length = Math.min(to, border - inset) - owned + 1;
              runs.add(u + owned * acrossU, v + owned * acrossV, length, wedge.number);
              if (from === start && start > first && 2 * start - 1 < border)
                this.showWall(u + (start - 1) * acrossU, v + (start - 1) * acrossV);
              isEndLit ||= to === end - 1 && 2 * end - 1 > border;
            }
          }
        }
        if (isEndLit && end <= last) this.showWall(u + end * acrossU, v + end * acrossV);
      }
      if (top === 0) return;
      lastLit = spans[--top] | 0;
      firstLit = spans[--top] | 0;
      high = spans[--top];
      low = spans[--top];
      depth = spans[--top] | 0;
    }
  }

  /** The first opaque column from `column` on, in the row that begins at (u, v): `last + 1` if there is none. */
  private firstOpaque(
    { acrossU, acrossV }: Wedge,
    u: number,
    v: number,
    column: number,
    last: number,
  ): number {
    const { eye } = this;
    const { flat, width } = eye.geometry;
    if (flat) {
      const step = acrossV * width + acrossU;
      while (column <= last && !eye.opacity.at(v * width + u + column * step)) column++;
      return column;
    }
    while (column <= last && !eye.opacity.at(eye.cellAt(u + column * acrossU, v + column * acrossV)))
      column++;
    return column;
  }

  /** A span of one slope has grazed walls on both sides. Whether two of them touched is the eye's to say. */
  private isRayClear({ outU, outV, acrossU, acrossV }: Wedge, depth: number, column: number): boolean {
    return this.eye.sees(depth * outU + column * acrossU, depth * outV + column * acrossV);
  }

  /** The most steps that can be taken from a place without passing an edge. It is negative to get back in. */
  private columnsToEdge(u: number, v: number, stepU: number, stepV: number): number {
    return Math.min(
      stepsWithin(u - this.eye.u, stepU, this.west, this.east),
      stepsWithin(v - this.eye.v, stepV, this.north, this.south),
    );
  }

  private showWall(u: number, v: number): void {
    const { runs, walls, isListed } = this.scratch;
    const cell = this.eye.cellAt(u, v);
    if (isListed[cell] === 1) return;
    isListed[cell] = 1;
    walls[this.wallCount++] = cell;
    runs.add(u, v, 1, 0);
  }
}

/** The slope of one end of the side that a cell shares with the one in the column before. */
function cornerSlope(onHexes: boolean, depth: number, column: number, isNearEnd: boolean): number {
  const scale = onHexes ? 3 : 2;
  return isNearEnd
    ? (scale * column - 2) / (scale * depth - 1)
    : (scale * column - scale + 2) / (scale * depth + 1);
}

/** `columnsToEdge` along one axis, from `-before` to `after`, for a step of 0, 1 or 2 either way. */
function stepsWithin(place: number, step: number, before: number, after: number): number {
  if (step === 0) return place >= -before && place <= after ? FAR : -FAR;
  return step > 0 ? (after - place) >> (step - 1) : (before + place) >> (-step - 1);
}
