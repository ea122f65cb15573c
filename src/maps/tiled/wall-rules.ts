import type { Meaning } from '../names.js';
import type { TiledOptions } from '../types.js';
import type { Claim } from './claims.js';
import type { Layer } from './layers.js';
import { type Selection, selectionOf } from './options.js';
import { isCertain, type Sign, Signs, type Thing } from './signs.js';
import { WITHOUT_FLIPS } from './tileset.js';
import { classesIn, type Property, statedBy, truthOf } from './wall-properties.js';

export interface Verdict {
  /** `false` only where the map says so outright. */
  blocks: boolean | undefined;
  claims: readonly Claim[];
}

const STRENGTHS: Partial<Record<Meaning, Claim['strength']>> = {
  wall: 'likely',
  hint: 'hint',
  scenery: 'faint',
};

const WALL: Verdict = { blocks: true, claims: [] };
const OPEN: Verdict = { blocks: false, claims: [] };
const SILENT: Verdict = { blocks: undefined, claims: [] };

/** Judges each thing alone: by the options, then by its properties, and then by its names. */
export class WallRules {
  readonly claims: Claim[] = [];
  readonly signs: Signs;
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
  /** The properties that have a value on something. Where they have none, they are only unset. */
  private readonly valuedKeys = new Set<string>();
  private readonly added: Set<string>;
  private readonly claimOfKey = new Map<string, Claim>();

  constructor({ walls, alsoWalls = [], ignore = [] }: TiledOptions) {
    const inLowerCase = (names: readonly string[]): Set<string> =>
      new Set(names.map((it) => it.toLowerCase()));
    this.conventional = walls === undefined;
    this.selection = selectionOf(walls);
    this.wallTiles = new Set(this.selection.tiles);
    this.wallKeys = inLowerCase(this.selection.properties);
    this.heedsTemplates =
      this.conventional || this.wallTiles.size + this.wallKeys.size + alsoWalls.length > 0;
    this.added = inLowerCase(alsoWalls);
    this.signs = new Signs(inLowerCase(ignore));
  }

  adds(name: string): boolean {
    return name !== '' && this.added.has(name.toLowerCase());
  }

  /** Whether a claim rests on a property with no value, which turns out to be one that is merely unset. */
  isUnset({ name, blank }: Claim): boolean {
    return blank && this.valuedKeys.has(name.toLowerCase());
  }

  judge(thing: Thing, properties: readonly Property[]): Verdict {
    if (this.isSelected(thing, properties)) return WALL;
    if (!this.conventional) return SILENT;
    for (const { key, value } of properties) if (value !== '') this.valuedKeys.add(key);
    const stated = statedBy(properties, thing.label);
    this.hasSensors ||= stated === false && thing.form === 'shape' && thing.layer === undefined;
    if (stated === false) return OPEN;

    const claims: Claim[] = [];
    for (const sign of this.signs.of(thing, properties)) {
      const { kind, name, meaning } = sign;
      if (meaning === 'open') return stated ? WALL : OPEN;
      if (meaning === 'collision' || (meaning === 'wall' && thing.form === 'shape')) {
        if (kind === 'layer') this.wallLayers.set(name, meaning);
        return WALL;
      }
      if (!(meaning in STRENGTHS)) continue;
      const claim = this.claimOf(sign);
      if (claim.strength === 'certain' || !(stated || thing.hasShapes)) claims.push(claim);
      else if (kind === 'layer') claim.overruled = true;
    }
    return { blocks: stated, claims };
  }

  /** Whether the options or a layer's own name make all on it a wall. */
  isWallLayer(layer: Layer): boolean {
    if (this.isSelected({ label: '', form: 'shape', layer, type: '' }, [])) return true;
    const first = this.signs.ofLayer(layer).find(({ meaning }) => meaning !== 'hint');
    return this.conventional && first !== undefined && first.meaning !== 'open';
  }

  private isSelected({ layer, name = '', type, gid = 0 }: Thing, properties: readonly Property[]): boolean {
    const { selection, added, wallKeys } = this;
    if (this.wallTiles.has(gid & WITHOUT_FLIPS)) return true;
    if (layer?.names.some((each) => selection.layers.includes(each))) return true;
    if (properties.some(({ key, value }) => wallKeys.has(key) && truthOf(value) !== false)) return true;
    if (added.size === 0) return false;
    if (properties.some(({ key, value }) => added.has(key) && (value === '' || truthOf(value) !== false)))
      return true;
    const names = [
      name,
      type,
      ...classesIn(properties),
      ...(layer ? [...layer.names, ...layer.classes] : []),
    ];
    return names.some((each) => this.adds(each));
  }

  private claimOf({ kind, name, meaning, blank = false }: Sign): Claim {
    const key = `${kind} ${meaning} ${blank} ${name}`;
    if (!this.claimOfKey.has(key)) {
      const strength = kind === 'layer' && isCertain(name) ? 'certain' : STRENGTHS[meaning]!;
      const claim: Claim = {
        id: this.claims.length,
        kind,
        name,
        strength,
        blank,
        overruled: false,
        cuts: false,
      };
      this.claims.push(claim);
      this.claimOfKey.set(key, claim);
    }
    return this.claimOfKey.get(key)!;
  }
}
