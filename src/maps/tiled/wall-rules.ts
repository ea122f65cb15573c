import { isBlocking, type Meaning, meaningOf } from '../names.js';
import type { TiledOptions } from '../types.js';
import type { Claim } from './claims.js';
import type { Layer } from './layers.js';
import { type Selection, selectionOf } from './options.js';
import { WITHOUT_FLIPS } from './tileset.js';
import { blocksBy, hintsAtWall, type Property, truthOf } from './wall-properties.js';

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

export interface Verdict {
  /** `false` only where the map says so outright. */
  blocks: boolean | undefined;
  claims: readonly Claim[];
}

interface Sign {
  kind: Claim['kind'];
  name: string;
  meaning: Meaning;
}

const PLAIN_NAME = /^(wall|obstacle|collision)s?[\W_]?\d*$/i;

const WALL: Verdict = { blocks: true, claims: [] };
const OPEN: Verdict = { blocks: false, claims: [] };
const SILENT: Verdict = { blocks: undefined, claims: [] };

/** Judges each thing alone: by the options, then by its properties, and then by its names. */
export class WallRules {
  readonly claims: Claim[] = [];
  /** Whether no `walls` option has replaced the conventions. */
  readonly conventional: boolean;
  /** Whether what a template gives an object could make it a wall. */
  readonly heedsTemplates: boolean;
  /** The layers whose names have made something on them a wall. */
  readonly wallLayers = new Map<string, Meaning>();
  /** Whether a tile's collision shape has said that it does not block. */
  hasSensors = false;
  private readonly selection: Selection;
  private readonly wallTiles: Set<number>;
  private readonly wallKeys: Set<string>;
  private readonly added: Set<string>;
  private readonly ignored: Set<string>;
  private readonly claimOfKey = new Map<string, Claim>();
  private readonly meanings = new Map<string, Meaning>();
  private readonly layerSigns = new Map<Layer, Sign[]>();

  constructor({ walls, alsoWalls = [], ignore = [] }: TiledOptions) {
    const inLowerCase = (names: readonly string[]): Set<string> =>
      new Set(names.map((it) => it.toLowerCase()));
    this.conventional = walls === undefined;
    this.selection = selectionOf(walls);
    this.wallTiles = new Set(this.selection.tiles);
    this.wallKeys = inLowerCase([...this.selection.properties, ...alsoWalls]);
    this.heedsTemplates = this.conventional || this.wallTiles.size + this.wallKeys.size > 0;
    this.added = inLowerCase(alsoWalls);
    this.ignored = inLowerCase(ignore);
  }

  ignores(name: string): boolean {
    return this.ignored.has(name.toLowerCase());
  }

  adds(name: string): boolean {
    return name !== '' && this.added.has(name.toLowerCase());
  }

  meaningOf(name: string): Meaning {
    if (!this.meanings.has(name)) this.meanings.set(name, this.ignores(name) ? 'unknown' : meaningOf(name));
    return this.meanings.get(name)!;
  }

  judge(thing: Thing, properties: readonly Property[]): Verdict {
    if (this.isSelected(thing, properties)) return WALL;
    if (!this.conventional) return SILENT;
    const stated = statedBy(properties, thing.label);
    this.hasSensors ||= stated === false && thing.form === 'shape' && thing.layer === undefined;
    if (stated === false) return OPEN;

    const claims: Claim[] = [];
    for (const sign of this.signsOf(thing, properties)) {
      const { kind, name, meaning } = sign;
      if (meaning === 'open') return stated ? WALL : OPEN;
      if (meaning === 'collision' || (meaning === 'wall' && thing.form === 'shape')) {
        if (kind === 'layer') this.wallLayers.set(name, meaning);
        return WALL;
      }
      if (meaning !== 'wall' && meaning !== 'hint') continue;
      const claim = this.claimOf(sign);
      if (claim.strength === 'certain' || !(stated || thing.hasShapes)) claims.push(claim);
      else if (kind === 'layer') claim.overruled = true;
    }
    return { blocks: stated, claims };
  }

  /** Whether the options or a layer's own name make all on it a wall. */
  isWallLayer(layer: Layer): boolean {
    if (this.isSelected({ label: '', form: 'shape', layer, type: '' }, [])) return true;
    const first = this.signsOfLayer(layer).find(({ meaning }) => meaning !== 'hint');
    return this.conventional && first !== undefined && first.meaning !== 'open';
  }

  private isSelected({ layer, name = '', type, gid = 0 }: Thing, properties: readonly Property[]): boolean {
    const { selection, added, wallKeys } = this;
    if (this.wallTiles.has(gid & WITHOUT_FLIPS)) return true;
    if (layer?.names.some((each) => selection.layers.includes(each))) return true;
    if (properties.some(({ key, value }) => wallKeys.has(key) && truthOf(value) !== false)) return true;
    if (added.size === 0) return false;
    const names = [
      name,
      type,
      ...classesIn(properties),
      ...(layer ? [...layer.names, ...layer.classes] : []),
    ];
    return names.some((each) => this.adds(each));
  }

  /** All that may speak of a thing, the nearest first. */
  private signsOf({ form, layer, name = '', type }: Thing, properties: readonly Property[]): Sign[] {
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
    signs.push({ kind: 'object', name, meaning: label ? 'hint' : meaning });
    for (const property of properties) {
      const { name } = property;
      if (hintsAtWall(property, this.meaningOf(name)))
        signs.push({ kind: 'property', name, meaning: 'hint' });
    }
    return layer ? signs.concat(this.signsOfLayer(layer)) : signs;
  }

  /** The names and classes of a layer and its groups that speak of walls, the nearest first. */
  private signsOfLayer(layer: Layer): Sign[] {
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

  private claimOf({ kind, name, meaning }: Sign): Claim {
    const key = `${kind} ${meaning} ${name}`;
    if (!this.claimOfKey.has(key)) {
      const certain = kind === 'layer' && name.trim().toLowerCase() === 'walls';
      const strength = meaning === 'hint' ? 'hint' : certain ? 'certain' : 'likely';
      const claim: Claim = { id: this.claims.length, kind, name, strength, overruled: false, cuts: false };
      this.claims.push(claim);
      this.claimOfKey.set(key, claim);
    }
    return this.claimOfKey.get(key)!;
  }
}

/** The nearest owner that says whether the thing blocks decides. If it says both, the thing does. */
function statedBy(properties: readonly Property[], label: string): boolean | undefined {
  let stated: boolean | undefined;
  let nearest = -1;
  for (const property of properties) {
    const blocks = blocksBy(property, label);
    if (blocks === undefined || property.rank < nearest) continue;
    stated = blocks || (property.rank === nearest && stated);
    nearest = property.rank;
  }
  return stated;
}

/** Before tiles had classes, a property stood in for one. */
function classesIn(properties: readonly Property[]): string[] {
  return properties.flatMap(({ key, value }) =>
    typeof value === 'string' && (key === 'type' || key === 'class' || key === 'kind') ? value : [],
  );
}
