import { counted, refuse } from '../../grid/checks.js';
import type { Rectangle } from '../../grid/types.js';
import { messageOf } from '../errors.js';
import type { Fields } from '../fields.js';
import { parseJson } from '../source.js';
import type { Unpack } from './decompress.js';

/** A block of a tile layer, not yet decoded: a finite layer is one chunk. */
export interface Chunk extends Rectangle {
  data: unknown;
}

/** The gids of a chunk, row by row, with their flip bits. They are signed, which engines handle fastest. */
export function decodeChunk(layer: Fields, { data, width, height }: Chunk, unpack: Unpack): Int32Array {
  if (typeof data !== 'string' && !Array.isArray(data)) refuse(layer.nameOf('data'), data, 'a list of tiles');
  const encoding = layer.choice('encoding', ['csv', 'base64']);
  let gids: Int32Array;
  try {
    if (typeof data !== 'string') gids = fromNumbers(data as unknown[]);
    else if (encoding === 'csv') gids = fromCsv(data);
    else gids = fromBytes(unpack(fromBase64(data), 4 * width * height));
  } catch (error) {
    throw new RangeError(`The data of ${layer.label} is damaged: ${messageOf(error)}.`, { cause: error });
  }
  if (gids.length === width * height) return gids;
  throw new RangeError(
    `The data of ${layer.label} has ${counted(gids.length, 'tile')}, but ${width} x ${height} cells need ${width * height}.`,
  );
}

function fromNumbers(numbers: readonly unknown[]): Int32Array {
  const bad = numbers.findIndex((gid) => typeof gid !== 'number' || gid >>> 0 !== gid);
  if (bad >= 0) throw new TypeError(`entry ${bad + 1} is not a tile number`);
  return new Int32Array(numbers as number[]);
}

/** Numbers between commas are JSON but for the brackets, and nothing reads them faster. */
function fromCsv(text: string): Int32Array {
  let numbers: unknown;
  try {
    numbers = parseJson(`[${text.trimEnd().replace(/,$/, '')}]`);
  } catch (error) {
    throw error instanceof TypeError ? new TypeError('it is not a list of numbers between commas') : error;
  }
  return fromNumbers(numbers as unknown[]);
}

function fromBase64(text: string): Uint8Array {
  let binary: string;
  try {
    binary = atob(text.trim());
  } catch {
    throw new TypeError('it is not base64');
  }
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** Tiled writes little-endian numbers, as every platform with a JavaScript engine in games does. */
function fromBytes(bytes: Uint8Array): Int32Array {
  if (bytes.length % 4 !== 0) throw new RangeError('it ends in the middle of a tile');
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}
