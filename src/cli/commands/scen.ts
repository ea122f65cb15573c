import type { Command } from 'commander';
import type { Pathfinder } from '../../finder/pathfinder.js';
import type { Grid } from '../../grid/grid.js';
import { inFile } from '../../maps/errors.js';
import type { Scenario } from '../../maps/types.js';
import { nameOfInput, readInput } from '../input/files.js';
import { type MapFlags, openMap } from '../input/map.js';
import { addMoverFlags, type MoverFlags, moverOn } from '../input/mover.js';
import * as value from '../input/values.js';
import { counted } from '../../grid/checks.js';
import { figure, nameOf, wrap } from '../output/words.js';
import { type Host, paperOf, print, printJson } from '../terminal.js';

interface Flags extends MapFlags, MoverFlags {
  every: number;
  effort?: number;
  json?: boolean;
}

/** A row, with its place in the file counted from 1. */
type Row = Scenario & { row: number };

interface Report {
  /** How many rows were taken from the file. */
  total: number;
  matched: number;
  failed: number;
  /** Rows with an end on a wall. */
  skipped: number;
  expanded: number;
  /** Time in `findPath` alone. */
  milliseconds: number;
  failures: (Row & { cost: number })[];
}

const FAILURES_SHOWN = 10;
/** A few milliseconds of preparing. */
const WORK_A_SLICE = 100_000;

export const EXAMPLES = `
Examples:
  gridchase scen den520d.map den520d.map.scen
  gridchase scen den520d.map den520d.map.scen --prepare --every 10 --json`;

export function define(command: Command): void {
  command
    .description('check and time a Moving AI scenario file')
    .argument('<map>', 'a map file, or - for standard input')
    .argument('<scen>', 'its scenario file, or -')
    .option('--every <n>', 'run only every nth row', value.wholeNumber(1, 1e9), 1)
    .option('--prepare', 'prepare the map first')
    .option('--effort <n>', 'prepare it with n times the usual work', value.number)
    .option('--json', 'print the report as JSON');
  addMoverFlags(command, 8);
}

export async function act(host: Host, mapFile: string, scenFile: string, flags: Flags): Promise<void> {
  if (mapFile === '-' && scenFile === '-')
    throw new TypeError('Only one of the two files can be standard input.');
  const level = await openMap(mapFile, flags, host);
  const rows = (await readRows(scenFile, level.grid, host)).filter((_, at) => at % flags.every === 0);
  const moves = flags.moves ?? (level.grid.layout === 'square' ? 8 : undefined);
  const finder = moverOn(level, { ...flags, moves, prepare: false });
  const prepares = flags.prepare || flags.effort !== undefined;
  const prepareMilliseconds = prepares ? prepare(finder, flags.effort, host) : undefined;

  const report = solveAll(finder, rows, host);
  host.exitCode = report.failed === 0 && report.matched > 0 ? 0 : 1;
  if (flags.json) return printJson(host, { ...report, prepareMilliseconds });
  const { columns } = paperOf(host);
  return print(
    host,
    sentencesOf(report, prepareMilliseconds).flatMap((text) => wrap(text, columns)),
  );
}

async function readRows(file: string, grid: Grid, host: Host): Promise<Row[]> {
  const text = await readInput(file, host);
  const { parseScenarios } = await import('../../maps/moving-ai.js');
  try {
    const rows = parseScenarios(text, grid).map((scenario, at) => ({ row: at + 1, ...scenario }));
    if (rows.length === 0) throw new RangeError('The file holds no scenarios.');
    const stray = rows.find(({ from, to }) => !grid.contains(from) || !grid.contains(to));
    if (stray === undefined) return rows;
    throw new RangeError(
      `${tripOf(stray)} leaves the ${grid.width} x ${grid.height} map. Is it for another map?`,
    );
  } catch (error) {
    throw inFile(nameOfInput(file), error);
  }
}

/** Gives the milliseconds that it took. The work left is not known, so its progress is the time so far. */
function prepare(finder: Pathfinder, effort: number | undefined, host: Host): number {
  const began = performance.now();
  const preparing = finder.preparing({ effort });
  const progress = progressOn(host);
  while (!preparing.advance(WORK_A_SLICE))
    progress.show(`Preparing: ${((performance.now() - began) / 1000).toFixed(1)} s`);
  progress.clear();
  return performance.now() - began;
}

function solveAll(finder: Pathfinder, rows: readonly Row[], host: Host): Report {
  const report: Report = {
    total: rows.length,
    matched: 0,
    failed: 0,
    skipped: 0,
    expanded: 0,
    milliseconds: 0,
    failures: [],
  };
  const progress = progressOn(host);
  const isWall = (cell: Row['from']): boolean => finder.grid.costAt(cell) === Infinity;
  for (const [done, row] of rows.entries()) {
    progress.show(`${done} of ${rows.length} scenarios`);
    if (isWall(row.from) || isWall(row.to)) {
      report.skipped++;
      continue;
    }
    const began = performance.now();
    const { path, cost, expanded } = finder.findPath(row.from, row.to);
    report.milliseconds += performance.now() - began;
    report.expanded += expanded;
    // Published lengths are rounded to two decimals, or to six digits.
    const agrees = Math.abs(cost - row.length) <= Math.max(0.0051, 5.1e-6 * row.length);
    if (agrees && finder.canFollow(path!)) report.matched++;
    else report.failed = report.failures.push({ ...row, cost });
  }
  progress.clear();
  return report;
}

function sentencesOf(report: Report, prepareMilliseconds: number | undefined): string[] {
  const { matched, failed, skipped, expanded, milliseconds, failures } = report;
  const run = matched + failed;
  const lines = failures.slice(0, FAILURES_SHOWN).map((failure) => {
    const found = failure.cost === Infinity ? 'no path' : `cost ${Number(failure.cost.toFixed(4))}`;
    return `${tripOf(failure)} has ${found}, but is published as ${failure.length}.`;
  });
  if (failed > FAILURES_SHOWN) lines.push(`And ${failed - FAILURES_SHOWN} more.`);
  lines.push(
    `${matched.toLocaleString('en-US')} of ${counted(run, 'scenario')} matched the published length.`,
  );
  if (skipped > 0) lines.push(`Skipped ${counted(skipped, 'scenario')} with an end on a wall.`);
  if (prepareMilliseconds !== undefined) lines.push(`Preparing took ${figure(prepareMilliseconds)} ms.`);
  if (run === 0) return lines;
  const average = `${figure((1000 * milliseconds) / run)} µs and ${counted(Math.round(expanded / run), 'expansion')}`;
  return [...lines, `Searching took ${figure(milliseconds)} ms: on average ${average}.`];
}

function tripOf({ row, from, to }: Row): string {
  return `Scenario ${row}, from ${nameOf(from)} to ${nameOf(to)},`;
}

/** One line that is rewritten on a terminal, and otherwise a new line now and then. Both go to standard error. */
function progressOn({ stderr }: Host): { show(text: string): void; clear(): void } {
  let shownAt = performance.now();
  return {
    show(text) {
      if (performance.now() - shownAt < (stderr.isTTY ? 100 : 2000)) return;
      shownAt = performance.now();
      stderr.write(stderr.isTTY ? `\r${text}` : `${text}\n`);
    },
    clear() {
      if (stderr.isTTY) stderr.write('\r\x1b[K');
    },
  };
}
