import { grown } from '../../grid/arrays.js';

/** In mean reaches. Wider buckets mean fewer rows to look along, and more strangers in each. */
const BUCKET_SIDE = 4;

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
  private added = new Float64Array(48);
  private count = 0;
  private reaches = 0.5;
  private perUnit = 0.5;
  /** The table is this many buckets across and down: a power of two. */
  private side = 0;

  clear(): void {
    this.count = this.reaches = 0;
  }

  /** Lists a body, with the radius of the circle within which it looks for others. Then call `sort`. */
  add(x: number, y: number, reach: number): void {
    if (3 * this.count === this.added.length) this.added = grown(this.added);
    this.added[3 * this.count] = x;
    this.added[3 * this.count + 1] = y;
    this.added[3 * this.count++ + 2] = reach;
    this.reaches += reach;
  }

  sort(): void {
    const { count, added } = this;
    // The layout decides the order of contacts, so it must follow from the bodies alone.
    const side = (this.side = 4 << ((32 - Math.clz32(count >> 2)) >> 1));
    if (this.starts.length !== side * side + 1) this.starts = new Int32Array(side * side + 1);
    if (this.order.length < count) {
      this.order = new Int32Array(2 * count);
      this.keys = new Int32Array(2 * count);
      this.circles = new Float64Array(6 * count);
    }
    const { starts, keys, order, circles } = this;
    this.perUnit = count === 0 ? 1 : count / (BUCKET_SIDE * this.reaches);
    starts.fill(0);
    for (let at = 0; at < count; at++) {
      const row = this.lineOf(added[3 * at + 1]) & (side - 1);
      starts[(keys[at] = row * side + (this.lineOf(added[3 * at]) & (side - 1)))]++;
    }
    for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
    for (let at = count - 1; at >= 0; at--) {
      const place = --starts[keys[at]];
      order[place] = at;
      for (let part = 0; part < 3; part++) circles[3 * place + part] = added[3 * at + part];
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
