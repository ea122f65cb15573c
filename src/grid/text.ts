import { checkSize, refuse } from './checks.js';
import type { Pricing } from './costs.js';
import type { Place } from './rows.js';
import type { Costs } from './types.js';

/** A text map cut into tiles, with the way back to lines and columns for errors. */
export interface TextRows {
  rows: ArrayLike<string>[];
  width: number;
  place: Place;
}

/** Characters that may join with a neighbour into one drawn symbol: marks, joiners, jamo and surrogates. */
const MAY_COMBINE = /[\p{M}\u200d\u1100-\u11ff\u{10000}-\u{10ffff}]/u;
const SEGMENTED_AT_ONCE = 256;

/** Cuts a text map into rows, with one tile for each drawn character. */
export function splitText(text: string, pricing: Pricing, costs: Costs<never> = {}): TextRows {
  if (typeof text !== 'string') refuse('text', text, 'a string with one line for each row');
  const lines = text.replace(/^\ufeff/, '').split(/\r\n|\r|\n/);
  const spaceIsTile =
    typeof costs === 'function'
      ? isShapedBySpaces(lines)
      : Object.keys(costs).some((tile) => /^\p{Zs}$/u.test(tile));
  const asRow = (line: string): string => (spaceIsTile ? line : line.trim());
  // Where the space is a tile, a line of spaces as long as the drawn rows is a row too.
  const model = lines.find(isDrawn) ?? lines.find(Boolean) ?? '';
  const width = symbolsOf(asRow(model)).length;
  const isRow = (line: string): boolean => isDrawn(line) || (spaceIsTile && line.length === width);
  const first = lines.findIndex(isRow);
  const mapLines = between(lines, isRow).map(asRow);
  checkSize(width, mapLines.length);
  refuseZerosAndOnes(mapLines, pricing);
  const place: Place = (x, y) => {
    const indentation = lines[first + y].indexOf(mapLines[y]);
    return `line ${first + y + 1}, column ${indentation + x + 1}`;
  };
  return { rows: mapLines.map(symbolsOf), width, place };
}

function isDrawn(line: string): boolean {
  return line.trim() !== '';
}

/** The lines from the first that passes a test to the last. */
function between(lines: string[], test: (line: string) => boolean): string[] {
  return lines.slice(lines.findIndex(test), lines.findLastIndex(test) + 1);
}

/** A cost function may price anything, so only the drawing can tell its spaces from indentation. */
function isShapedBySpaces(lines: string[]): boolean {
  const drawn = between(lines, isDrawn);
  const differ = (measure: (line: string) => number): boolean => new Set(drawn.map(measure)).size > 1;
  const paddedUnevenly =
    differ((line) => line.search(/\S/)) || differ((line) => line.length - line.trimEnd().length);
  return paddedUnevenly && !differ((line) => symbolsOf(line).length);
}

function symbolsOf(line: string): ArrayLike<string> {
  if (!MAY_COMBINE.test(line)) return line;
  const segmenter = new Intl.Segmenter();
  const symbols: string[] = [];
  // The segmenter takes quadratic time on long strings, so it gets pieces. Each piece's last symbol may be
  // cut short, and starts the next piece.
  for (let at = 0; at < line.length;) {
    const rest = symbols.pop() ?? '';
    let end = at + SEGMENTED_AT_ONCE + rest.length;
    if (line.codePointAt(end - 1)! > 0xffff) end++;
    for (const { segment } of segmenter.segment(rest + line.slice(at, end))) symbols.push(segment);
    at = end;
  }
  return symbols;
}

function refuseZerosAndOnes(lines: string[], pricing: Pricing): void {
  const text = lines.join('');
  if (/[^01]/.test(text) || !text.includes('0') || pricing('0') !== undefined) return;
  throw new RangeError(
    'The map is made of 0s and 1s, but in text "0" has no cost and "1" is open ground. ' +
      'If 1 is a wall, pass costs: { 0: 1, 1: Infinity }.',
  );
}
