import type { MapOptions } from 'gridchase/maps';
import { Problem } from './problem.js';

/** Reads costs as people type them: `~=3, T=wall`. A Chinese keyboard gives wide commas and colons. */
export function parseCosts(text: string): Record<string, number> | undefined {
  const entry = /\s*(\S[^=:：\s]*)\s*[=:：]\s*([^\s,;，；]+)\s*[,;，；]?/g;
  const rest = text.replace(entry, '').trim();
  if (rest !== '') throw new Problem(({ problems }) => problems.costs(rest));
  const costs = [...text.matchAll(entry)].map(
    ([, tile, cost]) => [tile, /^(wall|墙)$/i.test(cost) ? Infinity : Number(cost)] as const,
  );
  return costs.length > 0 ? Object.fromEntries(costs) : undefined;
}

export function formatCosts(costs: MapOptions['costs'] = {}): string {
  return Object.entries(costs)
    .map(([tile, cost]) => `${tile}=${cost === Infinity ? 'wall' : cost}`)
    .join(', ');
}
