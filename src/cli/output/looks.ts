/** How one thing is drawn. Only these glyphs reach the terminal: never a map's own characters. */
export interface Look {
  readonly glyph: string;
  /** SGR parameters. */
  readonly style: string;
  /** What the legend calls it. */
  readonly label?: string;
}

/** A middle grey. The theme's own grey is the background in some themes. */
export const FAINT = '38;5;244';
export const BOLD = '1';
export const FENCE = '1;31';

/** Where a shrunken map has several marks in one character, the first of these wins. */
export const LOOKS = {
  player: { glyph: '@', style: '1;97;44', label: 'player' },
  start: { glyph: 'S', style: '1;97;44', label: 'start' },
  goal: { glyph: 'G', style: '1;30;42', label: 'goal' },
  current: { glyph: '@', style: '1;30;43', label: 'current' },
  end: { glyph: 'E', style: '1;30;43', label: 'end' },
  waypoint: { glyph: '+', style: '1;30;43', label: 'waypoint' },
  monster: { glyph: 'M', style: '1;31', label: 'monster' },
  resting: { glyph: 'm', style: '31', label: 'at rest' },
  path: { glyph: '*', style: '30;43', label: 'path' },
  shot: { glyph: '*', style: '30;43', label: 'line' },
  avoided: { glyph: '!', style: '1;31', label: 'avoided' },
  link: { glyph: '&', style: '1;35', label: 'link' },
  open: { glyph: 'o', style: '1;36', label: 'open' },
  closed: { glyph: 'x', style: '35', label: 'closed' },
  seenWall: { glyph: '%', style: '30;46', label: 'wall in view' },
  seen: { glyph: ':', style: '1;36', label: 'in view' },
  wall: { glyph: '#', style: `${FAINT};48;5;244`, label: 'wall' },
  floor: { glyph: '.', style: FAINT },
  road: { glyph: ',', style: '36', label: 'costs under 1' },
  rough: { glyph: '~', style: '32', label: 'costs over 1' },
} satisfies Record<string, Look>;

export const ALL_LOOKS: readonly Look[] = Object.values(LOOKS);

const DIGITS: Look[] = Array.from('0123456789', (glyph) => ({ glyph, style: '32' }));

export function lookOfGround(cost: number): Look {
  if (cost === Infinity) return LOOKS.wall;
  if (cost <= 1) return cost === 1 ? LOOKS.floor : LOOKS.road;
  return DIGITS[cost] ?? LOOKS.rough;
}

export function paint(text: string, style: string, colour: boolean): string {
  return colour && style !== '' ? `\x1b[${style}m${text}\x1b[0m` : text;
}
