// Mixes edits, queries and chase steps on long-lived worlds, checks a sample, and watches memory.
//
//   [SEED=1] npm run test:soak [-- OPERATIONS]
import assert from 'node:assert/strict';
import { setImmediate as nextTask } from 'node:timers/promises';
import { getHeapCodeStatistics } from 'node:v8';
import { bytesInUse } from '../../bench/support/memory.js';
import { Random } from '../../test/support/index.js';
import { windForward } from './counters.js';
import { SoakWorld } from './soak-world.js';

const WORLDS = 24;
const STAGES = 10;
const SHARE_CHECKED = 0.02;
/** Where a counter would wrap if it were held in 16 or 32 bits, or stops being one of V8's small integers. */
const BORDERS = [2 ** 16, 2 ** 30, 2 ** 31, 2 ** 32];
/** What the second half may add, as logs and caches are still filling. */
const MOST_GROWTH = 1_400_000;

const operations = Number(process.argv[2] ?? 1_000_000);
assert(operations >= 50_000, 'It takes at least 50000 operations to pass every border.');
const seed = Number(process.env.SEED ?? 1);
const random = new Random(seed);
const worlds = Array.from({ length: WORLDS }, (_, index) => new SoakWorld(seed * WORLDS + index));
const counts = { edits: 0, queries: 0, steps: 0, checked: 0 };

function operate(world: SoakWorld, shareOfEdits: number): void {
  const checking = random.chance(SHARE_CHECKED);
  if (random.chance(shareOfEdits)) {
    counts.edits++;
    world.edit();
  } else if (random.chance(1 / 3)) {
    counts.steps++;
    if (world.step(checking)) counts.checked++;
  } else {
    counts.queries++;
    if (world.query(checking)) counts.checked++;
  }
}

/** Work comes in bursts, some quiet, so that what an edit voids has time to come back into use. */
async function runUntil(end: number): Promise<void> {
  while (counts.edits + counts.queries + counts.steps < end) {
    const world = random.pick(worlds);
    const shareOfEdits = random.pick([0, 0.02, 0.25, 0.8]);
    try {
      for (let burst = 0; burst < 50; burst++) operate(world, shareOfEdits);
    } catch (cause) {
      const { grid, mover } = world.twins.setup;
      const where = JSON.stringify({ seed, counts, grid, mover });
      throw new Error(`The soak failed at ${where} on\n${world.twins.world.rows().join('\n')}`, { cause });
    }
    // A removed monster is held weakly, and so is freed only between tasks, such as a game's frames.
    await nextTask();
  }
}

const memory: number[] = [];
for (let stage = 1; stage <= STAGES; stage++) {
  const border = BORDERS[stage - 2];
  const checkPassed = border === undefined ? undefined : windForward(worlds, border);
  await runUntil((stage * operations) / STAGES);
  checkPassed?.();
  for (const world of worlds) world.settle();
  // Compiled code is left out: how much there is by now differs from run to run.
  memory.push(bytesInUse() - getHeapCodeStatistics().code_and_metadata_size);
  const passed = border === undefined ? '' : `, counters past 2^${Math.log2(border)}`;
  const tally = Object.entries(counts).map(([name, count]) => `${count} ${name}`);
  console.log(`${tally.join(', ')}, ${(memory.at(-1)! / 1e6).toFixed(2)} MB${passed}`);
}
const growth = memory.at(-1)! - memory[STAGES / 2 - 1];
assert(growth <= MOST_GROWTH, `Memory grew by ${growth} bytes in the second half.`);
