import type { Event, Method } from './frames.js';
import type { Words } from './words.js';

export interface Line {
  depth: number;
  text: string;
  /** Whether it ran to make the event. */
  isLit: boolean;
}

export function pseudocodeOf(event: Event, method: Method, words: Words): Line[] {
  const line = (depth: number, text: string, isLit: boolean): Line => ({ depth, text, isLit });
  const { kind } = event;
  const { beeline, code } = words;
  if (method === 'beeline') {
    return [
      line(0, beeline.repeat, kind === 'look' || kind === 'caught'),
      line(1, beeline.stride, kind === 'stride' || kind === 'caught'),
      line(1, beeline.stuck, kind === 'stuck'),
    ];
  }
  const { pick, test, open } = words[method];
  return [
    line(0, code.begin, kind === 'begin'),
    line(0, code.repeat, false),
    line(1, pick, kind === 'pick'),
    line(1, code.found, kind === 'found'),
    line(2, code.walk, kind === 'walk' || kind === 'done'),
    line(1, code.neighbours, kind === 'expand'),
    line(2, test, kind === 'expand' && !event.isWalledIn),
    line(3, open, kind === 'expand' && event.added.length + event.improved.length > 0),
    line(0, code.exhausted, kind === 'exhausted'),
  ];
}
