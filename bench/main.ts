import { writeFileSync } from 'node:fs';
import { Command, InvalidArgumentError } from 'commander';
import { CASES } from './cases/index.js';
import { mixModes } from './cases/mix.js';
import { checkReport, type Settings } from './support/case.js';
import { chooseMaps } from './support/choose-maps.js';
import { describeMachine, fromCaller, type Run, scoresOf } from './support/run.js';
import { summaryOf } from './support/score.js';
import { printTable } from './support/table.js';

interface Flags {
  only?: string[];
  maps?: string[];
  others?: boolean;
  passes?: number;
  quick?: boolean;
  noisy?: boolean;
  json?: string;
}

const CASE_NAMES = Object.keys(CASES);

const program = new Command('npm run bench --')
  .description('Times the built package beside other libraries, and checks its answers.')
  .argument('[folder]', 'searched for Moving AI maps; without it, seeded maps are generated')
  .option('--only <cases>', `any of ${CASE_NAMES.join(', ')}, joined by commas`, parseCases)
  .option('--maps <names>', 'these maps only, joined by commas', (text) => text.split(','))
  .option('--others', 'the maps outside the speed suite')
  .option(
    '--passes <count>',
    'the least number of passes, of which the median counts (default: 3)',
    parsePasses,
  )
  .option('--quick', 'fewer queries and smaller inputs, to see that everything runs')
  .option('--noisy', "on a busy machine: take each query's best time in any pass")
  .option('--json <file>', 'save the figures, for npm run bench:docs')
  .exitOverride((error) => process.exit(error.exitCode === 0 ? 0 : 2))
  .parse();

await runCases(program.opts<Flags>(), program.args[0]);

async function runCases(flags: Flags, folder?: string): Promise<void> {
  const settings = settingsOf(flags, folder);
  const maps = settings.maps.map((map) => map.name);
  const isTrial = Boolean(flags.quick || flags.noisy);
  const run: Run = { machine: describeMachine(), maps, isTrial, cases: {} };
  console.log(run.machine);
  mixModes();
  for (const name of flags.only ?? CASE_NAMES) {
    const start = performance.now();
    try {
      run.cases[name] = await CASES[name](settings);
      run.cases[name].tables.forEach(printTable);
      checkReport(run.cases[name]);
      console.log(`\n${name} took ${((performance.now() - start) / 1000).toFixed(1)} s.`);
    } catch (error) {
      console.error(`\nThe case ${name} failed.`, error);
      process.exitCode = 1;
    }
  }
  const scores = scoresOf(run);
  if (scores.length > 0) printTable(summaryOf(scores));
  if (process.exitCode) console.error('\nA case failed: see above. No figures were saved.');
  else if (flags.json) writeFileSync(fromCaller(flags.json), JSON.stringify(run, null, 2));
}

function settingsOf({ maps, others, passes, noisy, quick = false }: Flags, given?: string): Settings {
  const folder = given && fromCaller(given);
  const effort = { passes: passes ?? (quick ? 1 : 3), milliseconds: quick ? 10 : 200, noisy };
  try {
    return { ...effort, quick, folder, ...chooseMaps({ folder, maps, others, quick }) };
  } catch (error) {
    return program.error(`error: ${(error as Error).message}`);
  }
}

function parseCases(text: string): string[] {
  const names = text.split(',');
  if (names.every((name) => CASE_NAMES.includes(name))) return names;
  throw new InvalidArgumentError(`Choose from ${CASE_NAMES.join(', ')}.`);
}

function parsePasses(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number above 0.');
}
