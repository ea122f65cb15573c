import { type ReadonlySignal, signal } from '@preact/signals';

function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener('change', () => (matches.value = list.matches));
  return matches;
}

export const reducedMotion = media('(prefers-reduced-motion: reduce)');
export const systemIsDark = media('(prefers-color-scheme: dark)');
export const isTouchScreen = media('(pointer: coarse)');
export const isSmallScreen = media('(width < 600px), (height < 520px)');
