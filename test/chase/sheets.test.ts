import { setImmediate as nextTask } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { collectGarbage } from '../../bench/support/memory.js';
import { Sheets } from '../../src/pursuit/sheet.js';

/** Lends to many goals, and then makes each sheet weigh so much. */
function lendMany(sheets: Sheets, megabytes: number) {
  const lent = Array.from({ length: 100 }, () => sheets.lend({}));
  for (const sheet of lent) Object.defineProperty(sheet, 'bytes', { value: megabytes * 2 ** 20 });
  return [...new Set(lent)];
}

test.each([
  [1, 32],
  [32, 8],
  [200, 4],
])('of sheets that have grown to %i MB, a pool keeps %i and makes no more', (megabytes, count) => {
  const sheets = new Sheets();
  const lent = lendMany(sheets, megabytes);
  sheets.shrink();
  const kept = lent.filter(({ borrower }) => borrower !== undefined);
  expect(kept.length).toBe(count);
  expect(kept).toContain(sheets.lend({}));
});

test('a sheet that is given back is lent again, or else freed', async () => {
  const sheets = new Sheets();
  const sheet = new WeakRef(sheets.lend({}));
  const giveBack = () => {
    sheet.deref()!.borrower = undefined;
    sheets.shrink();
  };
  giveBack();
  expect(sheets.lend({}) === sheet.deref()).toBe(true);
  giveBack();
  await nextTask();
  collectGarbage();
  expect(sheet.deref()).toBeUndefined();
});
