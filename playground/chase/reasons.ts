import { nameOf } from '../ui/cells.js';
import type { Report } from './horde.js';

/** The library's `reason` is English, and its wording may change. So this goes by the fields that it is made from. */
export function reasonInChinese({ monster, noticed, blockedBy }: Report): string {
  const { state, target, intent } = monster;
  if (state === 'waiting') return blockedBy ? `被 ${blockedBy.id} 号挡住了，正在等。` : '被挤住了，正在等。';
  if (!target) return '还没有发现目标。';
  const place = nameOf({ x: Number(target.x.toFixed(2)), y: Number(target.y.toFixed(2)) });
  if (noticed === 'remembers') return `看不见目标了，最后一次看见是在 ${place}。`;
  if (state === 'unreachable') return `去不了 ${place}：够宽的路都被堵住了。`;
  if (intent === 'flee') return state === 'moving' ? `正在逃离 ${place}。` : `已经尽量远离 ${place} 了。`;
  if (state === 'arrived') return `已经到了 ${place}。`;
  return noticed ? `正在追向 ${place}。` : `正在巡逻，下一站是 ${place}。`;
}
