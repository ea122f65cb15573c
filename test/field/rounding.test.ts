import { expect, test } from 'vitest';
import { at, finderOn, openRows } from '../support/index.js';

test.each([0.1, 0.3, 0.7, 1.1, 1e-9, 1e9 / 3])(
  'a field reaches the far end of ground that costs %f',
  (cost) => {
    for (const moves of [4, 8] as const) {
      const field = finderOn(openRows(3000, 3), { moves }, { costs: { '.': cost } }).field(at(0, 1));
      expect(field.costFrom(at(2999, 1)) / cost).toBeCloseTo(2999, 6);
    }
  },
);
