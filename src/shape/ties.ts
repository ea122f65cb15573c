/** Equal sums that were added in another order differ by less than this share. */
const SUM_ERROR = 2 ** -40;
/** However expensive a way is, no tie wastes more than this share of a step. */
const MOST_WASTE = 2 ** -10;

/** The most that a sum of costs may be, and still tie with the `least` such sum. A step costs at least `cheapest`. */
export function tieLimit(least: number, cheapest: number): number {
  return least + Math.min(least * SUM_ERROR, cheapest * MOST_WASTE);
}

export function isTie(a: number, b: number, cheapest: number): boolean {
  return a <= tieLimit(b, cheapest) && b <= tieLimit(a, cheapest);
}
