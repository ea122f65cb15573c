import type { Palette, Token } from './palette.js';

type Shape = readonly [fill: Token, path: string];

const disc = (x: number, y: number, radius: number): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

const eyes = (y: number, apart: number, radius: number, glance: number): Shape[] => [
  ['eye', disc(12 - apart, y, radius) + disc(12 + apart, y, radius)],
  ['pupil', disc(12 - apart + glance, y + 0.3, radius / 2) + disc(12 + apart + glance, y + 0.3, radius / 2)],
];

const HORNED =
  'M3 21V11q0-3 1.5-5L4 1.5l4.3 2.2q3.7-1.4 7.4 0L20 1.5 19.5 6Q21 8 21 11v10l-3-2-3 2.5-3-2.5-3 2.5L6 19z';
const WINGED =
  'M12 7l3-3.5.8 4.5Q19 4.5 24 6q-1.5 4-.5 9-3-2-4.5 1.5-2-1.5-3.5.5Q14 20 12 20t-3.5-3Q7 15 5 16.5 3.5 13 .5 15 1.5 10 0 6q5-1.5 8.2 2L9 3.5z';
const BULKY = 'M7 2h10q4 0 4 5l2.5-1-1 5q1 7-1.5 11h-6v-2H9v2H3Q.5 18 1.5 11l-1-5L3 7q0-5 4-5z';

/** The cast, in boxes of 24 by 24. Each has its own outline, so none is told apart by colour alone. */
export const SPRITES = {
  monster: [['monster', HORNED], ...eyes(11, 3.5, 3, 1)],
  bat: [['bat', WINGED], ...eyes(12, 2.2, 1.9, 0)],
  ogre: [
    ['ogre', BULKY],
    ...eyes(8.5, 3.2, 2, 0),
    ['pupil', 'M6 14h12v1q0 2-2 2H8q-2 0-2-2z'],
    ['eye', 'M7 16l1.2-4.5L10 16zM14 16l1.8-4.5L17 16z'],
  ],
  coward: [
    ['coward', 'M12 1q8.5 9 8.5 14 0 7-8.5 7t-8.5-7Q3.5 10 12 1z'],
    ...eyes(13, 3.3, 3, -1),
    ['pupil', disc(12, 18.5, 1.4)],
  ],
  guard: [
    ['guard', 'M12 .5l2 3.2q7 1.3 7 8.3v8l-5 2.5H8L3 20v-8q0-7 7-8.3z'],
    ['pupil', 'M5.5 9.5h13v5.5h-4.7v7.5h-3.6V15H5.5z'],
    ['eye', disc(8.7, 12.2, 1.7) + disc(15.3, 12.2, 1.7)],
  ],
  alarmed: [
    ['monster', disc(12, 12, 11)],
    ['floor', 'M10 4.5h4l-.7 9.5h-2.6z' + disc(12, 17.7, 2)],
  ],
  puzzled: [
    ['field', disc(12, 12, 11)],
    [
      'floor',
      'M7 9q0-5 5-5t5 4.5q0 2.3-2.2 3.6-1.3.8-1.3 2.4h-3q0-2.8 2-4Q14 9.6 14 8.6 14 7 12 7t-2 2z' +
        disc(12, 18, 2),
    ],
  ],
  hero: [
    ['hero', disc(12, 12, 10)],
    ['eye', disc(8.5, 10, 1.7) + disc(15.5, 10, 1.7) + 'M7.5 14h9q-.7 4-4.5 4t-4.5-4z'],
  ],
  gem: [
    ['gem', 'M8 5h8l4.5 5.5L12 20.5l-8.5-10z'],
    ['eye', 'M9 7h2.5l-2 3.5H6.3z'],
  ],
  star: [['star', 'M12 1l3.3 7 7.7 1-5.6 5.3 1.4 7.7L12 18.3 5.2 22l1.4-7.7L1 9l7.7-1z']],
  ripple: [['eye', 'M4 9q2-2.5 4 0t4 0v1.2q-2 2.5-4 0t-4 0zM12 16q2-2.5 4 0t4 0v1.2q-2 2.5-4 0t-4 0z']],
  grit: [['mud', disc(6, 7, 1.4) + disc(17, 10, 1.1) + disc(10, 18, 1.3)]],
  heart: [
    ['monster', 'M12 21.5C5 16.5 2 13 2 8.8 2 3 9.5 1.5 12 7c2.5-5.5 10-4 10 1.8 0 4.2-3 7.7-10 12.7z'],
  ],
} satisfies Record<string, Shape[]>;

export type SpriteName = keyof typeof SPRITES;

/** A sprite as a bitmap of `size` pixels a side. `body` replaces its main colour. */
export function renderSprite(
  name: SpriteName,
  size: number,
  colours: Palette,
  body?: Token,
): OffscreenCanvas {
  const side = Math.max(1, Math.round(size));
  const bitmap = new OffscreenCanvas(side, side);
  const context = bitmap.getContext('2d')!;
  context.scale(side / 24, side / 24);
  SPRITES[name].forEach(([fill, path], layer) => {
    context.fillStyle = colours.css[layer === 0 ? (body ?? fill) : fill];
    context.fill(new Path2D(path));
  });
  return bitmap;
}
