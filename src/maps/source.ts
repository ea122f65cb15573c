import { refuse } from '../grid/checks.js';
import { checkLimit, messageOf, quote } from './errors.js';

const MOST_CHARACTERS = 2 ** 28;
const MOST_JSON_CHARACTERS = 2 ** 27;
const MOST_PARTS = 2 ** 22;
const FILE_NAME =
  /^[\p{L}\d_ ./\\:~@%()-]{0,300}[\p{L}\d_)]\.(tm[xj]|xml|json|ldtkl?|[ct]sv|txt|map|scen)$/iu;
const WEB_PAGE = /^\s*<(!doctype html|html)\b/i;

/** Refuses what cannot be a map file at all, and drops the byte-order mark. */
export function checkText(text: unknown): string {
  if (typeof text !== 'string') return refuse('text', text, "the file's content as a string");
  checkLimit(text.length, MOST_CHARACTERS, 'characters');
  if (!/\S/.test(text)) throw new RangeError('The file is empty.');
  if (text.slice(0, 4096).includes('\0')) {
    throw new TypeError('The file is not UTF-8 text: it is binary, or UTF-16. Save the map as UTF-8.');
  }
  if (FILE_NAME.test(text)) {
    throw new TypeError(`${quote(text)} is the name of a file. Read or fetch it, and pass its content.`);
  }
  if (WEB_PAGE.test(text)) {
    throw new TypeError(
      'The file is a web page. If it was fetched, check the address: many servers answer a wrong one with a page.',
    );
  }
  return text.replace(/^\ufeff/, '');
}

/** Counts the characters that each start a part, before a parser takes memory for every one. */
export function checkParts(text: string, starts: string, what: string, most = MOST_PARTS): void {
  if (text.length <= most) return;
  let count = 0;
  for (const start of starts) {
    for (let at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + 1)) {
      checkLimit(++count, most, what);
    }
  }
}

/** The text with every line ended by `\n`. Python's CSV writer on Windows ends them with `\r\r\n`. */
export function withPlainLineEnds(text: string): string {
  checkParts(text, '\n', 'lines');
  checkParts(text, '\r', 'lines');
  return text.replace(/\r\r\n|\r\n?/g, '\n');
}

export function parseJson(text: string): unknown {
  checkLimit(text.length, MOST_JSON_CHARACTERS, 'characters of JSON');
  checkParts(text, '[{', 'JSON arrays and objects');
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new TypeError(`The JSON is cut short or damaged: ${messageOf(error)}.`, { cause: error });
  }
}
