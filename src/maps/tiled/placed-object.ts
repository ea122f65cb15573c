import type { Placed } from '../game-map.js';
import { apply, compose, translation } from '../pixels/matrix.js';
import type { Projection } from '../pixels/projection.js';
import { boxOf, type Figure, hasOutline, middleOf, outlineOf } from '../pixels/shapes.js';
import type { Layer } from './layers.js';
import type { ResolvedObject } from './library.js';
import { anchorOf, placementOf, type TiledObject } from './objects.js';

/** Where an object lies on a map. It outlives the loading, so it holds on to no layer or canvas. */
export interface PlacedObject extends Placed {
  /** Its shape, or the box round its image. */
  whole: Figure;
  /** The collision shapes of its tile. */
  tileShapes: Figure<TiledObject>[];
}

export function placeObject(
  { object, tile }: ResolvedObject,
  layer: Pick<Layer, 'name' | 'offset' | 'properties'>,
  projection: Projection,
): PlacedObject {
  const space = compose(translation(layer.offset.x, layer.offset.y), projection.objectsToPixels);
  const shape = tile ? boxOf(object.width || tile.width, object.height || tile.height) : object;
  const anchor = tile?.tileset.anchor;
  const inFile = anchor
    ? compose(anchorOf(object, space), translation(-anchor.x * shape.width, -anchor.y * shape.height))
    : placementOf(object, space);
  const whole = { shape, placement: compose(projection.placement, inFile) };
  const tileShapes =
    tile?.tileset.figuresOf(tile, compose(whole.placement, tile.tileset.inBox(tile, object.gid, shape))) ??
    [];

  const middle = middleOf(shape);
  // On a map of diamonds a tile object stands upright, on the cell at its foot.
  if (tile && projection.diamonds) middle.y = Math.max(middle.y, shape.height - projection.tileHeight / 2);
  const position = apply(whole.placement, middle.x, middle.y);
  const { id, name } = object;
  return {
    object: {
      ...(id > 0 && { id }),
      name,
      type: object.type || (tile?.type ?? ''),
      cell: projection.cellAt(position),
      layer: layer.name,
      position,
      ...(hasOutline(shape) && { points: outlineOf(whole) }),
    },
    owners: [
      ...layer.properties,
      ...(tile ? [tile.tileset.properties, tile.properties] : []),
      object.properties,
    ],
    figures: tileShapes.length > 0 ? tileShapes : [whole],
    whole,
    tileShapes,
  };
}
