import type { Score } from './case.js';
import { format, type Table } from './table.js';
import { geometricMean, type Timing } from './timing.js';

/** The part of a score that comes from its ratio on each map. */
export function overMaps(ratios: [map: string, ratio: number][]): Pick<Score, 'ratio' | 'perMap'> {
  return { ratio: geometricMean(ratios.map(([, ratio]) => ratio)), perMap: Object.fromEntries(ratios) };
}

/** Our time over several maps: the geometric mean of their means, and the slowest on any. */
export function overTimings(timings: Timing[]): NonNullable<Score['time']> {
  return {
    mean: geometricMean(timings.map(({ mean }) => mean)),
    slowest: Math.max(...timings.map(({ slowest }) => slowest)),
  };
}

/** Each score beside its target, and every place where a peer is quicker. */
export function summaryOf(scores: Score[]): Table {
  const losses = scores.flatMap(({ label, against, perMap = {}, isSpeedUp }) => {
    const lost = Object.entries(perMap).filter(([, ratio]) => isSpeedUp && ratio < 1);
    const places = lost.map(([map, ratio]) => `${map} (by ${format(1 / ratio, 'ratio')})`);
    return places.length > 0 ? [`- ${label}: ${against} wins on ${places.join(', ')}.`] : [];
  });
  const notes = losses.length > 0 ? ['Where a peer wins:', losses.join('\n')] : ['No peer wins on any map.'];
  return {
    title: 'Summary',
    columns: {
      Case: 'text',
      Mean: 'time',
      Slowest: 'time',
      Against: 'text',
      Result: 'text',
      Target: 'text',
      Met: 'text',
    },
    rows: scores.map((score) => [
      score.label,
      score.time?.mean ?? null,
      score.time?.slowest ?? null,
      score.against,
      `${format(score.ratio, 'ratio')} ${score.isSpeedUp ? 'as fast' : `the ${score.of ?? 'time'}`}`,
      ...verdictOf(score),
    ]),
    notes: scores.some((score) => score.isSpeedUp) ? notes : [],
  };
}

function verdictOf({ ratio, target, isSpeedUp }: Score): (string | null)[] {
  if (target === undefined) return [null, null];
  const isMet = isSpeedUp ? ratio >= target : ratio <= target;
  return [`${isSpeedUp ? '≥' : '≤'}${format(target, 'ratio')}`, isMet ? 'yes' : 'no'];
}
