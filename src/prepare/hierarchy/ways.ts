import type { Packed } from '../lists.js';
import { NO_WAY } from '../network.js';

/** The shortest known ways from one place to some hubs. */
export class Ways {
  /** By hub: the length of the way, and the number that it was offered with. */
  readonly lengths: Float64Array;
  readonly origins: Int32Array;
  /** Up to `size`, the hubs that there is a way to. */
  readonly hubs: Int32Array;
  size = 0;

  constructor(hubCount: number) {
    this.lengths = new Float64Array(hubCount).fill(NO_WAY);
    this.origins = new Int32Array(hubCount);
    this.hubs = new Int32Array(hubCount);
  }

  clear(): void {
    while (this.size > 0) this.lengths[this.hubs[--this.size]] = NO_WAY;
  }

  /** Keeps a way if it is the shortest to its hub, and returns 1 if so and 0 if not. */
  offer(hub: number, length: number): number {
    const { lengths, size } = this;
    const old = lengths[hub];
    // Which way is shorter cannot be predicted, so arithmetic is quicker than branches.
    lengths[hub] = (old + length - Math.abs(old - length)) / 2;
    this.hubs[size] = hub;
    this.size = size + Number(old === NO_WAY);
    return Number(length < old);
  }

  /** Offers the entries of a label, from `first` up to `stop`, for a node that is `lead` away. */
  merge({ targets, lengths, mask }: Packed, first: number, stop: number, lead: number, origin: number): void {
    const { origins } = this;
    for (let entry = first; entry < stop; entry++) {
      const hub = targets[entry] & mask;
      origins[hub] ^= (origins[hub] ^ origin) & -this.offer(hub, lead + lengths[entry]);
    }
  }
}
