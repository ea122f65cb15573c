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
  for (let band = 1; band < ramp.length; band++)
    ramp[band] += ((ramp[band - 1] >> BAND) + (ramp[band - 1] & 1)) << BAND;
  return ramp;
}

export function flattened(ramp: Int32Array, height: number): number {
  return ramp[height >> BAND] & (height | (-1 << BAND));
}
