import { Fields } from './fields.js';
import type { Placed } from './game-map.js';
import { apply, type Matrix, translation } from './pixels/matrix.js';
import type { Projection } from './pixels/projection.js';
import { boxOf, hasOutline, ORIGIN, outlineOf } from './pixels/shapes.js';
import type { Point } from './types.js';

/** In pixels. */
const NUDGE = 1 / 64;

/** Takes a layer's pixels to its level's. */
export function offsetOf(layer: Fields): Matrix {
  return translation(
    layer.number('__pxTotalOffsetX', layer.number('pxOffsetX', 0)),
    layer.number('__pxTotalOffsetY', layer.number('pxOffsetY', 0)),
  );
}

/** Places an entity on the grid's cells. Its own layer may have another grid size and offset. */
export function readEntity(entity: Fields, layer: Fields, projection: Projection): Placed {
  const type = entity.text('__identifier');
  const fields = entity
    .list('fieldInstances', 'a field')
    .map((field) => [field.text('__identifier', ''), field.values.__value] as const);
  // Entities have no names of their own, so projects give them a text field for one.
  const name = fields.find(([key]) => /^name$/i.test(key))?.[1];

  const anchor = pixelOf(entity, layer, entity.has('px') ? 'px' : '__grid');
  const home = pixelOf(entity, layer, entity.has('__grid') ? '__grid' : 'px');
  const shape = boxOf(entity.number('width', 0), entity.number('height', 0));
  const pivot = entity.has('__pivot') ? pairOf(entity, '__pivot') : ORIGIN;
  const left = anchor.x - pivot.x * shape.width;
  const top = anchor.y - pivot.y * shape.height;
  const position = { x: left + shape.width / 2, y: top + shape.height / 2 };
  // A middle that lies between two cells goes to the one that is nearer to the pivot's own cell.
  const nudged = (axis: 'x' | 'y'): number => position[axis] + Math.sign(home[axis] - position[axis]) * NUDGE;
  return {
    object: {
      ...(entity.has('iid') && { id: entity.text('iid') }),
      name: typeof name === 'string' && name !== '' ? name : type,
      type,
      cell: projection.cellAt(hasOutline(shape) ? { x: nudged('x'), y: nudged('y') } : home),
      layer: layer.text('__identifier'),
      position,
      ...(hasOutline(shape) && { points: outlineOf({ shape, placement: translation(left, top) }) }),
    },
    owners: [Object.fromEntries(fields)],
    // The far edges are left out, so that a box two cells wide covers two wherever its pivot puts it.
    figures: [{ shape, placement: translation(left - NUDGE, top - NUDGE) }],
  };
}

function pairOf(entity: Fields, name: string): Point {
  const [x, y] = entity.array(name);
  return new Fields({ x, y }, entity.nameOf(name)).point();
}

/** An entity's pivot, or the middle of the cell of its own layer on which that lies. */
function pixelOf(entity: Fields, layer: Fields, name: 'px' | '__grid'): Point {
  const { x, y } = pairOf(entity, name);
  if (name === 'px') return apply(offsetOf(layer), x, y);
  const size = layer.whole('__gridSize', 1);
  return apply(offsetOf(layer), (x + 0.5) * size, (y + 0.5) * size);
}
