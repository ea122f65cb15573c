import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Report, Settings } from '../support/case.js';
import { ONCE, timeEach } from '../support/timing.js';

const require = createRequire(import.meta.url);
const root = dirname(require.resolve('gridchase/package.json'));
const command = join(
  root,
  (require('gridchase/package.json') as { bin: { gridchase: string } }).bin.gridchase,
);

const LAUNCHES: Record<string, string[]> = {
  'Node, doing nothing': ['--input-type=module', '--eval', ''],
  "import 'gridchase'": ['--input-type=module', '--eval', "import 'gridchase'"],
  "import 'gridchase/maps'": ['--input-type=module', '--eval', "import 'gridchase/maps'"],
  'gridchase --help': [command, '--help'],
  'gridchase find': [command, 'find', '--from', '1,3', '--to', '5,3'],
};

/** From launching a process to its exit. */
export function startUp({ quick }: Settings): Report {
  const rows = Object.entries(LAUNCHES).map(([name, args]) => {
    const launches = Array.from({ length: quick ? 2 : 10 }, () => args);
    const launch = () => execFileSync(process.execPath, args, { cwd: root });
    const { each, mean, slowest } = timeEach(launches, launch, ONCE);
    return [name, Math.min(...each), mean, slowest];
  });
  const columns = { Process: 'text', Best: 'time', Mean: 'time', Slowest: 'time' } as const;
  return { tables: [{ title: 'Start-up', columns, rows }], scores: [] };
}
