import { Fields } from '../fields.js';
import type { Placed } from '../game-map.js';
import { propertiesOf, readObject } from '../tiled/objects.js';
import { placeObject } from '../tiled/placed-object.js';
import type { Placement } from './placement.js';
import type { Tiles } from './tiles.js';
import type { PhaserTilemap } from './types.js';

/** Phaser keeps Tiled's objects much as they were, with the offsets of their layers added in. */
export function objectsOf(
  tilemap: PhaserTilemap,
  { objectOffset, projection }: Placement,
  tiles: Tiles,
): Placed[] {
  return new Fields(tilemap, 'the tilemap').list('objects', 'an object layer').flatMap((fields) => {
    const layer = {
      name: fields.text('name', ''),
      properties: [propertiesOf(fields)],
      offset: objectOffset,
    };
    return fields.list('objects', 'an object').map((entry) => {
      const object = readObject(entry);
      const tile = object.gid === 0 ? undefined : tiles.kindOf(object.gid);
      // Phaser takes the flips out of the gid's top bits.
      const { flippedHorizontal, flippedVertical } = entry.values;
      object.gid |= (Number(flippedHorizontal) << 31) | (Number(flippedVertical) << 30);
      return placeObject({ object, tile }, layer, projection);
    });
  });
}
