/** How long to keep measuring. */
export interface Effort {
  /** The least number of passes. */
  passes: number;
  /** Quick work gets more passes, until this many milliseconds are spent, so that it is timed when compiled. */
  milliseconds: number;
  /** Take each item's best time in any pass, which hides other processes but garbage collection too. */
  noisy?: boolean;
}

export const ONCE: Effort = { passes: 1, milliseconds: 0 };

/** Milliseconds for one item. */
export interface Timing {
  mean: number;
  /** The mean of the slowest 1%. */
  slowest: number;
  each: number[];
}

/** Other work runs between passes until there is no more, or this long. By then it has taken over the caches. */
const INTERLUDE_MILLISECONDS = 15;

/** Holds the latest result, so that the compiler cannot drop the work that made it. */
export const sink: { result?: unknown } = {};

/**
 * Times `work` on each item, and returns the median pass. `before` runs ahead of each item, off the clock.
 * So do the `others` ahead of each pass: a game does not ask the same questions twice running.
 */
export function timeEach<T>(
  items: readonly T[],
  work: (item: T) => unknown,
  effort: Effort,
  before?: (item: T) => void,
  others: readonly T[] = [],
): Timing {
  const time = (item: T): number => {
    before?.(item);
    const start = performance.now();
    sink.result = work(item);
    return performance.now() - start;
  };
  const passes: number[][] = [];
  const deadline = performance.now() + effort.milliseconds;
  let next = 0;
  while (passes.length < effort.passes || performance.now() < deadline) {
    for (let count = 0, spent = 0; count < others.length && spent < INTERLUDE_MILLISECONDS; count++) {
      spent += time(others[next++ % others.length]);
    }
    passes.push(items.map(time));
  }
  if (effort.noisy) return summarize(passes.reduce((a, b) => a.map((each, i) => Math.min(each, b[i]))));
  return summarize(passes.sort((a, b) => mean(a) - mean(b))[(passes.length - 1) >> 1]);
}

/** The best time of `work`, in milliseconds. It suits a yardstick, which a slow run would only flatter us by. */
export function timeBest(work: () => unknown, effort: Effort): number {
  return timeEach([undefined], work, { ...effort, noisy: true }).mean;
}

/** The time of a single run of `work`, in milliseconds. */
export function timeOnce(work: () => unknown): number {
  return timeBest(work, ONCE);
}

export function summarize(each: number[]): Timing {
  const slowest = each.toSorted((a, b) => b - a).slice(0, Math.ceil(each.length / 100));
  return { mean: mean(each), slowest: mean(slowest), each };
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(mean(values.map(Math.log)));
}
