/** Memory is kept for paths up to this long. A longer one takes its own. */
const LONGEST_KEPT = 2 ** 16;

/** Memory for reshaping one path. It is lent, since the game's rule may ask for another path meanwhile. */
export class Slate {
  readonly directions: Uint8Array;
  /** How far aside a stretch is after each step, and how far a line that is being tried is. */
  readonly aside: Int32Array;
  readonly trial: Int32Array;
  private static spare: Slate | undefined = undefined;

  private constructor(steps: number) {
    this.directions = new Uint8Array(steps);
    // Room for each diagonal to be split in two.
    this.aside = new Int32Array(2 * steps + 1);
    this.trial = new Int32Array(2 * steps + 1);
  }

  static borrow(steps: number): Slate {
    const { spare } = Slate;
    Slate.spare = undefined;
    return spare !== undefined && spare.directions.length >= steps ? spare : new Slate(steps + 64);
  }

  giveBack(): void {
    if (this.directions.length <= LONGEST_KEPT) Slate.spare = this;
  }
}
