import type { JSX } from 'preact';
import { type SpriteName, SPRITES } from '../draw/sprites.js';

/** Outlines in a box of 24 by 24. */
const ICONS = {
  play: 'M8 5v14l11-7z',
  pause: 'M8.5 5v14M15.5 5v14',
  back: 'M14.5 6l-6 6 6 6',
  forward: 'M9.5 6l6 6-6 6',
  up: 'M12 20V5M6 11l6-6 6 6',
  rewind: 'M7 6v12M17.5 6l-6 6 6 6',
  close: 'M6 6l12 12M18 6L6 18',
  sun: 'M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M17.6 17.6L19 19M5 19l1.4-1.4M17.6 6.4L19 5',
  moon: 'M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z',
  undo: 'M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3',
  redo: 'M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  fit: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  pan: 'M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5',
  wall: 'M3 5h18v14H3zM3 12h18M9 5v7M15 12v7',
  terrain: 'M3 19l6-12 4.5 8 2.5-4 5 8z',
  erase: 'M20 20H9l-5-5L14 5l7 7-8 8M9 10l7 7',
  link: 'M3 18a2 2 0 1 0 4 0 2 2 0 1 0-4 0M17 18a2 2 0 1 0 4 0 2 2 0 1 0-4 0M5 16C5 2 19 2 19 16',
  edge: 'M10 3v5M10 16v5M3 12h17M16 8l4 4-4 4',
  file: 'M3 19V5h6l2 3h10v11z',
  code: 'M8 7l-5 5 5 5M16 7l5 5-5 5',
  share: 'M12 15V3M8 7l4-4 4 4M5 12v8h14v-8',
  shove: 'M9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M9 5l3-3 3 3M9 19l3 3 3-3M5 9l-3 3 3 3M19 9l3 3-3 3',
  door: 'M6 21V3h12v18M3 21h18M14 12v1',
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

export function Sprite({ name }: { name: SpriteName }): JSX.Element {
  return (
    <svg class="sprite" viewBox="0 0 24 24" aria-hidden="true">
      {SPRITES[name].map(([fill, path]) => (
        <path d={path} fill={`var(--${fill})`} />
      ))}
    </svg>
  );
}
