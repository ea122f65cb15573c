import { isRecord } from '../fields.js';
import { isBlocking, type Meaning, meaningOf } from '../names.js';
import type { Claim } from './claims.js';
import type { Layer } from './layers.js';
import { classesIn, hintsAtWall, type Property } from './wall-properties.js';

/** A tile, an object or a collision shape, as the rules see it. */
export interface Thing {
  /** What errors call it. */
  label: string;
  /** A picture may be larger than what it shows. A shape was drawn to mark an area. */
  form: 'picture' | 'shape' | 'point';
  /** A collision shape has none. */
  layer?: Layer;
  name?: string;
  type: string;
  gid?: number;
  hasShapes?: boolean;
}

/** A name that may tell whether a thing blocks. */
export interface Sign {
  kind: Claim['kind'];
  name: string;
  meaning: Meaning;
  /** It is a property with no value. */
  blank?: boolean;
}

const PLAIN_NAME = /^(wall|obstacle|collision)s?[\W_]?\d*$/i;
const GROUND = /^(ground|platform)[\W_]?\d*$/i;

/** Finds the names that speak of a thing, and what each means. */
export class Signs {
  private readonly ignored: ReadonlySet<string>;
  private readonly meanings = new Map<string, Meaning>();
  private readonly layerSigns = new Map<Layer, Sign[]>();
  private readonly mixedLayers = new Map<Layer, boolean>();

  /** `ignored` is in lower case. */
  constructor(ignored: ReadonlySet<string>) {
    this.ignored = ignored;
  }

  ignores(name: string): boolean {
    return this.ignored.size > 0 && this.ignored.has(name.toLowerCase());
  }

  meaningOf(name: string): Meaning {
    if (name === '' || this.ignores(name)) return 'unknown';
    // Thousands of objects may differ only in a number, which means nothing.
    const key = name.replace(/\d+/g, '0');
    if (!this.meanings.has(key)) this.meanings.set(key, meaningOf(key));
    return this.meanings.get(key)!;
  }

  isMover(name: string, type: string): boolean {
    return this.meaningOf(type) === 'mover' || this.meaningOf(name) === 'mover';
  }

  /** All that may speak of a thing, the nearest first. */
  of(thing: Thing, properties: readonly Property[]): Sign[] {
    const { form, layer, name = '', type } = thing;
    const signs: Sign[] = [];
    for (const each of [type, ...classesIn(properties)]) {
      const meaning = this.meaningOf(each);
      // A class may be solid by a default, which Tiled keeps in the project and not in the map. A point has no size.
      const doubtful = form === 'point' ? isBlocking(meaning) : meaning === 'scenery';
      if (doubtful || form !== 'point')
        signs.push({ kind: 'class', name: each, meaning: doubtful ? 'hint' : meaning });
    }
    if (form === 'point') return signs;
    // Where a class says what an object is, its name may be any label, such as "Road blocked" on an event.
    const meaning = this.meaningOf(name);
    const label = type !== '' && isBlocking(meaning) && !PLAIN_NAME.test(name);
    if (meaning !== 'scenery') signs.push({ kind: 'object', name, meaning: label ? 'hint' : meaning });
    for (const property of properties) {
      const { name, value } = property;
      if (hintsAtWall(property, this.meaningOf(name)))
        signs.push({ kind: 'property', name, meaning: 'hint', blank: value === '' });
    }
    return layer && !this.isMover(name, type)
      ? signs.concat(this.inherited(thing, layer, properties))
      : signs;
  }

  /** What its layer says of a thing. */
  private inherited({ form, name, type }: Thing, layer: Layer, properties: readonly Property[]): Sign[] {
    const signs = this.ofLayer(layer);
    const title = name || type;
    if (signs.length > 0) {
      if (title === '' || isBlocking(this.meaningOf(title)) || !this.isMixed(layer, signs[0])) return signs;
      return this.ignores(title) ? [] : [{ kind: name ? 'object' : 'class', name: title, meaning: 'hint' }];
    }
    const scenery = this.meaningOf(layer.name) === 'scenery' && !layer.parallax;
    if (form === 'picture') return scenery ? [{ kind: 'layer', name: layer.name, meaning: 'scenery' }] : [];
    // A shape with nothing else to it is there for the physics: in a side-on level, even "Ground" is solid.
    const bare = title === '' && properties.length === 0 && !this.ignores(layer.name);
    return bare && (scenery || GROUND.test(layer.name))
      ? [{ kind: 'layer', name: layer.name, meaning: 'hint' }]
      : [];
  }

  /** A layer of "Obstacles" on which some objects are called "wall" may hold all of a level's other objects too. */
  private isMixed(layer: Layer, { name, meaning }: Sign): boolean {
    if (meaning !== 'wall' || isCertain(name)) return false;
    if (!this.mixedLayers.has(layer)) {
      const labels = layer.fields
        .array('objects')
        .filter(isRecord)
        .flatMap((it) => [it.name, it.type, it.class]);
      this.mixedLayers.set(
        layer,
        labels.some((it) => typeof it === 'string' && PLAIN_NAME.test(it)),
      );
    }
    return this.mixedLayers.get(layer)!;
  }

  /** The names and classes of a layer and its groups that speak of walls, the nearest first. */
  ofLayer(layer: Layer): Sign[] {
    const known = this.layerSigns.get(layer);
    if (known !== undefined) return known;
    const signs: Sign[] = [];
    let decoration = layer.parallax;
    for (let depth = layer.names.length - 1; depth >= 0; depth--) {
      for (const name of [layer.classes[depth], layer.names[depth]]) {
        const meaning = this.meaningOf(name);
        // "Shadows" in a group of walls are no walls, but all in a group of collisions collides.
        decoration ||= meaning === 'decoration';
        const speaks =
          meaning === 'wall' || meaning === 'hint' ? !decoration : ['open', 'collision'].includes(meaning);
        if (speaks) signs.push({ kind: 'layer', name, meaning });
      }
    }
    this.layerSigns.set(layer, signs);
    return signs;
  }
}

/** A layer called just "Walls" is all wall, whatever else the map shows. */
export function isCertain(layerName: string): boolean {
  return layerName.trim().toLowerCase() === 'walls';
}
