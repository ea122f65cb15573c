/** From 0 to 1, and the same on every run, so that nothing needs a seed. */
export function chance(now: number, id: number, direction = 0): number {
  let hash = 0;
  for (const part of [now, id, direction, 0]) hash = Math.imul(hash ^ (hash >>> 15) ^ part, 0x9e3779b1) + 1;
  return (hash >>> 0) / 2 ** 32;
}
