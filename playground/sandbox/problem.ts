import { ENGLISH, type Words } from './english.js';

/** Something to say, in whichever language the page has when it is shown. */
export type Line = (words: Words) => string;

/** An error of the page's own, which unlike the library's can be told in any of its languages. */
export class Problem extends Error {
  readonly say: Line;

  constructor(say: Line, options?: ErrorOptions) {
    super(say(ENGLISH), options);
    this.say = say;
  }
}

/** Any error's message, for someone who has the page in front of them and no code. */
export function inPageWords(cause: unknown, words: Words): string {
  if (cause instanceof Problem) return cause.say(words);
  const message = cause instanceof Error ? cause.message : String(cause);
  return words.rewrites.reduce((text, [pattern, rewritten]) => text.replace(pattern, rewritten), message);
}
