import { TOP } from './measure.js';

/** Heights are levelled in bands of this many bits, which is about a step. */
const BAND = 16;

/**
 * A shortcut may fall further than it costs. Level the heights that it skips, on the whole map, and it no longer
 * does, while every other move falls no further than before. So the bound stays consistent, with no repair.
 */
export class Levelling {
  /** The first band of each level stretch and the band after its last, in order. */
  private readonly stretches: [number, number][] = [];
  /** Held weakly: it takes 32 kB on any map, and is quick to make again. */
  private table: WeakRef<Int32Array> | undefined = undefined;

  /** `skipped` holds pairs of a lower and a higher height. */
  constructor(skipped: [number, number][]) {
    for (const [low, high] of skipped.sort((a, b) => a[0] - b[0])) {
      const [last, end] = [this.stretches.at(-1), ((high - 1) >> BAND) + 1];
      if (last !== undefined && low >> BAND <= last[1]) last[1] = Math.max(last[1], end);
      else this.stretches.push([low >> BAND, end]);
    }
  }

  of(height: number): number {
    let lost = 0;
    for (const [first, end] of this.stretches)
      lost += Math.max(0, Math.min(height, end << BAND) - (first << BAND));
    return height - lost;
  }

  /** The same for hot loops: the height of each band's foot, plus a mask of the bits that count within it. */
  get ramp(): Int32Array | undefined {
    const known = this.table?.deref();
    if (known !== undefined || this.stretches.length === 0) return known;
    const table = new Int32Array((TOP >> BAND) + 1).fill(2 ** BAND - 1);
    this.table = new WeakRef(table);
    for (const [first, end] of this.stretches) table.fill(0, first, end);
    for (let band = 1; band < table.length; band++)
      table[band] += ((table[band - 1] >> BAND) + (table[band - 1] & 1)) << BAND;
    return table;
  }
}

export function levelled(ramp: Int32Array, height: number): number {
  return ramp[height >> BAND] & (height | (-1 << BAND));
}
