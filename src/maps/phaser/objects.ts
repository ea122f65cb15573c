import { Fields } from '../fields.js';
import type { Placed } from '../game-map.js';
import { propertiesOf, readObject } from '../tiled/objects.js';
import { placeObject } from '../tiled/placed-object.js';
import { WallRules } from '../tiled/wall-rules.js';
import type { Placement } from './placement.js';
import type { Tiles } from './tiles.js';
import type { PhaserTilemap } from './types.js';

export interface PhaserObject extends Placed {
  /** `false` if the name of its layer would have made it one, and was set aside. */
  isWall: boolean | undefined;
}

/**
 * Phaser keeps Tiled's objects much as they were, with the offsets of their layers added in. It does not know which
 * of them the game makes solid, so Tiled's rules judge them, if `mayBlock`. Like Arcade physics, those ignore a tile's
 * shapes here, until something else makes its object a wall.
 */
export function objectsOf(
  source: NonNullable<PhaserTilemap['objects']>[number],
  mayBlock: boolean,
  { objectOffset, projection }: Placement,
  tiles: Tiles,
): PhaserObject[] {
  const fields = new Fields(source, 'an object layer');
  const name = fields.text('name', '');
  const titles = name.split('/').reverse();
  const layer = { name, titles, properties: [propertiesOf(fields)], offset: objectOffset };
  const placed = fields.list('objects', 'an object').map((entry) => {
    const object = readObject(entry);
    const tile = object.gid === 0 ? undefined : tiles.kindOf(object.gid);
    // Phaser takes the flips out of the gid's top bits.
    const { flippedHorizontal, flippedVertical } = entry.values;
    object.gid |= (Number(flippedHorizontal) << 31) | (Number(flippedVertical) << 30);
    return placeObject({ object, tile }, layer, projection);
  });

  const rules = new WallRules({});
  const verdicts = placed.map(({ object, owners }) => {
    // As members, properties that are neither true nor false are passed over: there is no option to ignore them.
    const properties = owners.flatMap((owner, rank) =>
      Object.entries(owner).map(([name, value]) => ({
        name,
        key: name.toLowerCase(),
        value,
        rank,
        member: true,
      })),
    );
    return mayBlock && rules.judge({ ...object, label: name, layer, isPoint: !object.points }, properties);
  });
  return placed.map((each, at) => ({
    ...each,
    isWall: verdicts[at] === true || (verdicts[at] ? !rules.markedLayers.has(layer) : undefined),
  }));
}
