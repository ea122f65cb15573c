import { TOP } from './measure.js';

/** Heights are flattened in bands of this many bits, which is about a step. */
const BAND = 16;

/** The heights that a shortcut passes for nothing. */
export interface Skip {
  readonly low: number;
  readonly high: number;
}

/**
 * A shortcut may fall further than it costs. Flatten the heights that it skips, on the whole map, and it no longer
 * does, while every other move falls no further than before. So the bound stays consistent, with no repair.
 *
 * A ramp holds the flattened height of each band's foot, plus a mask of the bits that count within the band.
 */
export function rampOver(skips: readonly Skip[]): Int32Array {
  const ramp = new Int32Array((TOP >> BAND) + 1).fill(2 ** BAND - 1);
  for (const { low, high } of skips) ramp.fill(0, low >> BAND, ((high - 1) >> BAND) + 1);
  for (let band = 0, foot = 0; band < ramp.length; band++) {
    const mask = ramp[band];
    ramp[band] = foot + mask;
    foot += (mask & 1) << BAND;
  }
  return ramp;
}

/** With no ramp, nothing is flattened. */
export function flattened(ramp: Int32Array | undefined, height: number): number {
  return ramp === undefined ? height : ramp[height >> BAND] & (height | (-1 << BAND));
}

/** How much of the way from one height up to another is skipped, by skips that are listed lowest first. */
export function skippedBetween(skips: readonly Skip[], bottom: number, top: number): number {
  let skipped = 0;
  for (const { low, high } of skips) {
    skipped += Math.max(0, Math.min(high, top) - Math.max(low, bottom));
    bottom = Math.max(bottom, high);
  }
  return skipped;
}
