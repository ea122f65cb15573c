import { getSystemErrorMap } from 'node:util';
import { CommanderError } from 'commander';
import { messageOf, printable } from '../maps/errors.js';

/** A string as the library quotes it. */
const QUOTED = String.raw`"(?:[^"\\]|\\["\\bfnrt]|\\u[\da-f]{4})*"`;
const TILE = String.raw`${QUOTED}|-?[\d.]+`;
const PRICED = `(?:${TILE}): 1(?:, (?:${TILE}): 1)*`;
const NAMES = String.raw`${QUOTED}|\[${QUOTED}(?:, ${QUOTED})*\]`;
const NUMBERS = 'moves|diagonalCost|size|within|turnCost|weight|maxCost|maxExpansions|speed|stopAt|sight';

/** Gives a flag for each match of a pattern's group, in a list or alone. */
function flagForEach(flag: string, pattern: string, suffix = ''): (list: string) => string {
  return (list) =>
    Array.from(list.matchAll(new RegExp(pattern, 'g')), ([, name]) => `${flag} ${word(name, suffix)}`).join(
      ' ',
    );
}

const costFlags = flagForEach('--costs', `(${TILE}): 1`, '=1');

/** The library's errors show the cure as an option. Each rule rewrites one as its flag. */
const CURES: [pattern: string, flag: (value: string) => string][] = [
  [String.raw`costs: \{ (${PRICED}) \}, or Infinity`, (tiles) => `${costFlags(tiles)}, or =wall`],
  [String.raw`costs: \{ (${PRICED}) \}`, costFlags],
  [String.raw`costs: \{ 0: 1, 1: Infinity \}()`, () => '--costs 0=1,1=wall'],
  [
    String.raw`walls: \{ layer \}, \{ property \} or \{ tiles \}()`,
    () => '--walls, --walls-property or --walls-tiles',
  ],
  [`ignore: (${NAMES})`, flagForEach('--ignore', `(${QUOTED})`)],
  ['empty: "(wall|floor)"', (kind) => `--empty ${kind}`],
  [String.raw`cost: \(\) => 1()`, () => flagOf('cost')],
  ['as (level|layer):', (name) => `as --${name}:`],
  [`^(${NUMBERS}|corners|algorithm)(?=:| must| on| ")`, flagOf],
  ['(wrap)(?= on layout)', flagOf],
  [String.raw`The option "(\w+)"`, flagOf],
];

/** Any error as one printable line, in the words of the command line. */
export function complaintOf(error: unknown): string {
  if (error instanceof CommanderError) {
    if (error.code === 'commander.help') return 'Name one of the commands above.';
    return printable(error.message.replace(/^error: /, '').replace(/\n(?=\(Did you mean)/, ' '));
  }
  // One pass that steps over other quotations, so that names from a file are never rewritten.
  const anyCure = new RegExp([...CURES.map(([pattern]) => pattern), QUOTED].join('|'), 'g');
  return printable(
    messageOf(error).replace(anyCure, (match, ...values: (string | undefined)[]) => {
      const rule = CURES.findIndex((_, at) => values[at] !== undefined);
      return rule < 0 ? match : CURES[rule][1](values[rule]!);
    }),
  );
}

/** For `catch`: puts the system's own words for a failed call, such as "no such file or directory", in a sentence. */
export function failWith(before: string, after = ''): (cause: NodeJS.ErrnoException) => never {
  return (cause) => {
    const reason = getSystemErrorMap().get(cause.errno ?? 0)?.[1] ?? messageOf(cause);
    throw new Error(`${before}${reason}.${after}`, { cause });
  };
}

export function flagOf(option: string): string {
  // The one cost function that has a flag.
  if (option === 'cost') return '--all-floor';
  return `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** A name or a number as one word that a shell leaves alone. */
function word(quoted: string, suffix: string): string {
  const text = (quoted.startsWith('"') ? (JSON.parse(quoted) as string) : quoted) + suffix;
  return /^\w[\w=.-]*$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}
