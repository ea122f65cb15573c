/** Characters that would end a line, or steer a terminal. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;
const LONGEST_NAME = 200;
const MOST_NAMES = 30;

/** Makes text from a file safe to print on one line. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Quotes a name or a path from a file. */
export function quote(name: string): string {
  return printable(JSON.stringify(name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name));
}

/** Lists the distinct names, as many as fit in a message. */
export function listNames(names: Iterable<string>): string;
export function listNames<T>(names: Iterable<T>, describe: (each: T) => string): string;
export function listNames(names: Iterable<string>, describe = quote): string {
  const all = [...new Set(names)];
  const rest = all.length > MOST_NAMES ? ` and ${all.length - MOST_NAMES} more` : '';
  return all.length === 0 ? 'none' : all.slice(0, MOST_NAMES).map(describe).join(', ') + rest;
}

export function messageOf(error: unknown): string {
  return printable(error instanceof Error ? error.message : String(error));
}

/** The same error, as one line that starts with the file in which it arose. */
export function inFile(name: string, error: unknown): Error {
  const Failure = error instanceof TypeError ? TypeError : error instanceof RangeError ? RangeError : Error;
  return new Failure(`${printable(name)}: ${messageOf(error)}`, { cause: error });
}

/** Refuses a count above a limit that is a power of two. */
export function checkLimit(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  throw new RangeError(`The map is above the limit of 2^${Math.log2(limit)} (${limit}) ${what}.`);
}
