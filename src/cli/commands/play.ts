import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { type MapFlags, type OpenedMap, openMap, optionsOf, refuseWithoutMap } from '../input/map.js';
import * as value from '../input/values.js';
import { type Host, print } from '../terminal.js';

interface Flags extends MapFlags {
  port?: number;
}

const FOLDER = fileURLToPath(new URL('../../../dist/playground', import.meta.url));

export const EXAMPLES = `
Examples:
  gridchase play
  gridchase play town.tmx --walls Buildings --port 8080`;

export function define(command: Command): void {
  command
    .description('serve the playground on localhost')
    .argument('[map]', 'a map to open in it, or - for standard input')
    .option('--port <n>', '0 takes any free one (default: 4747, if it is free)', value.wholeNumber(0, 65535));
}

export async function act(host: Host, file: string | undefined, flags: Flags): Promise<void> {
  if (file === undefined) refuseWithoutMap(optionsOf(flags));
  const mapJson = file === undefined ? undefined : jsonOf(file, await openMap(file, flags, host));
  if (!existsSync(join(FOLDER, 'index.html')))
    throw new Error('The playground is not built. Run npm run build.');
  const { serve } = await import('../server.js');
  const { address } = await serve(FOLDER, mapJson, flags.port);
  await print(host, [`The playground is at ${address}`, 'Press Ctrl-C to stop.']);
}

/** What the page needs to load the map again. JSON has no Infinity, but 1e999 is read as that. */
export function jsonOf(file: string, { text, files, options }: OpenedMap): string {
  const source = {
    name: file === '-' ? 'map' : basename(file),
    text,
    files: Object.fromEntries(files),
    options,
  };
  const standIn = randomUUID();
  const json = JSON.stringify(source, (_, part: unknown) => (part === Infinity ? standIn : part));
  return json.replaceAll(`"${standIn}"`, '1e999');
}
