import { expect, test } from 'vitest';
import { PAGES, proseOf } from './pages.js';

const MOST_WORDS = { 'docs/api.md': Infinity, 'docs/performance.md': 1500 };

/** A table's bars are no words. Chinese has no spaces, so each of its characters counts as one. */
function wordsOn(page) {
  const pieces = proseOf(page).split(/\s+|(?=\p{sc=Han})/u);
  return pieces.filter((piece) => /[\p{L}\p{N}]/u.test(piece)).length;
}

test.each(PAGES)('%s is short', (page) => {
  expect(wordsOn(page)).toBeLessThanOrEqual(MOST_WORDS[page] ?? 2200);
});
