// Runs the property tests on many more cases than `npm test`, from a new first seed. Arguments are Vitest's.
import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createVitest, parseCLI } from 'vitest/node';

const PROPERTY = /\b(forSeeds|forSeedsAsync|forSamples)\(/;

process.env.SEED ??= String(randomInt(10_000, 1_000_000_000));
process.env.DEPTH ??= '50';
const settings = `SEED=${process.env.SEED} DEPTH=${process.env.DEPTH}`;
console.log(settings);

const { filter, options } = parseCLI(['vitest', ...process.argv.slice(2)]);
const vitest = await createVitest('test', { ...options, watch: false });
const files = (await vitest.globTestSpecifications(filter))
  .map(({ moduleId }) => moduleId)
  .filter((file) => PROPERTY.test(readFileSync(file, 'utf8')));
try {
  if (files.length === 0) throw new Error(`No property test matches ${filter.join(' ')}`);
  await vitest.start(files);
} finally {
  await vitest.close();
}
console.log(`To repeat this run: ${settings} npm run test:deep -- ${process.argv.slice(2).join(' ')}`);
