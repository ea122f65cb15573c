import { Random } from './random.js';
import { Hang, runOrHang, Watchdog } from './watchdog.js';

export interface Seeds {
  /** How many seeds to run, counting up from the first. */
  count: number;
  /** Seeds that once failed. */
  regressions?: number[];
  /** Seeds that still fail, each with the fault. Every run prints them, and fails if one passes. */
  knownFailures?: Record<number, string>;
}

const MOST_IN_FULL = 3;

/** Multiplies the count of every property. CI has 1, and a deep run 50. */
const DEPTH = Number(process.env.DEPTH ?? 0.2);
/** The share of the cases that this run takes, for a test that counts situations. */
export const SHARE = Math.min(DEPTH, 1);

/** The seeds of one property, and what became of them. */
class Run {
  readonly seeds: Set<number>;
  private readonly known: Record<number, string>;
  private readonly failures = new Map<number, unknown>();

  constructor(seeds: number | Seeds) {
    const given: Seeds = typeof seeds === 'number' ? { count: seeds } : seeds;
    const { SEED = 1, CASES } = process.env;
    // A replay runs just what it asks for, and shows a known failure as it is.
    const { count, regressions = [], knownFailures = {} } = CASES ? { count: Number(CASES) } : given;
    const length = CASES ? count : Math.ceil(count * DEPTH);
    if (!(length >= 1) || !Number.isInteger(Number(SEED)))
      throw new RangeError('SEED must be a whole number, CASES at least 1, and DEPTH above 0');
    const counted = Array.from({ length }, (_, at) => Number(SEED) + at);
    this.known = knownFailures;
    this.seeds = new Set([...regressions, ...Object.keys(knownFailures).map(Number), ...counted]);
  }

  pass(seed: number) {
    if (seed in this.known) this.failures.set(seed, new Error('passes now: move it to `regressions`'));
  }

  fail(seed: number, error: unknown) {
    const isExpected = seed in this.known && !(error instanceof Hang);
    if (isExpected) console.warn(`Known failure, SEED=${seed}: ${this.known[seed]}`);
    else this.failures.set(seed, error);
  }

  /** Throws the first failure, which keeps its stack and its diff, with every failing seed in its message. */
  report() {
    if (this.failures.size === 0) return;
    const lines = [...this.failures].map(([seed, error], at) => {
      const message = error instanceof Error ? error.message : String(error);
      return `SEED=${seed}: ${at < MOST_IN_FULL ? message : message.split('\n')[0].slice(0, 100)}`;
    });
    const [first] = this.failures.values();
    const error = first instanceof Error ? first : new Error();
    error.message = [`${lines.length} of ${this.seeds.size} seeds fail`, ...lines].join('\n');
    throw error;
  }
}

/** Runs a check on each seed, and names all that fail or the one that hangs. See docs/testing.md for the variables. */
export function forSeeds(seeds: number | Seeds, check: (random: Random, seed: number) => void) {
  const run = new Run(seeds);
  for (const seed of run.seeds) {
    try {
      runOrHang(() => check(new Random(seed), seed));
      run.pass(seed);
    } catch (error) {
      run.fail(seed, error);
      // Code that was cut off ran no `finally`, so what follows could fail for no fault of its own.
      if (error instanceof Hang) break;
    }
  }
  run.report();
}

/** The size of a fixed scene: small in `npm test` and CI, and whole in a deep run. */
export function byDepth<T>(quick: T, deep: T): T {
  return DEPTH > 1 ? deep : quick;
}

/** As many of some slow cases as this run takes, evenly spaced from the first. */
export function shareOf<T>(cases: readonly T[]): T[] {
  return cases.filter((_, at) => at % Math.round(1 / SHARE) === 0);
}

/** `forSeeds` for a check that awaits. */
export async function forSeedsAsync(
  seeds: number | Seeds,
  check: (random: Random, seed: number) => Promise<void>,
) {
  const run = new Run(seeds);
  const watchdog = new Watchdog();
  for (const seed of run.seeds) {
    watchdog.startCase(`SEED=${seed}`);
    try {
      await check(new Random(seed), seed);
      run.pass(seed);
    } catch (error) {
      run.fail(seed, error);
    }
  }
  await watchdog.stop();
  run.report();
}
