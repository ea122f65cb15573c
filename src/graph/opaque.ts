import { isObject, refuse, show } from '../grid/checks.js';
import type { Tile } from '../grid/types.js';
import type { World } from '../grid/world.js';

/** Which tiles block sight. A record overrides the mover's walls tile by tile; a function replaces them all. */
export type Opaque<T extends Tile = Tile> = Readonly<Record<Tile, boolean>> | OpaqueFunction<T>;

/** A function of a tile. It is declared as a method so that one written for strings or numbers alone fits. */
export type OpaqueFunction<T extends Tile = Tile> = {
  /** Whether the tile blocks sight. It must always give a tile the same answer. */
  isOpaque(tile: T): boolean;
}['isOpaque'];

/** Whether a tile blocks sight: `undefined` if it does so just where it is a wall. */
export type OpaqueAnswer = boolean | undefined;

/** What a mover's `opaque` option says of the tile on a cell. It asks when a tile is first looked at. */
export function answersOf(opaque: Opaque<never>, { tiles, geometry }: World): (cell: number) => OpaqueAnswer {
  const opacityOf = readOpaque(opaque);
  const byTile = new Map<Tile, { tile: Tile; answer: OpaqueAnswer }>();
  // Quicker to read, but the grid uses ids again, and unlisted tiles share one.
  const byId: { tile: Tile; answer: OpaqueAnswer }[] = [];
  return (cell) => {
    const id = tiles.ids[cell];
    const tile = tiles.at(cell);
    if (byId[id]?.tile !== tile) {
      // A game may make up new tiles for ever.
      if (byTile.size > 2 * geometry.cellCount) byTile.clear();
      byId[id] = byTile.get(tile) ?? { tile, answer: opacityOf(tile) };
      byTile.set(tile, byId[id]);
    }
    return byId[id].answer;
  };
}

/** A record is copied, so later changes to it do nothing. */
function readOpaque(opaque: Opaque<never>): (tile: Tile) => OpaqueAnswer {
  const check = (value: unknown, name: string, tile: Tile): boolean =>
    typeof value === 'boolean' ? value : refuse(`${name} ${show(tile)}`, value, 'true or false');
  if (typeof opaque === 'function')
    return (tile) => check(opaque(tile as never), 'What opaque() gives tile', tile);
  if (!isObject(opaque) || Symbol.iterator in opaque)
    refuse('opaque', opaque, "a plain record such as { '~': false }, or a function");
  const record = new Map(Object.entries(opaque));
  for (const [tile, value] of record) check(value, 'opaque for tile', tile);
  return (tile) => record.get(String(tile));
}
