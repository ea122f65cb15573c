import { grown } from '../../grid/arrays.js';

/** Lines that are nearer to parallel than this do not cross. */
const PARALLEL = 1e-9;

/**
 * Limits on a move, each of the form "at most this far along that unit vector". Standing still keeps them all, so
 * there is always a nearest move that does, and it is found exactly: a body that is hemmed in does not shiver.
 */
export class Limits {
  /** The result of `project`. */
  x = 0.5;
  y = 0.5;
  count = 0;
  private numbers = new Float64Array(48);

  add(alongX: number, alongY: number, most: number): void {
    if (3 * this.count === this.numbers.length) this.numbers = grown(this.numbers);
    this.numbers[3 * this.count] = alongX;
    this.numbers[3 * this.count + 1] = alongY;
    this.numbers[3 * this.count++ + 2] = most;
  }

  /** Whether a move breaks no limit by more than `slack`. */
  allows(x: number, y: number, slack: number): boolean {
    const { numbers } = this;
    for (let at = 0; at < 3 * this.count; at += 3)
      if (numbers[at] * x + numbers[at + 1] * y > numbers[at + 2] + slack) return false;
    return true;
  }

  /** Finds the move nearest to a wanted one. If that breaks a new limit, the best lies on the limit's line. */
  project(wantX: number, wantY: number): void {
    const { numbers } = this;
    let x = wantX;
    let y = wantY;
    for (let at = 0; at < 3 * this.count; at += 3) {
      const alongX = numbers[at];
      const alongY = numbers[at + 1];
      const most = numbers[at + 2];
      if (alongX * x + alongY * y <= most) continue;
      let aside = alongX * wantY - alongY * wantX;
      for (let old = 0; old < at; old += 3) {
        const slope = alongX * numbers[old + 1] - alongY * numbers[old];
        const spare = numbers[old + 2] - most * (alongX * numbers[old] + alongY * numbers[old + 1]);
        if (aside * slope > spare && Math.abs(slope) > PARALLEL) aside = spare / slope;
      }
      x = most * alongX - aside * alongY;
      y = most * alongY + aside * alongX;
    }
    this.x = x;
    this.y = y;
  }
}
