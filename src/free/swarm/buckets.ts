import type { Particle } from './particle.js';

/**
 * A spatial hash: bodies sorted into square buckets, row by row, on a table that wraps round. The buckets of a row
 * are side by side, so the bodies of several are one run of `order`.
 */
export class Buckets {
  /** The places of the bodies in their list, by bucket. */
  order = new Int32Array(0);
  /** For each of `order`: x, y and reach. */
  circles = new Float64Array(0);
  /** Where each bucket begins in `order`. */
  private starts = new Int32Array(0);
  private keys = new Int32Array(0);
  private perUnit = 0.5;
  /** The table is this many buckets across and down: a power of two. */
  private side = 0;

  /** `reachOf` is the radius of the circle within which a body looks for others. */
  fill(bodies: readonly Particle[], reachOf: (body: Particle) => number): void {
    const count = bodies.length;
    // The layout decides the order of contacts, so it must follow from the bodies alone.
    const side = (this.side = 4 << ((33 - Math.clz32(count >> 2)) >> 1));
    if (this.starts.length !== side * side + 1) this.starts = new Int32Array(side * side + 1);
    if (this.order.length < count) {
      this.order = new Int32Array(2 * count);
      this.keys = new Int32Array(2 * count);
      this.circles = new Float64Array(6 * count);
    }
    const { starts, keys, order, circles } = this;
    let radii = 0;
    for (let at = 0; at < count; at++) radii += bodies[at].radius;
    this.perUnit = count / (3 * radii);
    starts.fill(0);
    for (let at = 0; at < count; at++) {
      const { x, y } = bodies[at];
      starts[(keys[at] = (this.lineOf(y) & (side - 1)) * side + (this.lineOf(x) & (side - 1)))]++;
    }
    for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
    for (let at = count - 1; at >= 0; at--) {
      const body = bodies[at];
      const place = --starts[keys[at]];
      order[place] = at;
      circles[3 * place] = body.x;
      circles[3 * place + 1] = body.y;
      circles[3 * place + 2] = reachOf(body);
    }
  }

  /**
   * Lists runs of `order`, as a start and an end each, that hold every body within a distance of a point, once.
   * Returns how many numbers it wrote.
   */
  runsNear(x: number, y: number, distance: number, out: number[]): number {
    const { starts, side } = this;
    const isAll = 2 * distance * this.perUnit >= side - 2;
    const left = isAll ? 0 : this.lineOf(x - distance) & (side - 1);
    const right = isAll ? side - 1 : this.lineOf(x + distance) & (side - 1);
    const bottom = isAll ? side - 1 : this.lineOf(y + distance) & (side - 1);
    let count = 0;
    for (let row = isAll ? 0 : this.lineOf(y - distance) & (side - 1); ; row = (row + 1) & (side - 1)) {
      out[count++] = starts[row * side + left];
      if (right < left) {
        out[count++] = starts[row * side + side];
        out[count++] = starts[row * side];
      }
      out[count++] = starts[row * side + right + 1];
      if (row === bottom) return count;
    }
  }

  private lineOf(at: number): number {
    return Math.floor(at * this.perUnit) | 0;
  }
}
