import type { Point } from '../types.js';
import type { Budget } from './budget.js';
import {
  apply,
  compose,
  determinant,
  IDENTITY,
  inverse,
  type Matrix,
  scaling,
  translation,
  unapply,
} from './matrix.js';
import type { Shape } from './objects.js';

/** A centre on an outline is covered, whichever way rounding falls. */
const SLACK = 1e-9;

/** The part of the lattice that matters, bounds included. */
export interface Window {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The lattice points that a shape covers, and the steps that it cuts. */
export interface Coverage {
  /** Runs of three: `v`, the first `u` and the last. They may overlap. */
  spans: number[];
  /** Runs of four: the `u` and `v` of two neighbours with the shape between them. */
  cuts: number[];
  /** It is a polyline, which has no inside. */
  line: boolean;
}

/** Each turns the lattice so that the steps in one more direction run along its rows. The last is for hexes. */
const TURNS: Matrix[] = [IDENTITY, [0, 1, 1, 0, 0, 0], [1, 1, 0, 1, 0, 0]];

/** Finds what shapes cover, row by row, in time that depends on the window and not on their size. */
export class Raster {
  readonly window: Window;
  private coverage: Coverage = { spans: [], cuts: [], line: false };
  /** The `u` and `v` of each point after which the shape crosses its row and covers no centre. */
  private slivers: number[] = [];
  private readonly hexagonal: boolean;
  private readonly budget: Budget;

  constructor(window: Window, hexagonal: boolean, budget: Budget) {
    this.window = window;
    this.hexagonal = hexagonal;
    this.budget = budget;
  }

  /** `toLattice` takes the shape's own space to the lattice. Points, text and shapes of no size cover nothing. */
  cover({ outline, width, height, points }: Shape, toLattice: Matrix): Coverage {
    this.coverage = { spans: [], cuts: [], line: outline === 'polyline' };
    this.slivers = [];
    this.budget.spend(points.length + 1);
    const placed = points.map(({ x, y }) => apply(toLattice, x, y));
    if (outline === 'polygon') this.polygon(placed);
    else if (outline === 'polyline') this.polyline(placed);
    else if (outline === 'ellipse') this.ellipse(toLattice, 0, 0, width, height);
    else if (outline === 'capsule') this.capsule(toLattice, width, height);
    else if (outline === 'rectangle' && (width !== 0 || height !== 0))
      this.rectangle(toLattice, 0, 0, width, height);
    return this.coverage;
  }

  /** As `cover`, and it cuts each step that the shape lies across without covering either end. */
  block(shape: Shape, toLattice: Matrix): Coverage {
    const coverage = this.cover(shape, toLattice);
    const upright =
      shape.outline === 'rectangle' && toLattice[1] === 0 && toLattice[2] === 0 && !this.hexagonal;
    // An upright box that covers a centre covers one in every row and column that it meets.
    if (coverage.line || (upright && coverage.spans.length > 0)) return coverage;
    const { left, top, right, bottom } = this.window;
    for (const turn of TURNS.slice(0, this.hexagonal ? 3 : 2)) {
      const [first, last] = [apply(turn, left, top), apply(turn, right, bottom)];
      const turned = new Raster(
        { left: first.x, top: first.y, right: last.x, bottom: last.y },
        false,
        this.budget,
      );
      turned.cover(shape, compose(turn, toLattice));
      for (let at = 0; at < turned.slivers.length; at += 2) {
        for (const step of [0, 1]) {
          const { x, y } = unapply(turn, turned.slivers[at] + step, turned.slivers[at + 1]);
          coverage.cuts.push(x | 0, y | 0);
        }
      }
    }
    return coverage;
  }

  private rectangle(m: Matrix, left: number, top: number, right: number, bottom: number): void {
    this.polygon([
      apply(m, left, top),
      apply(m, right, top),
      apply(m, right, bottom),
      apply(m, left, bottom),
    ]);
  }

  private capsule(m: Matrix, width: number, height: number): void {
    const across = Math.min(width, height);
    this.ellipse(m, 0, 0, across, across);
    this.ellipse(m, width - across, height - across, across, across);
    if (width > height) this.rectangle(m, across / 2, 0, width - across / 2, height);
    else if (height > width) this.rectangle(m, 0, across / 2, width, height - across / 2);
  }

