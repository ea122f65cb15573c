import { computed } from '@preact/signals';
import { theme } from '../shell/theme.js';
import type { Rgb } from './colours.js';

const TOKENS = [
  'ink',
  'muted',
  'line',
  'stage',
  'floor',
  'wall',
  'mud',
  'water',
  'door',
  'open',
  'closed',
  'path',
  'field',
  'range',
  'glow',
  'link',
  'monster',
  'ogre',
  'bat',
  'coward',
  'guard',
  'hero',
  'gem',
  'star',
  'eye',
  'pupil',
] as const;

export type Token = (typeof TOKENS)[number];

export interface Palette {
  css: Record<Token, string>;
  rgb: Record<Token, Rgb>;
}

/** The colours of styles/tokens.css in the current theme, for canvases, which cannot read CSS variables. */
export const palette = computed((): Palette => {
  const probe = document.body.appendChild(document.createElement('i'));
  probe.dataset.theme = theme.value;
  const colours = { css: {}, rgb: {} } as Palette;
  for (const token of TOKENS) {
    probe.style.color = `var(--${token})`;
    const { color } = getComputedStyle(probe);
    const [red, green, blue] = color.match(/\d+/g)!.map(Number);
    colours.css[token] = color;
    colours.rgb[token] = (255 << 24) | (blue << 16) | (green << 8) | red;
  }
  probe.remove();
  return colours;
});
