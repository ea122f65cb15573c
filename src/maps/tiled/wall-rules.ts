// 1. What is stated counts: a property, a tile's shapes, or a name that says collision.
// 2. So does a name that says wall. A layer of tiles with such a name gives way to what traces most of it.
// 3. Where some things on such a layer are marked as walls, its name says nothing about the others.
// 4. With none of these, or where it is unclear, the reader asks: see questions.ts.
import { getOrAdd } from '../../grid/get-or-add.js';
import { blocksByName, type Meaning, meaningOf } from '../names.js';
import type { TiledOptions } from '../types.js';
import type { Layer } from './layers.js';
import { type Selection, selectionOf } from './options.js';
import { WITHOUT_FLIPS } from './tileset.js';
import { isClass, type Property, statedBy, truthOf } from './wall-properties.js';

/** What the rules ask of a layer. */
type Named = Pick<Layer, 'titles'> & Partial<Pick<Layer, 'names' | 'parallax'>>;

/** A tile, an object or a collision shape, as the rules see it. */
export interface Thing {
  /** What errors call it. */
  label: string;
  /** A collision shape has none. */
  layer?: Named;
  name?: string;
  type: string;
  gid?: number;
  hasShapes?: boolean;
  /** It has no size, so no name makes it a wall. */
  isPoint?: boolean;
}

/** Whether a thing blocks, if the map says so; or that only an option does, or only rule 2 by the name of its layer. */
export type Verdict = boolean | 'by option' | 'by layer' | undefined;

/** Judges each thing alone: by the options, then by its properties, its own names, and those of its layer. */
export class WallRules {
  /** Whether no `walls` option has replaced the rules. */
  readonly conventional: boolean;
  /** The layers on which something is a wall whatever the layer is called. */
  readonly markedLayers = new Set<Named>();
  /** Whether a name has made anything a wall. */
  usesNames = false;
  readonly selection: Selection;
  private readonly meanings = new Map<string, Meaning>();

  constructor(options: TiledOptions) {
    this.selection = selectionOf(options);
    this.conventional = options.walls === undefined;
  }

  adds(name: string): boolean {
    return name !== '' && this.selection.added.includes(name.toLowerCase());
  }

  ignores(name: string): boolean {
    return this.selection.ignored.includes(name.toLowerCase());
  }

  readonly meaningOf = (name: string): Meaning => {
    // Thousands of objects may differ only in a number, which means nothing.
    const key = this.ignores(name) ? '' : name.replace(/\d+/g, '0');
    return getOrAdd(this.meanings, key, meaningOf);
  };

  judge(thing: Thing, properties: readonly Property[]): Verdict {
    const { layer, name = '', type, hasShapes } = thing;
    const classes = properties.filter(isClass);
    const names = [type, ...classes.map(({ value }) => value), name];
    if (this.isSelected(thing, names, properties)) return 'by option';
    if (!this.conventional) return undefined;
    const stated = statedBy(properties, thing.label);
    if (thing.isPoint) return stated;

    const meanings = names.map(this.meaningOf);
    for (const property of classes) property.isUsed ||= blocksByName(this.meaningOf(property.value));
    const own = stated ?? blocksByName(...meanings);
    if (layer && own) this.markedLayers.add(layer);
    const verdict = own ?? (layer && !meanings.includes('mover') ? this.judgeLayer(layer) : undefined);
    this.usesNames ||= !stated && Boolean(verdict);
    return verdict === 'by layer' && hasShapes ? undefined : verdict;
  }

  /** The nearest name decides. "Shadows" in a group of walls are no walls, but all in a group of collisions collides. */
  private judgeLayer({ titles, parallax }: Named): Verdict {
    const meanings = titles.map(this.meaningOf);
    const stated = blocksByName(...meanings.filter((meaning) => meaning !== 'wall'));
    const shown = meanings.find((meaning) => meaning === 'wall' || meaning === 'decoration');
    return stated ?? (shown === 'wall' && !parallax ? 'by layer' : undefined);
  }

  private isSelected({ layer, gid = 0 }: Thing, names: string[], properties: readonly Property[]): boolean {
    const { layers, keys, tiles } = this.selection;
    const selects = ({ key, value }: Property): boolean =>
      truthOf(value) === false ? value === '' && this.adds(key) : keys.includes(key) || this.adds(key);
    for (const property of properties) property.isUsed = selects(property);
    return (
      tiles.includes(gid & WITHOUT_FLIPS) ||
      properties.some(({ isUsed }) => isUsed) ||
      layers.some((name) => layer?.names?.includes(name)) ||
      [...names, ...(layer?.titles ?? [])].some((name) => this.adds(name))
    );
  }
}