  private ellipse(m: Matrix, x: number, y: number, width: number, height: number): void {
    const circle = compose(m, translation(x + width / 2, y + height / 2), scaling(width / 2, height / 2));
    if (determinant(circle) === 0) return;
    const [a, b, c, d] = inverse(circle);
    const reach = Math.sqrt(circle[1] * circle[1] + circle[3] * circle[3]);
    const steepness = a * a + b * b;
    // A row is a straight line in the unit circle's space too, and meets it where a quadratic is 0.
    this.eachLine(circle[5] - reach, circle[5] + reach, this.window.top, this.window.bottom, (v) => {
      const down = v - circle[5];
      const middle = circle[4] - (down * (a * c + b * d)) / steepness;
      const half = Math.sqrt(Math.max(0, 1 - (down / reach) * (down / reach)) / steepness);
      this.inside(v, middle - half, middle + half);
    });
  }

  /** Fills by the even-odd rule, as Tiled draws. */
  private polygon(corners: readonly Point[]): void {
    const crossings = new Map<number, number[]>();
    corners.forEach((from, at) => {
      const to = corners[(at + 1) % corners.length];
      this.trace(from, to, (v, u) => {
        // Counting an edge's upper end and not its lower one gives each row an even number of crossings.
        if (from.y <= v === to.y <= v) return;
        const row = crossings.get(v);
        if (row === undefined) crossings.set(v, [u]);
        else row.push(u);
      });
    });
    for (const [v, row] of crossings) {
      row.sort((a, b) => a - b);
      for (let at = 1; at < row.length; at += 2) this.inside(v, row[at - 1], row[at]);
    }
  }

  /** A line has no inside. It covers the centres on it, and cuts the steps that it passes between. */
  private polyline(corners: readonly Point[]): void {
    const { left, top, right, bottom } = this.window;
    const { cuts } = this.coverage;
    const between = (at: number): boolean => Math.abs(at - Math.round(at)) > SLACK;
    for (let at = 1; at < corners.length; at++) {
      const [from, to] = [corners[at - 1], corners[at]];
      this.trace(from, to, (v, u) => {
        if (between(u)) cuts.push(Math.floor(u), v, Math.floor(u) + 1, v);
      });
      this.cross(from.x, to.x, from.y, to.y, left, right, (u, v) => {
        if (between(v)) cuts.push(u, Math.floor(v), u, Math.floor(v) + 1);
      });
      if (!this.hexagonal) continue;
      this.cross(from.x + from.y, to.x + to.y, from.x, to.x, left + top, right + bottom, (sum, u) => {
        if (between(u))
          cuts.push(Math.floor(u), sum - Math.floor(u), Math.floor(u) + 1, sum - Math.floor(u) - 1);
      });
    }
  }

  /** Covers the centres on a segment, and tells `visit` where it crosses each row. */
  private trace(from: Point, to: Point, visit: (v: number, u: number) => void): void {
    const { top, bottom } = this.window;
    if (Math.abs(from.y - to.y) <= SLACK) {
      this.eachLine(from.y, to.y, top, bottom, (v) =>
        this.inside(v, Math.min(from.x, to.x), Math.max(from.x, to.x)),
      );
    }
    this.cross(from.y, to.y, from.x, to.x, top, bottom, (v, u) => {
      this.span(v, u, u);
      visit(v, u);
    });
  }

  /** Visits the whole values that one coordinate of a segment passes, with the other coordinate there. */
  private cross(
    start: number,
    end: number,
    otherStart: number,
    otherEnd: number,
    least: number,
    most: number,
    visit: (line: number, other: number) => void,
  ): void {
    if (start === end) return;
    this.eachLine(Math.min(start, end), Math.max(start, end), least, most, (line) => {
      const part = Math.min(1, Math.max(0, (line - start) / (end - start)));
      visit(line, otherStart + part * (otherEnd - otherStart));
    });
  }

  private eachLine(
    from: number,
    to: number,
    least: number,
    most: number,
    visit: (line: number) => void,
  ): void {
    const first = Math.max(least, Math.ceil(from - SLACK));
    const last = Math.min(most, Math.floor(to + SLACK));
    if (first <= last) this.budget.spend(4 * (last - first + 1));
    for (let line = first; line <= last; line++) visit(line);
  }

  /** A stretch of a row that lies within the shape. */
  private inside(v: number, from: number, to: number): void {
    this.span(v, from, to);
    const before = Math.floor(to + SLACK);
    if (before < from - SLACK && before >= this.window.left && before < this.window.right)
      this.slivers.push(before, v);
  }

  private span(v: number, from: number, to: number): void {
    const first = Math.max(this.window.left, Math.ceil(from - SLACK));
    const last = Math.min(this.window.right, Math.floor(to + SLACK));
    if (first <= last) this.coverage.spans.push(v | 0, first | 0, last | 0);
  }
}
