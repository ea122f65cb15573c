import { build, type Rolldown } from 'vite';

/** One script, as a user's bundler would make it. It puts the entry's exports in `bundled`. */
export async function bundle(entry: string, { minify = true } = {}): Promise<string> {
  const lib = { entry, formats: ['iife' as const], name: 'bundled' };
  const built = await build({ configFile: false, logLevel: 'silent', build: { lib, minify, write: false } });
  return (built as Rolldown.RolldownOutput[])[0].output[0].code;
}
