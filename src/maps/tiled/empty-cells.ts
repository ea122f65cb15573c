import { type Canvas, OUTSIDE } from './canvas.js';
import { DECORATED, FLOORED } from './effect.js';

/** The kinds of cell, as bits so that two name a border. One with only decoration counts as bare. */
const [BARE, PAINTED, WALL, NOWHERE] = [1, 2, 4, 8];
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
  objects: { standing: ReadonlySet<number>; movers: ReadonlySet<number> },
): 'wall' | 'floor' | undefined {
  const { stacks, cells } = canvas;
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
  const bare = count(BARE);
  const painted = count(PAINTED);
  const floored = count(PAINTED, FLOORED);
  if (painted === 0) return 'floor';

  const objectsOn = (kind: number, places = objects.standing): number =>
    [...places].filter((cell) => kinds[cells[cell]] === kind).length;
  const onBare = objectsOn(BARE);
  const onPaint = objectsOn(PAINTED);
  // In a side-on level "Ground" is what lies under the play, however much of the map it fills.
  const inPlay =
    onBare > Math.max(onPaint, STRAYS) ||
    (objectsOn(BARE, objects.movers) > 0 && objectsOn(PAINTED, objects.movers) === 0);
  if (floored >= bare) return inPlay ? undefined : 'wall';

  const borders = bordersOf(canvas, kinds);
  const facingPaint = borders[WALL | PAINTED];
  const facingBare = borders[WALL | BARE];
  const leaks = borders[PAINTED | BARE];
  // A floor is shut in by its walls, or all its walls stand on it. Decoration is neither.
  const against = Math.min(leaks, facingBare);
  const enclosed = 2 * against <= facingPaint && facingBare <= 4 * facingPaint;

  // Where paint lies wide open to the bare cells, it takes fewer objects there to show that they are in play.
  const few = 4 * leaks > facingPaint ? STRAYS + onPaint / 4 : Infinity;
  const livesOnBare = onBare > Math.min(onPaint, few);

  if (!livesOnBare && !inPlay && (enclosed || (facingBare <= facingPaint && paintsRectangle(canvas))))
    return 'wall';
  const scattered = against >= facingPaint && 2 * leaks * canvas.projection.subdivide >= painted;
  const open = livesOnBare ? !enclosed || onBare > STRAYS : scattered;
  return open && 2 * floored < painted && painted < bare ? 'floor' : undefined;
}

/** Whether the bare cells are only a margin, such as an infinite map's chunks leave. */
function paintsRectangle({ cells, stacks, geometry: { width } }: Canvas): boolean {
  const isPainted = (stack: number): boolean => stacks[stack].effect.footing > DECORATED;
  const first = cells.findIndex(isPainted);
  const last = cells.findLastIndex(isPainted);
  const isWithin = (cell: number): boolean =>
    cell >= first && cell <= last && cell % width >= first % width && cell % width <= last % width;
  return cells.every((stack, cell) => isPainted(stack) === isWithin(cell));
}

/** Counts the edges between each two kinds of cell. A fence faces the cells on both its sides as a wall does. */
function bordersOf({ cells, cuts, geometry: { width } }: Canvas, kinds: Uint8Array): Float64Array {
  const borders = new Float64Array(2 * NOWHERE);
  cells.forEach((stack, cell) => {
    if (cell % width > 0) borders[kinds[stack] | kinds[cells[cell - 1]]]++;
    if (cell >= width) borders[kinds[stack] | kinds[cells[cell - width]]]++;
  });
  for (const { from, to, isLine } of cuts) {
    for (const cell of isLine && to >= 0 ? [from, to] : []) borders[WALL | kinds[cells[cell]]]++;
  }
  return borders;
}
