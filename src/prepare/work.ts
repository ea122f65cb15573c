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
