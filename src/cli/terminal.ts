import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import type { ReadStream, WriteStream } from 'node:tty';

/** The parts of `process` that a command uses. */
export interface Host {
  readonly stdin: Readable & Partial<ReadStream>;
  readonly stdout: Writable & Partial<WriteStream>;
  readonly stderr: Writable & Partial<WriteStream>;
  readonly env: NodeJS.ProcessEnv;
  exitCode?: number | string | null | undefined;
}

/** The room that a drawing has, in characters, and whether it may use colour. */
export interface Paper {
  readonly columns: number;
  readonly rows: number;
  readonly colour: boolean;
}

const USUAL_COLUMNS = 80;
const FEWEST_COLUMNS = 20;
/** A still picture may scroll, but not for ever. */
const MOST_ROWS = 120;

export function paperOf({ stdout, env }: Host): Paper {
  const forced = env.FORCE_COLOR !== undefined && !/^(0|false)$/.test(env.FORCE_COLOR);
  return {
    columns: Math.max(stdout.columns || Math.floor(Number(env.COLUMNS)) || USUAL_COLUMNS, FEWEST_COLUMNS),
    rows: MOST_ROWS,
    colour: !env.NO_COLOR && (forced || (stdout.hasColors?.(16, env) ?? false)),
  };
}

/** Writes lines, and waits for a slow reader so that long output does not pile up in memory. */
export async function print({ stdout }: Host, lines: readonly string[]): Promise<void> {
  if (!stdout.write(`${lines.join('\n')}\n`)) await once(stdout, 'drain');
}

export function printJson(host: Host, value: unknown): Promise<void> {
  return print(host, [JSON.stringify(value)]);
}
