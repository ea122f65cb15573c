// When the library cannot tell how to read a map, its error asks, and gives options that answer, written as code.
// The page has no code, so it makes a button of each answer.
import type { MapOptions } from 'gridchase/maps';
import { parseJson } from './choices.js';
import type { Words } from './english.js';

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const OPTION = String.raw`\b(?:ignore|empty): (?:${STRING}|\[(?:${STRING}|[^\]"])*\])`;
const NO_WALLS = 'cost: () => 1';
const ANSWER = String.raw`${OPTION}|cost: \(\) => 1`;

/** Names from the file are in quotes, and are stepped over. */
export function answersIn(message: string): MapOptions[] {
  const answers = [...message.matchAll(new RegExp(`${STRING}|(${ANSWER})`, 'g'))].flatMap(
    ([, code]) => code ?? [],
  );
  const quoteKeys = (code: string): string =>
    code.replace(new RegExp(`${STRING}|(\\w+):`, 'g'), (text, key?: string) => (key ? `"${key}":` : text));
  return answers.map((code) => (code === NO_WALLS ? { cost: () => 1 } : parseJson(`{${quoteKeys(code)}}`)));
}

/** The message up to the first sentence with an answer in it. */
export function questionIn(message: string): string {
  return message.replace(new RegExp(`(?<=[.?]) [^.?"]*(?:${ANSWER}).*`), '');
}

export function labelOf({ ignore, empty }: MapOptions, { answers }: Words): string {
  if (ignore) return answers.ignore(ignore.join(', '));
  return empty ? answers.empty[empty] : answers.noWalls;
}
