import {
  cellsAlong,
  DIAGONALS,
  gapBetween,
  movesBetween,
  nearestCopies,
  sideNeighbor,
  sideNeighbors,
} from './geometry.js';
import { type Cell, type ModelWorld, sameCell, sameFloor } from './world.js';

export type StepPenalty = (from: Cell, to: Cell) => number;

export interface MoverOptions {
  moves?: 4 | 8;
  corners?: 'avoid' | 'cut' | 'squeeze';
  diagonalCost?: number;
  size?: number;
  links?: string[];
  wallPenalty?: number;
  stepPenalty?: StepPenalty;
  shape?: 'few-turns' | 'line';
  opaque?: Record<string, boolean> | ((tile: string | number) => boolean);
  costs?: Record<string, number> | ((tile: string | number) => number);
}

/** The heading before the first step, and that of a link: a change to or from it is not a turn. */
export const NO_HEADING = 8;

export interface Step {
  to: Cell;
  cost: number;
  heading: number;
}

/** A naive model of one kind of mover. It works every answer out afresh from the world. */
export class ModelMover {
  readonly world: ModelWorld;
  readonly options: MoverOptions;
  /** By cell number. */
  penalties = new Map<number, number>();
  private avoided = new Set<number>();

  constructor(world: ModelWorld, options: MoverOptions = {}) {
    this.world = world;
    this.options = options;
  }

  setPenalty(cell: Cell, extra: number) {
    this.penalties.set(this.world.numberOf(cell), extra);
  }

  /** This mover with more walls, except under its body at the start, and perhaps one more rule. */
  avoiding(cells: Iterable<Cell>, start: Cell, extra?: StepPenalty): ModelMover {
    const own = this.options.stepPenalty;
    const stepPenalty =
      own && extra ? (from: Cell, to: Cell) => own(from, to) + extra(from, to) : (own ?? extra);
    const mover = new ModelMover(this.world, { ...this.options, stepPenalty });
    mover.penalties = this.penalties;
    mover.avoided = new Set([...cells].map((cell) => this.world.numberOf(cell)));
    for (const cell of this.bodyAt(start)) if (cell) mover.avoided.delete(this.world.numberOf(cell));
    return mover;
  }

  /** The cost of one cell to this mover. Off the map is a wall. */
  cellCost(cell: Cell | undefined): number {
    if (!cell || this.avoided.has(this.world.numberOf(cell))) return Infinity;
    const { wallPenalty = 0 } = this.options;
    if (wallPenalty === 0) return this.ownCost(cell);
    const corners = this.world.isHex
      ? []
      : DIAGONALS.map(({ x, y }) => this.world.cellAt(cell.x + x, cell.y + y, cell.z));
    const touchesWall = [...sideNeighbors(this.world, cell), ...corners].some(
      (next) => next && this.ownCost(next) === Infinity,
    );
    return this.ownCost(cell) + (touchesWall ? wallPenalty : 0);
  }

  private ownCost(cell: Cell): number {
    const { costs } = this.options;
    const tile = this.world.get(cell);
    const cost = typeof costs === 'function' ? costs(tile) : (costs?.[tile] ?? this.world.costOf(tile));
    return cost + (this.penalties.get(this.world.numberOf(cell)) ?? 0);
  }

  /** The cells under the body. `undefined` hangs off the map. */
  bodyAt(corner: Cell): (Cell | undefined)[] {
    const { size = 1 } = this.options;
    if (size === 1) return [this.world.cellAt(corner.x, corner.y, corner.z)];
    const cells = [];
    for (let y = 0; y < size; y++) {
      for (let x = 0; x < size; x++) cells.push(this.world.cellAt(corner.x + x, corner.y + y, corner.z));
    }
    return cells;
  }

  /** The dearest cell under the body: `Infinity` where it does not fit. */
  bodyCost(corner: Cell | undefined): number {
    if (!corner) return Infinity;
    let most = 0;
    for (const cell of this.bodyAt(corner)) most = Math.max(most, this.cellCost(cell));
    return most;
  }

