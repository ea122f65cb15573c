// On a subdivided grid, a slanted or round wall is a staircase. A step of one cell is taken for part of the slope
// that it stands for, and anything larger for a real corner.
import { clamp } from '../grid/clamp.js';
import { lengthOf } from './points.js';
import { SKIN, type Space } from './space.js';
import type { Point } from './types.js';

/** In cells. A face is followed this far each way. A step beyond that would hardly turn a move aside. */
const LONGEST_TREAD = 12;

/** A straight stretch of wall, followed from one of its cells. */
interface Face {
  length: number;
  /** It ends against a wall that stands out from it, and not at an outer corner. */
  isStopped: boolean;
}

/** The normal of the slope that a circle touches. `normal` is that of the cell which it touches, at `contact`. */
export function slopeNormal(space: Space, contact: Point, normal: Point): Point {
  const isLevel = Math.abs(normal.y) > Math.abs(normal.x);
  const sign = Math.sign(isLevel ? normal.y : normal.x);
  // A contact on the line between two cells may be with either.
  const cells = [SKIN, -SKIN].map((nudge) => ({
    x: Math.floor(contact.x - normal.x / 4 + nudge),
    y: Math.floor(contact.y - normal.y / 4 + nudge),
  }));
  const touched = cells.find(({ x, y }) => space.isWallAt(x, y));
  if (touched === undefined) return normal;
  const { x: column, y: row } = touched;
  // From here on, places are counted from the touched cell: along its face, and out of it.
  const isWall = (along: number, out: number): boolean =>
    isLevel
      ? space.isWallAt(column + along, row + sign * out)
      : space.isWallAt(column + sign * out, row + along);

  const back = follow((at, out) => isWall(-at, out));
  const ahead = follow(isWall);
  const length = back.length + ahead.length - 1;
  /** How far the wall steps out beyond one end of the face: 0 at a real corner. */
  const stepAt = ({ length: end, isStopped }: Face, way: number): number => {
    if (end === LONGEST_TREAD) return 0;
    const side = isStopped
      ? follow((at, out) => isWall(way * (end - out), 1 + at))
      : follow((at, out) => isWall(way * (end - 1 + out), -at));
    const isStep = length === 1 || (side.length === 1 && (isStopped || side.isStopped));
    return isStep ? (isStopped ? side.length : -side.length) : 0;
  };
  const before = -stepAt(back, -1);
  const after = stepAt(ahead, 1);
  if (before === 0 && after === 0) return normal;

  const share = clamp((back.length - 1 + (isLevel ? contact.x - column : contact.y - row)) / length, 0, 1);
  const rise = before + share * (after - before);
  const scale = 1 / lengthOf(rise, length);
  const along = -rise * scale;
  const out = sign * length * scale;
  return isLevel ? { x: along, y: out } : { x: out, y: along };
}

function follow(isWall: (along: number, out: number) => boolean): Face {
  let length = 1;
  while (length < LONGEST_TREAD && isWall(length, 0) && !isWall(length, 1)) length++;
  return { length, isStopped: isWall(length, 1) };
}
