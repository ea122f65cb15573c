import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { complaintOf } from './complaint.js';
import { addMapFlags } from './input/map.js';
import type { Host } from './terminal.js';

/** A file in `commands`. Each takes the map flags after those that it defines. */
interface Subcommand {
  readonly EXAMPLES: string;
  readonly define: (command: Command) => void;
  /** After the host come its arguments, and then its flags. */
  act(this: void, host: Host, ...values: unknown[]): Promise<void>;
}

/** Loaded on demand, so that one command does not pay for the others. */
const COMMANDS: Record<string, () => Promise<Subcommand>> = {
  find: () => import('./commands/find.js'),
  look: () => import('./commands/look.js'),
  explain: () => import('./commands/explain.js'),
  chase: () => import('./commands/chase.js'),
  scen: () => import('./commands/scen.js'),
  play: () => import('./commands/play.js'),
};

const EPILOGUE = `
MAP is a text, CSV, TSV, JSON, Moving AI, Tiled or LDtk file, or - for standard
input. Without it a built-in map is used. Several are floors, lowest first.

Examples:
  gridchase find level.txt --from 1,3 --to 5,3
  gridchase explain --algorithm bfs
  gridchase chase --monsters 40
  gridchase find --help

Exit status: 0 done, 1 no path or a failed check, 2 bad input.`;

/** Runs one command line, and leaves its exit status in `host.exitCode`. */
export async function run(args: readonly string[], host: Host): Promise<void> {
  const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };
  const program = new Command('gridchase')
    .description('Exact, fast A* pathfinding and crowd chasing for tile games.')
    .version(version)
    .addHelpText('after', EPILOGUE)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => host.stdout.write(text),
      writeErr: (text) => host.stderr.write(text),
      outputError: () => {},
    });
  try {
    for (const name of Object.hasOwn(COMMANDS, args[0]) ? [args[0]] : Object.keys(COMMANDS)) {
      const { define, EXAMPLES, act } = await COMMANDS[name]();
      const command = program.command(name);
      define(command);
      addMapFlags(command);
      command.addHelpText('after', EXAMPLES).action((...values) => act(host, ...values));
    }
    await program.parseAsync(args.length === 0 ? ['--help'] : args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    host.exitCode = 2;
    host.stderr.write(`gridchase: ${complaintOf(error)}\n`);
  }
}
