/**
 * A job that can pause. It yields the work done since its last yield, in units of about one A* expansion and at
 * most a few hundred at a time, and returns its result.
 */
export type Work<Result> = Generator<number, Result, void>;

/** Runs a job, and gives it up once it has done `most` work. */
export function* within<Result>(most: number, job: Work<Result>): Work<Result | undefined> {
  for (let done = 0; done < most;) {
    const step = job.next();
    if (step.done) return step.value;
    done += step.value;
    yield step.value;
  }
  return undefined;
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
    const end = Math.min(first + CHUNK, count);
    visit(first, end);
    yield (end - first) * workEach;
  }
}

/** For an item that a loop only looks at. */
export const WORK_TO_SKIP = 1 / 8;
/** A loop over uneven items pauses once it has done this much. */
const WORK_BETWEEN_PAUSES = 128;

/** Visits the numbers from 0 for as long as `goesOn`. Each visit says how much work it was. */
export function* repeat(goesOn: (index: number) => boolean, visit: (index: number) => number): Work<void> {
  let work = 0;
  for (let index = 0; goesOn(index); index++) {
    work += visit(index);
    if (work < WORK_BETWEEN_PAUSES) continue;
    yield work;
    work = 0;
  }
  yield work;
}

/** Visits the numbers below `count`. Each visit says how much work it was. */
export function inTurn(count: number, visit: (index: number) => number): Work<void> {
  return repeat((index) => index < count, visit);
}
