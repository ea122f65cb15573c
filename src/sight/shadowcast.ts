import { WALL } from '../graph/cost-layer.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { perTerrain } from '../graph/terrain.js';
import { Eye } from './line-of-sight.js';
import { Runs } from './runs.js';
import { type Wedge, wedgesOf } from './wedges.js';

/** Factors that undo the rounding of a product that should be whole. */
const UNDER = 1 - 2 ** -50;
const OVER = 1 + 2 ** -50;
const SPAN = 5;

interface Scratch {
  readonly runs: Runs;
  /** The opaque cells in view so far, and a 1 for each: several neighbours may show the same one. */
  readonly walls: number[];
  readonly isListed: Uint8Array;
  /** The spans that wait their turn: for each, its depth, slopes and lit columns. */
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
    this.limit = Math.floor(4 * reach * reach * OVER);
    this.west = aroundU > 0 ? aroundU >> 1 : eye.u;
    this.east = aroundU > 0 ? aroundU >> 1 : (width << eye.halvesU) - 1 - eye.u;
    this.north = aroundV > 0 ? aroundV >> 1 : eye.v;
    this.south = aroundV > 0 ? aroundV >> 1 : (height << eye.halvesV) - 1 - eye.v;
    this.isHemmedIn = Math.min(this.west, this.east, this.north, this.south) < (eye.onHexes ? 2 : 1) * reach;
  }

  run(): Runs {
    const { eye } = this;
    const { runs, walls, isListed } = this.scratch;
    const wedges = wedgesOf(eye.geometry);
    runs.add(eye.u, eye.v, 1, 0);
    for (let at = 0; at < wedges.length; at++) this.scan(wedges[at], at);
    for (let at = 0; at < this.wallCount; at++) isListed[walls[at]] = 0;
    return runs.drain();
  }

  private scan(wedge: Wedge, number: number): void {
    const { eye, limit, isHemmedIn } = this;
    const { runs, spans } = this.scratch;
    const { outU, outV, acrossU, acrossV } = wedge;
    const { opacity, onHexes, geometry } = eye;
    const breadth = onHexes ? 1 : 2;
    // Every other wedge leaves its borders to its neighbours.
    const inset = number & 1;
    const levels = geometry.flat ? opacity.levelsAlone : undefined;
    const step = acrossV * geometry.width + acrossU;
    spans[0] = 1;
    spans[1] = 0;
    spans[2] = breadth;
    spans[3] = 0;
    spans[4] = breadth;
    for (let top = SPAN; top > 0;) {
      top -= SPAN;
      const depth = spans[top] | 0;
      const low = spans[top + 1];
      const high = spans[top + 2];
      // The columns that border what the row before showed.
      const firstLit = spans[top + 3] | 0;
      const lastLit = spans[top + 4] | 0;
      const room = limit - (onHexes ? 3 : 4) * depth * depth;
      if (room < 0) continue;
      const border = breadth * depth;
      const rim = Math.min((border + (Math.sqrt(room) | 0)) >> 1, border);
      const firstCentre = Math.ceil(low * depth * UNDER) | 0;
      const lastCentre = (high * depth * OVER) | 0;
      let first = Math.max(firstCentre - 1, border - rim);
      let last = Math.min(lastCentre + 1, rim);
      if (isHemmedIn) {
        first = Math.max(first, -this.columnsToEdge(depth * outU, depth * outV, -acrossU, -acrossV));
        last = Math.min(last, this.columnsToEdge(depth * outU, depth * outV, acrossU, acrossV));
      }
      const u = eye.u + depth * outU;
      const v = eye.v + depth * outV;
      const base = v * geometry.width + u;
      for (let column = first; column <= last; column++) {
        const start = column;
        if (levels !== undefined) while (column <= last && levels[base + column * step] !== WALL) column++;
        else
          while (column <= last && !opacity.at(eye.cellAt(u + column * acrossU, v + column * acrossV)))
            column++;
        let isLit = column >= firstLit && column <= lastLit;
        if (column > start) {
          const from = Math.max(start, firstCentre);
          const to = Math.min(column - 1, lastCentre);
          const newLow =
            start > first ? Math.max(low, cornerSlope(onHexes, depth, start, 2 * start - 1 > border)) : low;
          const newHigh =
            column <= last
              ? Math.min(high, cornerSlope(onHexes, depth, column, 2 * column - 1 < border))
              : high;
          // A lone ray has grazed walls on both sides, and whether two of them touched is the eye's to say.
          if (
            newLow < newHigh ||
            (newLow === newHigh &&
              (from > to || eye.sees(u + from * acrossU - eye.u, v + from * acrossV - eye.v)))
          ) {
            spans[top] = depth + 1;
            spans[top + 1] = newLow;
            spans[top + 2] = newHigh;
            spans[top + 3] = !onHexes && from > depth ? from + 1 : from;
            spans[top + 4] = from > to ? -1 : !onHexes && to >= depth ? to + 2 : to + 1;
            top += SPAN;
            if (from <= to) {
              const owned = Math.max(from, inset);
              runs.add(
                u + owned * acrossU,
                v + owned * acrossV,
                Math.min(to, border - inset) - owned + 1,
                number,
              );
              if (from === start && start > first && 2 * start - 1 < border)
                this.showWall(u + (start - 1) * acrossU, v + (start - 1) * acrossV);
              isLit ||= to === column - 1 && 2 * column - 1 > border;
            }
          }
        }
        if (isLit && column <= last) this.showWall(u + column * acrossU, v + column * acrossV);
      }
    }
  }

  /** The most steps that can be taken from a place without passing an edge. It is negative to get back in. */
  private columnsToEdge(u: number, v: number, stepU: number, stepV: number): number {
    return Math.min(
      stepsWithin(u, stepU, this.west, this.east),
      stepsWithin(v, stepV, this.north, this.south),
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

const FAR = 2 ** 29;

/** The same along one axis, from `-before` to `after`, for a step of 0, 1 or 2 either way. */
function stepsWithin(place: number, step: number, before: number, after: number): number {
  if (step === 0) return place >= -before && place <= after ? FAR : -FAR;
  return step > 0 ? (after - place) >> (step - 1) : (before + place) >> (-step - 1);
}
