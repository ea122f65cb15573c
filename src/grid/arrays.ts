type NumberArray = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** A longer copy of a typed array: twice as long unless told otherwise. */
export function grown<T extends NumberArray>(array: T, length = Math.max(16, array.length * 2)): T {
  const longer = new (array.constructor as new (length: number) => T)(length);
  longer.set(array);
  return longer;
}

export function isSameList<T>(a: readonly T[], b: readonly T[]): boolean {
  return a === b || (a.length === b.length && a.every((item, at) => item === b[at]));
}

/** The items that tie for the least measure. */
export function leastOf<T>(items: readonly T[], measure: (item: T) => number): T[] {
  const least = items.reduce((best, item) => Math.min(best, measure(item)), Infinity);
  return items.filter((item) => measure(item) === least);
}
