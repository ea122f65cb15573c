import type { Packed } from '../lists.js';
import { NO_WAY } from '../network.js';

/** The shortest known ways from one place to some hubs. A hub is the rank of a node. */
export class Ways {
  /** By hub: the length of the way, and the number that it was offered with. */
  readonly lengths: Float64Array;
  readonly origins: Int32Array;
  /** Up to `size`, the hubs that there is a way to. */
  readonly hubs: number[] = [];
  size = 0;

  constructor(hubCount: number) {
    this.lengths = new Float64Array(hubCount).fill(NO_WAY);
    this.origins = new Int32Array(hubCount);
  }

  clear(): void {
    while (this.size > 0) this.lengths[this.hubs[--this.size]] = NO_WAY;
  }

  /** Keeps the shorter way. Which that is cannot be predicted, so arithmetic is quicker than branches. */
  offer(hub: number, length: number, origin: number): void {
    const { lengths, origins } = this;
    const old = lengths[hub];
    lengths[hub] = (old + length - Math.abs(old - length)) / 2;
    origins[hub] ^= (origins[hub] ^ origin) & -Number(length < old);
    this.hubs[this.size] = hub;
    this.size += Number(old === NO_WAY);
  }

  /** Offers every entry of the label of a node that is `lead` away. */
  merge({ firsts, targets, lengths }: Packed, rank: number, lead: number, origin: number): void {
    const stop = firsts[rank + 1];
    for (let entry = firsts[rank]; entry < stop; entry++)
      this.offer(targets[entry], lead + lengths[entry], origin);
  }
}
