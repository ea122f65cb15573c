/**
 * A job that can pause. It yields the work done since its last yield, in units of about one A* expansion and at
 * most a few hundred at a time, and returns its result.
 */
export type Work<Result> = Generator<number, Result, void>;

/** Runs a job to its end. */
export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Between two pauses, a loop visits this many items. */
const CHUNK = 512;

/** Visits the numbers below `count`, a range at a time, so that the loop itself is in a plain function. */
export function* inChunks(
  count: number,
  workEach: number,
  visit: (first: number, end: number) => void,
): Work<void> {
  for (let first = 0; first < count; first += CHUNK) {
    visit(first, Math.min(first + CHUNK, count));
    yield CHUNK * workEach;
  }
}
