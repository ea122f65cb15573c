import type { Geometry } from '../grid/geometry.js';
import type { Cell } from '../grid/types.js';
import { Fields } from './fields.js';
import { type Cells, type Placed, squareCells } from './game-map.js';
import type { Point } from './types.js';

/** In pixels. */
const NUDGE = 1 / 64;

export function offsetOf(layer: Fields): Point {
  return {
    x: layer.number('__pxTotalOffsetX', layer.number('pxOffsetX', 0)),
    y: layer.number('__pxTotalOffsetY', layer.number('pxOffsetY', 0)),
  };
}

/** Places an entity on the grid's cells. Its own layer may have another grid size and offset. */
export function readEntity(entity: Fields, layer: Fields, cells: Cells, geometry: Geometry): Placed {
  const type = entity.text('__identifier');
  const fields = entity
    .list('fieldInstances', 'a field')
    .map((field) => [field.text('__identifier', ''), field.values.__value] as const);
  // Entities have no names of their own, so projects give them a text field for one.
  const name = fields.find(([key]) => /^name$/i.test(key))?.[1];
  const position = entity.has('__grid')
    ? squareCells(layer.whole('__gridSize', 1), offsetOf(layer)).centerOf(pairOf(entity, '__grid'))
    : pixelOf(entity, layer);

  const [width, height] = [entity.number('width', 0), entity.number('height', 0)];
  const pivot = entity.has('__pivot') ? pairOf(entity, '__pivot') : { x: 0, y: 0 };
  const { x, y } = entity.has('px') ? pixelOf(entity, layer) : position;
  const from = { x: x - pivot.x * width, y: y - pivot.y * height };
  // A middle that lies between two cells goes to the one that is nearer to the pivot.
  const middleOf = (start: number, size: number, anchor: number): number => {
    const middle = start + size / 2;
    return size === 0 ? anchor : middle + Math.sign(anchor - middle) * NUDGE;
  };
  const middle = { x: middleOf(from.x, width, position.x), y: middleOf(from.y, height, position.y) };
  return {
    object: {
      ...(entity.has('iid') && { id: entity.text('iid') }),
      name: typeof name === 'string' && name !== '' ? name : type,
      type,
      cell: cells.cellAt(entity.has('px') ? middle : position),
    },
    properties: () => Object.fromEntries(fields),
    covered: () => centresWithin(from, { x: from.x + width, y: from.y + height }, cells, geometry),
  };
}

function pairOf(entity: Fields, name: string): Point {
  const [x, y] = entity.array(name);
  const pair = new Fields({ x, y }, entity.nameOf(name));
  return { x: pair.number('x'), y: pair.number('y') };
}

function pixelOf(entity: Fields, layer: Fields): Point {
  const [at, offset] = [pairOf(entity, 'px'), offsetOf(layer)];
  return { x: at.x + offset.x, y: at.y + offset.y };
}

/** The far edges are left out, so that a box two cells wide covers two wherever its pivot puts it. */
function centresWithin(from: Point, to: Point, cells: Cells, { width, height }: Geometry): Cell[] {
  const [first, last] = [cells.cellAt(from), cells.cellAt(to)];
  const within: Cell[] = [];
  for (let y = Math.max(first.y, 0); y <= Math.min(last.y, height - 1); y++) {
    for (let x = Math.max(first.x, 0); x <= Math.min(last.x, width - 1); x++) {
      const centre = cells.centerOf({ x, y });
      if (centre.x >= from.x && centre.x < to.x && centre.y >= from.y && centre.y < to.y)
        within.push({ x, y });
    }
  }
  return within;
}
