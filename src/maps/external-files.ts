import { checkFunction } from '../grid/checks.js';
import { inFile, messageOf, quote } from './errors.js';
import { checkText } from './source.js';
import type { ReadFile } from './types.js';

/** A file that a map refers to could not be had. */
export class UnreadFile extends Error {}

export function checkRead(read: unknown): void {
  checkFunction(read, 'read', 'a function from a path to text');
}

/** The path from the map's folder to a file that is named in the file at `from` (`''` for the map itself). */
export function resolvePath(from: string, path: string): string {
  if (isAbsolute(path)) return path;
  const parts = from.split('/').slice(0, -1);
  for (const part of path.split(/[/\\]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** Reads and parses a file at a resolved path. `kind` says what it is, as in "tileset". */
export async function readExternal<T>(
  read: ReadFile | undefined,
  kind: string,
  path: string,
  parse: (text: string) => T,
): Promise<T> {
  const needs = `The map needs the ${kind} ${quote(path)}`;
  if (isAbsolute(path)) throw new UnreadFile(`${needs}, but only paths relative to the map are followed.`);
  if (read === undefined) {
    throw new UnreadFile(`${needs}. Pass read: (path) => the text of that file, or embed it in the map.`);
  }
  let text: unknown;
  try {
    text = await read(path);
  } catch (error) {
    throw new UnreadFile(`${needs}, which cannot be read: ${messageOf(error)}`, { cause: error });
  }
  if (text === undefined || text === null) throw new UnreadFile(`${needs}, but read() gave ${text}.`);
  try {
    return parse(checkText(text));
  } catch (error) {
    throw inFile(path, error);
  }
}

/** A map must not be able to send a game's `fetch` to another host. */
function isAbsolute(path: string): boolean {
  return /^[\s\p{Cc}]*[/\\]|^[^/\\]*:/u.test(path);
}
