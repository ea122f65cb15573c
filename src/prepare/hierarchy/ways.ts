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

  /** For a hub that has no way yet. */
  add(hub: number, length: number, origin: number): void {
    this.lengths[hub] = length;
    this.origins[hub] = origin;
    this.hubs[this.size++] = hub;
  }

  /** Offers the entries of a label, from `first` up to `stop`, for a node that is `lead` away. */
  merge(label: Packed, first: number, stop: number, lead: number, origin: number): void {
    const { lengths, origins, hubs } = this;
    const { targets, lengths: rests, mask } = label;
    let { size } = this;
    for (let entry = first; entry < stop; entry++) {
      const hub = targets[entry] & mask;
      const old = lengths[hub];
      const length = lead + rests[entry];
      // Which way is shorter cannot be predicted, so arithmetic is quicker than branches.
      lengths[hub] = (old + length - Math.abs(old - length)) / 2;
      origins[hub] ^= (origins[hub] ^ origin) & -Number(length < old);
      hubs[size] = hub;
      size += Number(old === NO_WAY);
    }
    this.size = size;
  }
}
