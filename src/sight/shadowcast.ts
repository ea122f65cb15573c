import { WALL } from '../graph/cost-layer.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { perTerrain } from '../graph/terrain.js';
import { Eye } from './line-of-sight.js';
import { Runs } from './runs.js';
import { type Wedge, wedgesOf } from './wedges.js';

/** Factors that undo the rounding of a product that should be whole. */
const UNDER = 1 - 2 ** -50;
const OVER = 1 + 2 ** -50;
/** The numbers in a span: see `pushSpan`. */
const SPAN = 5;
/** More columns than any row has, and still a small integer. */
const FAR = 2 ** 29;

interface Scratch {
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
    runs: new Runs(),
    walls: [],
    isListed: new Uint8Array(graph.geometry.cellCount),
    spans: [],
  };
  const runs = new Shadowcast(graph, from, radius, scratch).run();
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
  /** Where the next span goes. */
  private top = 0;
  /** The columns that a wedge gains with each row. */
  private readonly breadth: number;
  /** The mover's levels, where a row is evenly spaced in memory. */
  private readonly levels: Uint8Array | undefined;
  /** The square of twice the radius. */
  private readonly limit: number;
  /** How far it can look each way in drawn coordinates: to an edge, or half way round a wrap. */
  private readonly west: number;
  private readonly east: number;
  private readonly north: number;
  private readonly south: number;
  private readonly isHemmedIn: boolean;

  constructor(graph: MoverGraph, from: number, radius: number, scratch: Scratch) {
    const eye = new Eye(graph, from);
    const { width, height } = graph.geometry;
    const { aroundU, aroundV } = graph.world.compass;
    const reach = Math.min(radius, width + height);
    this.eye = eye;
    this.scratch = scratch;
    this.breadth = eye.onHexes ? 1 : 2;
    this.levels = graph.geometry.flat ? graph.terrain.ground.levels : undefined;
    this.limit = Math.floor(4 * reach * reach * OVER);
    this.west = aroundU > 0 ? aroundU >> 1 : eye.u;
    this.east = aroundU > 0 ? aroundU >> 1 : (width << eye.halvesU) - 1 - eye.u;
    this.north = aroundV > 0 ? aroundV >> 1 : eye.v;
    this.south = aroundV > 0 ? aroundV >> 1 : (height << eye.halvesV) - 1 - eye.v;
    this.isHemmedIn = Math.min(this.west, this.east, this.north, this.south) < (eye.onHexes ? 2 : 1) * reach;
  }

  run(): Runs {
    const { eye } = this;
    const { runs, walls, isListed, spans } = this.scratch;
    const wedges = wedgesOf(eye.geometry);
    runs.add(eye.u, eye.v, 1, 0);
    for (let wedge = 0; wedge < wedges.length; wedge++) {
      this.top = 0;
      this.pushSpan(1, 0, this.breadth, 0, this.breadth);
      while (this.top > 0) this.scanRow(wedges[wedge], spans, (this.top -= SPAN));
    }
    for (let at = 0; at < this.wallCount; at++) isListed[walls[at]] = 0;
    return runs.drain();
  }

  /** The columns from `firstLit` to `lastLit` border what the row before showed. */
  private pushSpan(depth: number, low: number, high: number, firstLit: number, lastLit: number): void {
    const { top } = this;
    const { spans } = this.scratch;
    spans[top] = depth;
    spans[top + 1] = low;
    spans[top + 2] = high;
    spans[top + 3] = firstLit;
    spans[top + 4] = lastLit;
    this.top = top + SPAN;
  }

  /** Takes the span at a place through its row, and pushes what is left of it. */
  private scanRow(wedge: Wedge, spans: readonly number[], place: number): void {
    const depth = spans[place] | 0;
    const low = spans[place + 1];
    const high = spans[place + 2];
    const firstLit = spans[place + 3] | 0;
    const lastLit = spans[place + 4] | 0;
    const { eye } = this;
    const { onHexes } = eye;
    const { acrossU, acrossV } = wedge;
    const room = this.limit - (onHexes ? 3 : 4) * depth * depth;
    if (room < 0) return;
    const border = this.breadth * depth;
    const rim = Math.min((border + (Math.sqrt(room) | 0)) >> 1, border);
    const firstCentre = Math.ceil(low * depth * UNDER) | 0;
    const lastCentre = (high * depth * OVER) | 0;
    const u = eye.u + depth * wedge.outU;
    const v = eye.v + depth * wedge.outV;
    // A cell may cut the span though its centre is just outside.
    let first = Math.max(firstCentre - 1, border - rim);
    let last = Math.min(lastCentre + 1, rim);
    if (this.isHemmedIn) {
      first = Math.max(first, -this.columnsToEdge(u, v, -acrossU, -acrossV));
      last = Math.min(last, this.columnsToEdge(u, v, acrossU, acrossV));
    }
    for (let start = first, end: number; start <= last; start = end + 1) {
      end = this.firstOpaque(wedge, u, v, start, last);
      let isEndLit = end >= firstLit && end <= lastLit;
      if (end > start) {
        // Which of two neighbours is the further depends on their side of the middle of the row.
        const startIsPast = 2 * start - 1 > border;
        const endIsShort = 2 * end - 1 < border;
        const newLow = start > first ? Math.max(low, cornerSlope(onHexes, depth, start, startIsPast)) : low;
        const newHigh = end <= last ? Math.min(high, cornerSlope(onHexes, depth, end, endIsShort)) : high;
        const from = Math.max(start, firstCentre);
        const to = Math.min(end - 1, lastCentre);
        if (from > to) {
          if (newLow <= newHigh) this.pushSpan(depth + 1, newLow, newHigh, 0, -1);
        } else if (newLow < newHigh || this.isRayClear(u + from * acrossU, v + from * acrossV)) {
          const shift = onHexes || from <= depth ? 0 : 1;
          this.pushSpan(depth + 1, newLow, newHigh, from + shift, onHexes || to < depth ? to + 1 : to + 2);
          const owned = Math.max(from, wedge.inset);
          const length = Math.min(to, border - wedge.inset) - owned + 1;
          this.scratch.runs.add(u + owned * acrossU, v + owned * acrossV, length, wedge.number);
          if (from === start && start > first && 2 * start - 1 < border)
            this.showWall(u + (start - 1) * acrossU, v + (start - 1) * acrossV);
          isEndLit ||= to === end - 1 && 2 * end - 1 > border;
        }
      }
      if (isEndLit && end <= last) this.showWall(u + end * acrossU, v + end * acrossV);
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
    const { eye, levels } = this;
    if (levels === undefined) {
      while (column <= last && !eye.opacity.at(eye.cellAt(u + column * acrossU, v + column * acrossV)))
        column++;
      return column;
    }
    const { width } = eye.geometry;
    const step = acrossV * width + acrossU;
    let cell = v * width + u + column * step;
    if (eye.opacity.isJustWalls) for (; column <= last && levels[cell] !== WALL; cell += step) column++;
    else for (; column <= last && !eye.opacity.at(cell); cell += step) column++;
    return column;
  }

  /** A span of one slope has grazed walls on both sides. Whether two of them touched is the eye's to say. */
  private isRayClear(u: number, v: number): boolean {
    return this.eye.sees(u - this.eye.u, v - this.eye.v);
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
