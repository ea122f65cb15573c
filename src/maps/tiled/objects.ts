import { isRecord } from '../../grid/checks.js';
import { checkLimit } from '../errors.js';
import { type Fields } from '../fields.js';
import { apply, compose, type Matrix, rotation, translation, withoutTranslation } from '../pixels/matrix.js';
import { boxOf, type Shape } from '../pixels/shapes.js';
import type { Point, Properties } from '../types.js';
import { MOST_NESTING } from './document.js';

const OUTLINES = ['polygon', 'polyline', 'ellipse', 'capsule', 'point', 'text'] as const;

/** An object on a layer, in a template, or among a tile's collision shapes. */
export interface TiledObject extends Shape, Point {
  /** 0 in files from before Tiled 0.11. */
  id: number;
  name: string;
  type: string;
  rotation: number;
  /** With its flip bits, or 0 if the object is no tile. */
  gid: number;
  properties: Properties;
}

/** What an object with no template takes from one. */
const BLANK: Omit<TiledObject, 'id' | 'x' | 'y'> = {
  ...boxOf(0, 0),
  name: '',
  type: '',
  rotation: 0,
  gid: 0,
  properties: {},
};

/** Reads an object, taking whatever it leaves out from its template. */
export function readObject(fields: Fields, template = BLANK): TiledObject {
  const outline = OUTLINES.find((name) => fields.values[name]);
  return {
    id: fields.whole('id', 0, 0),
    name: fields.text('name', template.name),
    type: classOf(fields) || template.type,
    ...fields.point('', 0),
    width: fields.number('width', template.width),
    height: fields.number('height', template.height),
    rotation: fields.number('rotation', template.rotation),
    gid: fields.has('gid') ? fields.whole('gid', 0) | 0 : template.gid,
    outline: outline ?? template.outline,
    points: outline?.startsWith('poly')
      ? fields.list(outline, `a point of ${fields.label}`).map((point) => point.point())
      : template.points,
    properties: { ...template.properties, ...propertiesOf(fields) },
  };
}

/** Tiled 1.9 alone wrote `class`. */
export function classOf(fields: Fields): string {
  return fields.text('type', '') || fields.text('class', '');
}

/** Before Tiled 1.2, JSON properties were an object by name. */
export function propertiesOf(fields: Fields): Properties {
  const { properties } = fields.values;
  if (isRecord(properties)) return plainValue(properties, 0) as Properties;
  const list = fields.list('properties', `a property of ${fields.label}`);
  return Object.fromEntries(
    list.map((property) => [property.text('name'), plainValue(property.values.value, 0)]),
  );
}

/** A copy in which each item of a list is its value alone: Tiled wraps it, with its type. */
function plainValue(value: unknown, depth: number): unknown {
  checkLimit(depth, MOST_NESTING, 'levels of nesting');
  const inner = (each: unknown): unknown => plainValue(each, depth + 1);
  if (Array.isArray(value))
    return value.map((item) => inner(isRecord(item) && 'value' in item ? item.value : item));
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).map(([name, each]) => [name, inner(each)]))
    : value;
}

/** Takes upright pixels at the object's position to where they are drawn: it turns about that position. */
export function anchorOf(object: TiledObject, spaceToPixels: Matrix): Matrix {
  const { x, y } = apply(spaceToPixels, object.x, object.y);
  return compose(translation(x, y), rotation(object.rotation));
}

/** Takes an object's own space to where it is drawn. */
export function placementOf(object: TiledObject, spaceToPixels: Matrix): Matrix {
  return compose(anchorOf(object, spaceToPixels), withoutTranslation(spaceToPixels));
}
