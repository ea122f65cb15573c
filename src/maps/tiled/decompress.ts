import { Gunzip, gunzipSync, gzipSync, Unzlib, unzlibSync, zlibSync } from 'fflate';
import type { Fields } from '../fields.js';

/** Deflate grows data by at most 1032 times, so one such slice can give at most about 4 MB. */
const SLICE = 4096;

/** Unpacks data that should give `size` bytes. It may give fewer, and stops as soon as it gives more. */
export type Unpack = (packed: Uint8Array, size: number) => Uint8Array;

/** The Zstandard decoder is large, so only a map that uses it loads it. */
export async function unpackerOf(layer: Fields): Promise<Unpack> {
  const method = layer.choice('compression', ['', 'zlib', 'gzip', 'zstd']);
  if (method === '') return (packed) => packed;
  if (method !== 'zstd') return (packed, size) => inflate(packed, method, size);
  const decoder = new (await import('zstddec')).ZSTDDecoder();
  await decoder.init();
  return (packed, size) => {
    const bytes = decoder.decode(packed, size);
    // The decoder's one sign of failure is that it gives nothing.
    if (bytes.length > 0) return bytes;
    throw new RangeError('it is not valid zstd, or unpacks to more tiles than the layer has cells');
  };
}

function inflate(packed: Uint8Array, method: 'zlib' | 'gzip', size: number): Uint8Array {
  const out = new Uint8Array(size + 1);
  let length = 0;
  const keep = (bytes: Uint8Array): void => {
    if (length + bytes.length > size)
      throw new RangeError('it unpacks to more tiles than the layer has cells');
    out.set(bytes, length);
    length += bytes.length;
  };
  if (packed.length <= SLICE) {
    // A stream takes too long to set up for each of the thousands of chunks in an infinite map.
    keep((method === 'zlib' ? unzlibSync : gunzipSync)(packed, { out }));
  } else {
    const stream = method === 'zlib' ? new Unzlib(keep) : new Gunzip(keep);
    for (let at = 0; at < packed.length; at += SLICE) {
      stream.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
    }
  }
  const bytes = out.subarray(0, length);
  checkTrailer(packed, bytes, method);
  return bytes;
}

/** fflate writes checksums but does not check them, so storing the bytes again gives the one to expect. */
function checkTrailer(packed: Uint8Array, bytes: Uint8Array, method: 'zlib' | 'gzip'): void {
  const [store, length] = method === 'zlib' ? [zlibSync, 4] : [gzipSync, 8];
  const expected = store(bytes, { level: 0 }).subarray(-length);
  if (expected.join() !== packed.subarray(-length).join()) throw new RangeError('its checksum is wrong');
}
