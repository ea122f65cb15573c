import type { MoverGraph } from '../graph/mover-graph.js';

/** A cheapest step is at least this long, and at most twice. */
const LEAST_STEP = 2 ** 12;
/** Lengths are rounded to this many parts, so that sums and ties are exact. */
const PARTS = 2 ** 11;
/** The share of a diagonal that may be added or taken to make it whole. */
const MOST_ERROR = 2 ** -24;

/** Turns costs into lengths. Where it can, it makes both kinds of step whole numbers, which take half the room. */
export interface Scale {
  /** The cost that a length of 1 stands for. */
  readonly unit: number;
  /** The lengths of steps that cost as little as any move does. Without diagonals, one stands for two straight steps. */
  readonly straight: number;
  readonly diagonal: number;
  /** How many straight steps a diagonal is truly worth. */
  readonly diagonalCost: number;
  /** Whether no length has been rounded. */
  isExact: boolean;
  lengthOf(cost: number): number;
  /** The length of the leg between two cells of a flat map, or its price, given those of its steps. */
  legLength(from: number, to: number, straight?: number, diagonal?: number): number;
}

export function scaleFor({ cheapest, terrain, rules, geometry }: MoverGraph): Scale {
  const diagonalCost = rules.diagonals ? rules.diagonalCost : 2;
  const isWhole = (length: number): boolean => Math.abs(Math.round(length) - length) < MOST_ERROR * length;
  let straight = LEAST_STEP;
  while (straight < 2 * LEAST_STEP && !isWhole(straight * diagonalCost)) straight++;
  const trueDiagonal = straight * diagonalCost;
  const diagonal = isWhole(trueDiagonal) ? Math.round(trueDiagonal) : Math.fround(trueDiagonal);
  for (const { leaving } of terrain.links.values())
    for (const { cost } of leaving) cheapest = Math.min(cheapest, cost);
  const unit = cheapest / straight;

  return {
    unit,
    diagonalCost,
    straight,
    diagonal,
    isExact: diagonal === trueDiagonal,

    lengthOf(cost) {
      const length = Math.round((cost / unit) * PARTS) / PARTS;
      this.isExact &&= length === cost / unit;
      return length;
    },

    legLength(from, to, perStraight = straight, perDiagonal = diagonal) {
      const rows = geometry.rowOf(to) - geometry.rowOf(from);
      const down = Math.abs(rows);
      const across = Math.abs(to - from - rows * geometry.width);
      const excess = Math.abs(across - down);
      // The lesser of the two, without the branch that `Math.min` compiles to.
      const least = (across + down - excess) >> 1;
      return perStraight * excess + perDiagonal * least;
    },
  };
}
