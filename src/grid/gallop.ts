/** A far place that passes a test. Strides double until one fails and then halve, so it takes about log n tests. */
export function gallop(at: number, limit: number, passes: (place: number) => boolean, stride = 1): number {
  let failed = limit + 1;
  for (; at + 1 < failed; stride *= 2) {
    const next = failed > limit ? Math.min(at + stride, limit) : (at + failed) >> 1;
    if (passes(next)) at = next;
    else failed = next;
  }
  return at;
}
