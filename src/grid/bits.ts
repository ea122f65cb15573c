/** The position of the lowest set bit. */
export function lowestBit(bits: number): number {
  // Not `bits & -bits`: negating may give -0, so engines do it in floating point.
  return 31 - Math.clz32(bits ^ ((bits | 0) - 1));
}

/** How many bits are set. */
export function countBits(bits: number): number {
  bits -= (bits >>> 1) & 0x55555555;
  bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
  return Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** A bit for each of up to 32 bytes, set if the byte is not 0. The first is the highest bit. */
export function packBytes(bytes: DataView, first: number, length: number): number {
  const end = first + length;
  let word = 0;
  let at = first;
  for (; at + 4 <= end; at += 4) {
    // A carry marks each byte that is not 0, and the product gathers the four marks.
    const four = bytes.getInt32(at, true);
    const marks = ((((four & 0x7f7f7f7f) + 0x7f7f7f7f) | four) >>> 7) & 0x01010101;
    word = (word << 4) | (Math.imul(marks, 0x80402010) >>> 28);
  }
  for (; at < end; at++) word = (word << 1) | ((bytes.getUint8(at) + 255) >> 8);
  return word << (32 - length);
}
