import type { Stretch } from './stretch.js';

/** Takes turns out of a stretch of so many steps. From each turn it draws one bend to as late a turn as it finds. */
export function dropTurns(stretch: Stretch, length: number): void {
  const turns: number[] = [];
  for (let at = 1; at < length; at++)
    if (stretch.directionAt(at) !== stretch.directionAt(at - 1)) turns.push(at);
  turns.push(length);
  // `turns[next]` is the first after `from`, so the walk itself reaches the one after that with one bend.
  for (let from = 0, next = 0; next + 2 < turns.length;) {
    let reached = next + 1;
    let plusFirst = true;
    // The end comes first, and then a binary search.
    for (let missed = turns.length, trial = missed - 1; trial > reached; trial = (reached + missed) >> 1) {
      const first = stretch.canBend(from, turns[trial], true);
      if (first || stretch.canBend(from, turns[trial], false)) [reached, plusFirst] = [trial, first];
      else missed = trial;
    }
    if (reached === next + 1) {
      from = turns[next++];
      continue;
    }
    from = stretch.drawBend(from, turns[reached], plusFirst);
    // If the bend's last run goes straight on, that is a turn no more.
    const goesOn =
      turns[reached] < length && stretch.directionAt(turns[reached]) === stretch.directionAt(from);
    next = goesOn ? reached + 1 : reached;
  }
}
