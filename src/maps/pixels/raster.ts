import type { Point } from '../types.js';
import type { Spend } from './budget.js';
import { apply, compose, IDENTITY, type Matrix, unapply } from './matrix.js';
import { type Bounds, boundsOf, type Figure, outlineOf } from './shapes.js';
import { SLACK, type Stretch, stretchesOf } from './stretches.js';

/** Each turns the lattice so that the steps in one more direction run along its rows. The last is for hexes. */
const TURNS: Matrix[] = [IDENTITY, [0, 1, 1, 0, 0, 0], [1, 1, 0, 1, 0, 0]];

/** A step between two lattice points with a figure across it. The figure is nearer to `near`. */
export interface Cut {
  near: Point;
  far: Point;
  /** The figure is too small to meet any row or column, and lies by the corner between the two. */
  isDiagonal?: true;
}

/** What a figure does to the lattice. */
export interface Coverage {
  /** The points that it covers, in runs with whole ends. They may overlap. */
  spans: Stretch[];
  cuts: Cut[];
  /** It is a polyline, which has no inside. */
  isLine: boolean;
}

/** Finds the lattice points that figures cover, and the steps that they cut. */
export interface Raster {
  cover(figure: Figure): Coverage;
  /** As `cover`, and it cuts each step that the figure lies across without covering either end. */
  block(figure: Figure): Coverage;
}

/** `window` is the part of the lattice that matters. */
export function rasterOver(window: Bounds, toLattice: Matrix, isHexagonal: boolean, spend: Spend): Raster {
  const { left, top, right, bottom } = window;
  const turns = TURNS.slice(0, isHexagonal ? 3 : 2);
  return { cover, block };

  function cover(figure: Figure): Coverage {
    const spans = stretchesAlong(figure, IDENTITY).map(({ v, from, to }) => ({
      v: v | 0,
      from: Math.max(left, Math.ceil(from - SLACK)) + 0,
      to: Math.min(right, Math.floor(to + SLACK)),
    }));
    return {
      spans: spans.filter(({ from, to }) => from <= to),
      cuts: [],
      isLine: figure.shape.outline === 'polyline',
    };
  }

  function block(figure: Figure): Coverage {
    const coverage = cover(figure);
    const { shape } = figure;
    const placement = compose(toLattice, figure.placement);
    const isUpright = shape.outline === 'rectangle' && placement[1] === 0 && placement[2] === 0;
    // An upright box that covers a centre covers one in every row and column that it meets.
    if (isUpright && !isHexagonal && coverage.spans.length > 0) return coverage;

    let meetsAny = false;
    for (const turn of turns) {
      for (const { v, from, to } of stretchesAlong(figure, turn)) {
        meetsAny = true;
        const before = Math.floor(to + SLACK);
        if (before >= from - SLACK) continue;
        const near = Math.round((from + to) / 2);
        coverage.cuts.push({ near: unapply(turn, near, v), far: unapply(turn, 2 * before + 1 - near, v) });
      }
    }
    if (!meetsAny) coverage.cuts = diagonalsUnder(outlineOf({ shape, placement }));
    return coverage;
  }

  function stretchesAlong({ shape, placement }: Figure, turn: Matrix): Stretch[] {
    const turned = { shape, placement: compose(turn, toLattice, placement) };
    return stretchesOf(turned, apply(turn, left, top).y, apply(turn, right, bottom).y, spend);
  }
}

/** For an outline that lies among four centres: from each cell that it overlaps, the step across their corner. */
function diagonalsUnder(outline: readonly Point[]): Cut[] {
  const { left, top, right, bottom } = boundsOf(outline);
  // A figure that only touches a cell does not overlap it.
  const overlapped = (least: number, most: number): Set<number> =>
    new Set([Math.round(least + SLACK), Math.round(most - SLACK)].filter(Number.isFinite));
  return [...overlapped(top, bottom)].flatMap((y) =>
    [...overlapped(left, right)].map((x) => ({
      near: { x, y },
      far: { x: x + Math.sign(left - x), y: y + Math.sign(top - y) },
      isDiagonal: true as const,
    })),
  );
}
