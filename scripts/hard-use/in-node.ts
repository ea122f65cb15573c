// The installed package in projects that run in Node. Each check throws, or says what it found.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { runTool } from './install.js';
import { ENTRY_POINTS, OUTCOME, trialWith } from './trial.js';

/** It only catches a process that never exits. */
const TIME_LIMIT_MS = 120_000;

const TYPED_PROGRAM = `
import { Grid, Pathfinder } from 'gridchase';
import { explain } from 'gridchase/explain';
import { parseCsv } from 'gridchase/maps';
import { createPool } from 'gridchase/worker';

const grid: Grid = parseCsv('0,0');
const finder = new Pathfinder(grid);
explain(finder, { x: 0, y: 0 }, { x: 1, y: 0 });
// @ts-expect-error A module without types would take anything.
void createPool(grid);
`;

function runNode(folder: string, ...args: string[]): string {
  return execFileSync(process.execPath, args, { cwd: folder, encoding: 'utf8', timeout: TIME_LIMIT_MS });
}

export function inNode(folder: string, trial: string, ...flags: string[]): string {
  const code = `${trial}.then((outcome) => console.log(JSON.stringify(outcome)))`;
  assert.deepEqual(JSON.parse(runNode(folder, ...flags, '--eval', code)), OUTCOME);
  return `works in Node ${process.versions.node}, and the process exits`;
}

export function asCommand(folder: string): string {
  const command = 'node_modules/.bin/gridchase';
  writeFileSync(join(folder, 'level.csv'), '0,1,0\n0,0,0');
  assert.match(runNode(folder, command, 'find', 'level.csv', '--from', '0,0', '--to', '2,0'), /cost 4\b/);
  return 'finds a path';
}

/** Jest as it comes: CommonJS, with no experimental flag, and nothing in node_modules transformed. */
export function inJest(folder: string): string {
  const test = `test('gridchase', async () => expect(await ${trialWith('require')}).toEqual(${JSON.stringify(OUTCOME)}), ${TIME_LIMIT_MS});`;
  writeFileSync(join(folder, 'trial.test.cjs'), test);
  return runTool('jest', '--rootDir', folder, '--config', '{}', '--no-cache', '--no-watchman');
}

/** Checks the package's declarations too, which fails if they name a package that is not installed with it. */
export function inTypeScript(folder: string, fileName: string, settings: Record<string, string>): string {
  const file = join(folder, fileName);
  writeFileSync(file, TYPED_PROGRAM);
  const all = { ...settings, strict: true, target: 'es2022', types: [], ignoreDeprecations: '6.0' };
  const { options, errors } = ts.convertCompilerOptionsFromJson(all, folder);
  const faults = [...errors, ...ts.getPreEmitDiagnostics(ts.createProgram([file], options))];
  assert.equal(ts.formatDiagnostics(faults, ts.createCompilerHost(options)), '');
  return `types all ${ENTRY_POINTS.length} entry points`;
}
