import { CellHorde } from './cell-horde.js';
import { FreeHorde } from './free-horde.js';
import { Guards } from './guards.js';

const FEW = [1, 2, 4, 6, 12, 25, 50, 100];
const MANY = [...FEW, 300, 1000, 3000, 10_000];

/** The games to choose from. `room` is the floor space for each monster. A pack starts in a fraction of that. */
export const MODES = {
  cells: { Horde: CellHorde, counts: MANY, room: 12, cast: ['monster', 'ogre', 'bat', 'coward'] },
  free: { Horde: FreeHorde, counts: MANY, room: 12, cast: ['monster', 'ogre', 'bat', 'coward'] },
  guards: { Horde: Guards, counts: FEW, room: 72, cast: ['guard', 'alarmed', 'puzzled'] },
} as const;

export type Mode = keyof typeof MODES;
