import { counted } from './checks.js';

/** Names a cell's place in the user's input, as in "line 3, column 7". */
export type Place = (x: number, y: number) => string;

export function refuseRaggedRows(rows: readonly ArrayLike<unknown>[], width: number, place: Place): void {
  const y = rows.findIndex((row) => row.length !== width);
  if (y < 0) return;
  const { length } = rows[y];
  throw new RangeError(
    `The map is ragged at ${place(Math.min(length, width), y)}: that row has ${counted(length, 'tile')}, but ` +
      `the map, which starts at ${place(0, 0)}, is ${width} wide. Make every row as long, and remove any title.`,
  );
}
