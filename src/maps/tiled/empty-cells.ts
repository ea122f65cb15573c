import type { Cell } from '../../grid/types.js';
import { type Canvas, OUTSIDE } from './canvas.js';
import { DECORATED, FLOORED } from './effect.js';

/** The kinds of cell. One with only decoration counts as bare. */
const [BARE, PAINTED, WALL, NOWHERE] = [0, 1, 2, 3];
/** So many objects may be parked off the floor, to hold a level's settings. */
const STRAYS = 2;

/**
 * Whether a cell with no tile is the void round a painted floor, or the open ground of a level that has none.
 * Walls are built where one walks, so it goes by what they face. Gives `undefined` if the map does not tell.
 */
export function emptyCellsOf(
  canvas: Canvas,
  counts: Int32Array,
  isWall: (stack: number) => boolean,
  objects: { standing: readonly Cell[]; movers: readonly Cell[] },
): 'wall' | 'floor' | undefined {
  const { stacks, cells, geometry } = canvas;
  const kinds = Uint8Array.from(stacks, ({ effect }, at) =>
    at === OUTSIDE || counts[at] === 0
      ? NOWHERE
      : isWall(at)
        ? WALL
        : effect.footing > DECORATED
          ? PAINTED
          : BARE,
  );
  const count = (kind: number, footing = 0): number =>
    counts.reduce(
      (sum, each, at) => (kinds[at] === kind && stacks[at].effect.footing >= footing ? sum + each : sum),
      0,
    );
  const [bare, painted, floored] = [count(BARE), count(PAINTED), count(PAINTED, FLOORED)];
  if (painted === 0) return 'floor';

  const [standing, movers] = [objects.standing, objects.movers].map((places) => {
    const byKind = [0, 0, 0, 0];
    for (const cell of new Set(places.map((each) => geometry.indexOf(each, 'cell'))))
      byKind[kinds[cells[cell]]]++;
    return byKind;
  });
  // In a side-on level "Ground" is what lies under the play, however much of the map it fills.
  const inPlay =
    standing[BARE] > Math.max(standing[PAINTED], STRAYS) || (movers[BARE] > 0 && movers[PAINTED] === 0);
  if (floored >= bare) return inPlay ? undefined : 'wall';

  const borders = bordersOf(canvas, kinds);
  const [facingPaint, facingBare] = [PAINTED, BARE].map((kind) => borders(WALL, kind));
  const leaks = borders(PAINTED, BARE);
  // A floor is shut in by its walls, or all its walls stand on it. Decoration is neither.
  const against = Math.min(leaks, facingBare);
  const enclosed = 2 * against <= facingPaint && facingBare <= 4 * facingPaint;

  // Where paint lies wide open to the bare cells, it takes fewer objects there to show that they are in play.
  const few = 4 * leaks > facingPaint ? STRAYS + standing[PAINTED] / 4 : Infinity;
  const livesOnBare = standing[BARE] > Math.min(standing[PAINTED], few);

  if (!livesOnBare && !inPlay && (enclosed || (facingBare <= facingPaint && paintsRectangle(canvas))))
    return 'wall';
  const scattered = against >= facingPaint && 2 * leaks * canvas.projection.subdivide >= painted;
  const open = livesOnBare ? !enclosed || standing[BARE] > STRAYS : scattered;
  return open && 2 * floored < painted && painted < bare ? 'floor' : undefined;
}

/** Whether the bare cells are only a margin, such as an infinite map's chunks leave. */
function paintsRectangle({ cells, stacks, geometry: { width } }: Canvas): boolean {
  const isPainted = (stack: number): boolean => stacks[stack].effect.footing > DECORATED;
  const [first, last] = [cells.findIndex(isPainted), cells.findLastIndex(isPainted)];
  const isWithin = (cell: number): boolean =>
    cell >= first && cell <= last && cell % width >= first % width && cell % width <= last % width;
  return cells.every((stack, cell) => isPainted(stack) === isWithin(cell));
}

/** Counts the edges between each two kinds of cell. A fence faces the cells on both its sides as a wall does. */
function bordersOf({ cells, cuts, geometry }: Canvas, kinds: Uint8Array): (a: number, b: number) => number {
  const { width } = geometry;
  const borders = new Float64Array(16);
  cells.forEach((stack, cell) => {
    if (cell % width > 0) borders[(kinds[stack] << 2) | kinds[cells[cell - 1]]]++;
    if (cell >= width) borders[(kinds[stack] << 2) | kinds[cells[cell - width]]]++;
  });
  for (const { from, to, isLine } of cuts) {
    for (const cell of isLine && to >= 0 ? [from, to] : []) borders[(WALL << 2) | kinds[cells[cell]]]++;
  }
  return (a, b) => borders[(a << 2) | b] + borders[(b << 2) | a];
}
