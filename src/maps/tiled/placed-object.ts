import type { Cell } from '../../grid/types.js';
import type { Placed } from '../game-map.js';
import type { MapObject, Properties } from '../types.js';
import { Budget } from './budget.js';
import type { Layer } from './layers.js';
import type { ResolvedObject } from './library.js';
import { apply, compose, type Matrix, translation } from './matrix.js';
import { anchorOf, merged, middleOf, placementOf, type Shape } from './objects.js';
import type { Projection } from './projection.js';
import { Raster, type Window } from './raster.js';
import type { TileKind } from './tileset.js';

/** Where an object lies on a map. It outlives the loading, so it holds on to no layer or canvas. */
export class PlacedObject implements Placed {
  readonly object: MapObject;
  /** The properties that it inherits, and then its own. */
  readonly owners: readonly Properties[];
  readonly shape: Shape;
  /** Takes `shape` to the lattice. */
  readonly toLattice: Matrix;
  /** For a tile with collision shapes: the tile, and the way from its image to the lattice. */
  readonly image: { tile: TileKind; toLattice: Matrix } | undefined;
  private readonly projection: Projection;
  private readonly window: Window;

  constructor({ object, tile }: ResolvedObject, layer: Layer, projection: Projection, window: Window) {
    const space = compose(translation(layer.offset.x, layer.offset.y), projection.objectsToPixels);
    const shape: Shape = tile
      ? {
          outline: 'rectangle',
          width: object.width || tile.width,
          height: object.height || tile.height,
          points: [],
        }
      : object;
    const anchor = tile?.tileset.anchor();
    const toPixels = anchor
      ? compose(anchorOf(object, space), translation(-anchor.x * shape.width, -anchor.y * shape.height))
      : placementOf(object, space);
    const middle = middleOf(shape);
    // On a map of diamonds a tile object stands upright, on the cell at its foot.
    if (tile && projection.diamonds) middle.y = Math.max(middle.y, shape.height - projection.tileHeight / 2);
    const cell = projection.cellAt(apply(toPixels, middle.x, middle.y));

    const { id, name } = object;
    const type = object.type || (tile?.type ?? '');
    this.object = id > 0 ? { id, name, type, cell } : { name, type, cell };
    this.owners = layer.properties.concat(tile ? [tile.tileset.properties, tile.properties] : [], [
      object.properties,
    ]);
    this.shape = shape;
    this.toLattice = compose(projection.toLattice, toPixels);
    this.image = tile?.shapes.length
      ? { tile, toLattice: compose(this.toLattice, tile.tileset.inBox(tile, object.gid, shape)) }
      : undefined;
    this.projection = projection;
    this.window = window;
  }

  properties(): Properties {
    return merged(this.owners);
  }

  covered(): Cell[] {
    const { image, projection, window } = this;
    const budget = new Budget((window.right - window.left + 1) * (window.bottom - window.top + 1));
    const raster = new Raster(window, projection.layout !== 'square', budget);
    const coverages = image?.tile.shapes.map((shape) =>
      raster.cover(
        shape,
        compose(image.toLattice, placementOf(shape, image.tile.tileset.shapeSpace(image.tile))),
      ),
    ) ?? [raster.cover(this.shape, this.toLattice)];
    const cells: Cell[] = [];
    for (const { spans } of coverages) {
      for (let at = 0; at < spans.length; at += 3) {
        const [v, first, last] = spans.slice(at, at + 3);
        budget.spend(last - first + 1);
        for (let u = first; u <= last; u++) cells.push({ x: projection.xOf(u, v), y: projection.yOf(u, v) });
      }
    }
    return cells;
  }
}