  /** Every legal step. Two may reach one cell: a link beside a walk, or both ways round a narrow wrap. */
  stepsFrom(from: Cell): Step[] {
    const { world } = this;
    const steps: Step[] = [];
    sideNeighbors(world, from).forEach((to, heading) => {
      if (to && !this.meetsFence(from, heading)) steps.push({ to, cost: this.bodyCost(to), heading });
    });
    if (this.options.moves === 8) {
      DIAGONALS.forEach((diagonal, at) => {
        const to = world.cellAt(from.x + diagonal.x, from.y + diagonal.y, from.z);
        if (!to || !this.allowsDiagonal(from, at, (at + 1) % 4)) return;
        steps.push({
          to,
          cost: (this.options.diagonalCost ?? Math.SQRT2) * this.bodyCost(to),
          heading: 4 + at,
        });
      });
    }
    const { stepPenalty } = this.options;
    if (stepPenalty) for (const step of steps) step.cost += stepPenalty(from, step.to);
    for (const { to, cost } of this.linksFrom(from)) steps.push({ to, cost, heading: NO_HEADING });
    return steps.filter((step) => step.cost < Infinity && !sameCell(step.to, from));
  }

  /** The links that it takes from a cell: to each other cell, the cheapest that it may. Ties go by tag. */
  linksFrom(from: Cell) {
    const { links: tags } = this.options;
    const allowed = this.world.links
      .filter((link) => sameCell(link.from, from) && this.bodyCost(link.to) < Infinity)
      .filter(({ tag }) => tag === undefined || tags === undefined || tags.includes(tag));
    type Link = (typeof allowed)[number];
    const beats = (a: Link, b: Link) => (a.cost === b.cost ? (a.tag ?? '') < (b.tag ?? '') : a.cost < b.cost);
    return allowed.filter(
      (link) => !allowed.some((other) => sameCell(other.to, link.to) && beats(other, link)),
    );
  }

  /** Whether any cell of the body would cross a fence on a step through the given side. */
  meetsFence(corner: Cell, side: number): boolean {
    if (this.world.fences.length === 0) return false;
    for (const cell of this.bodyAt(corner)) {
      const next = cell && sideNeighbor(this.world, cell, side);
      if (next !== undefined && this.world.isFenced(cell!, next)) return true;
    }
    return false;
  }

  private allowsDiagonal(from: Cell, oneSide: number, otherSide: number) {
    const { corners = 'avoid' } = this.options;
    const isLegal = (first: number, second: number) => {
      const middle = sideNeighbor(this.world, from, first)!;
      if (this.meetsFence(from, first) || this.meetsFence(middle, second)) return false;
      return corners === 'squeeze' || this.bodyCost(middle) < Infinity;
    };
    if (corners === 'avoid') return isLegal(oneSide, otherSide) && isLegal(otherSide, oneSide);
    return isLegal(oneSide, otherSide) || isLegal(otherSide, oneSide);
  }

  /** Whether a cell blocks sight. Off the map does. */
  isOpaque(cell: Cell | undefined): boolean {
    if (!cell) return true;
    const { opaque } = this.options;
    const tile = this.world.get(cell);
    return typeof opaque === 'function' ? opaque(tile) : (opaque?.[tile] ?? this.cellCost(cell) === Infinity);
  }

  /** Sight between two single cells. Where two ways round are equally short, either will do. */
  sees(from: Cell, to: Cell): boolean {
    const { world } = this;
    if (!sameFloor(from, to)) return false;
    const isOpaque = ({ x, y }: Cell) => this.isOpaque(world.cellAt(x, y, from.z));
    return nearestCopies(world, from, to).some((copy) =>
      cellsAlong(world, from, copy).every((group) => !group.every(isOpaque)),
    );
  }

  /** Whether a body placed here has reached the goal. */
  hasArrived(corner: Cell, goal: Cell, { within, inSight }: { within?: number; inSight?: boolean } = {}) {
    if (within === undefined) return sameCell(corner, goal);
    if (!sameFloor(corner, goal)) return false;
    const body = this.bodyAt(corner).filter((cell) => cell !== undefined);
    if (body.every((cell) => movesBetween(this.world, cell, goal, this.options.moves) > within)) return false;
    if (!inSight) return true;
    const gaps = body.map((cell) => gapBetween(this.world, cell, goal));
    return body.some((cell, at) => gaps[at] === Math.min(...gaps) && this.sees(cell, goal));
  }
}
