import { checkCost, refuse, show } from '../../grid/checks.js';
import { listNames, quote } from '../errors.js';
import { numeric } from '../fields.js';
import type { Properties, TiledOptions } from '../types.js';
import type { Budget } from './budget.js';
import { type Effect, NO_EFFECT } from './effect.js';
import type { Layer } from './layers.js';
import { selectionOf } from './options.js';
import type { Projection } from './projection.js';
import { WITHOUT_FLIPS } from './tileset.js';

const WALL_PROPERTIES = ['collides', 'solid', 'ge_collide'];
const WALL_LAYER = /^\s*(collisions?|walls)\s*$/i;
const SIDE_PROPERTY = /^ge_(collide|cost)_(.*)$/;
/** Grid Engine's names for the grid's eight directions, in their order. */
const SIDE_NAMES = ['up', 'right', 'down', 'left', 'up-right', 'down-right', 'down-left', 'up-left'];

/** A tile or an object, as the conventions see it. */
export interface Subject {
  /** What errors call it. */
  label: string;
  type: string;
  tiled: boolean;
  /** It is a wall whatever its properties say. */
  wall: boolean;
  /** Its own properties come last. */
  properties: readonly Properties[];
}

/** Turns layer names and properties into walls, costs and one-way sides, as the options direct. */
export class Conventions {
  /** Whether anything in the map has said where walls are or what moves cost. */
  applied = false;
  /** The name of every property met so far. */
  readonly propertyNames = new Set<string>();
  /** Collision shapes are walls by convention only. */
  readonly shapesAreWalls: boolean;
  private readonly wallLayers: readonly string[];
  private readonly wallTiles: Set<number>;
  private readonly wallProperties: readonly string[];
  private readonly readsCosts: boolean;
  private readonly ignored: Set<string>;
  private readonly sides: number;
  private readonly diamonds: boolean;
  private readonly budget: Budget;

  constructor(
    { walls, cost, ignore = [] }: TiledOptions,
    projection: Projection,
    sides: number,
    budget: Budget,
  ) {
    const { layers, properties, tiles } = selectionOf(walls);
    this.shapesAreWalls = walls === undefined;
    this.wallLayers = layers;
    this.wallTiles = new Set(tiles);
    this.wallProperties =
      walls === undefined ? WALL_PROPERTIES : properties.map((name) => name.toLowerCase());
    this.readsCosts = cost === undefined;
    this.ignored = new Set(ignore.map((name) => name.toLowerCase()));
    this.sides = sides;
    this.diamonds = projection.diamonds;
    this.budget = budget;
  }

  /** Whether everything on a layer is a wall. */
  isWallLayer(layer: Layer): boolean {
    if (layer.type === 'imagelayer') return false;
    const named = this.shapesAreWalls
      ? layer.names.some((name) => WALL_LAYER.test(name))
      : layer.names.some((name) => this.wallLayers.includes(name));
    const subject = {
      label: layer.fields.label,
      type: '',
      tiled: false,
      wall: named,
      properties: layer.properties,
    };
    return this.effectOf(subject).wall !== undefined;
  }

  isWallTile(gid: number): boolean {
    return this.wallTiles.has(gid & WITHOUT_FLIPS);
  }

  /** Whether a layer's own properties give its contents a cost or a closed side. */
  shapesTerrain({ fields, properties }: Layer): boolean {
    const effect = this.effectOf({ label: fields.label, type: '', tiled: false, wall: false, properties });
    return effect.cost > 0 || effect.closed !== 0 || effect.sideCosts !== undefined;
  }

  effectOf({ label, type, tiled, wall, properties }: Subject): Effect {
    const effect: Effect = { ...NO_EFFECT, tiled, wall: wall ? type : undefined };
    const sideCosts: number[] = [];
    const unmatched: { name: string; direction: number; blocks: boolean }[] = [];
    for (const [key, { name, value }] of this.merge(properties)) {
      const what = (): string => `The property ${quote(name)} of ${label}`;
      const [, kind, side] = SIDE_PROPERTY.exec(key) ?? [];
      if (this.wallProperties.includes(key)) {
        if (this.shapesAreWalls ? isTrue(value, name, what) : !isFalse(value)) effect.wall = type;
      } else if (this.readsCosts && (key === 'cost' || key === 'ge_cost')) {
        effect.cost = Math.max(effect.cost, costOf(value, name, what));
      } else if (kind === 'collide' || (kind === 'cost' && this.readsCosts)) {
        const amount = kind === 'cost' ? costOf(value, name, what) : isTrue(value, name, what) ? Infinity : 0;
        const direction = this.directionOf(side);
        if (amount === 0) continue;
        if (direction < 0 || !((this.sides >> direction) & 1))
          unmatched.push({ name, direction, blocks: amount === Infinity });
        else if (amount === Infinity) effect.closed |= 1 << direction;
        else sideCosts[direction] = amount;
      }
    }
    for (const { name, direction, blocks } of effect.wall === undefined ? unmatched : []) {
      // A closed side already stops the diagonal steps that pass it.
      const besides = direction < 4 ? 0 : (1 << (direction - 4)) | (1 << ((direction - 3) & 3));
      if (blocks && effect.closed & besides) continue;
      const names = SIDE_NAMES.filter((_, each) => (this.sides >> each) & 1);
      throw new RangeError(
        `The property ${quote(name)} of ${label} names no side of a cell: the sides are ${listNames(names)}. ${cure(name)}`,
      );
    }
    if (sideCosts.length > 0)
      effect.sideCosts = SIDE_NAMES.map((_, direction) => sideCosts[direction] ?? effect.cost);
    if (tiled || effect.cost > 0) effect.terrain = type;
    if (bearsOnMovement(effect)) this.applied = true;
    return effect;
  }

  /** The properties by their names in lower case. The last owner's value wins. */
  private merge(owners: readonly Properties[]): Map<string, { name: string; value: unknown }> {
    const merged = new Map<string, { name: string; value: unknown }>();
    for (const properties of owners) {
      for (const name in properties) {
        this.budget.spend(8 + (name.length >> 4));
        this.propertyNames.add(name);
        const key = name.toLowerCase();
        if (!this.ignored.has(key)) merged.set(key, { name, value: properties[name] });
      }
    }
    return merged;
  }

  /** A diamond's sides may be named as they are drawn: the one up and to the right faces the grid's north. */
  private directionOf(side: string): number {
    const direction = SIDE_NAMES.indexOf(side.replace('_', '-'));
    return this.diamonds && direction >= 4 ? direction - 4 : direction;
  }
}

export function bearsOnMovement({ wall, cost, closed, sideCosts }: Effect): boolean {
  return wall !== undefined || cost > 0 || closed !== 0 || sideCosts !== undefined;
}

function cure(name: string): string {
  return `To go without it, pass ignore: [${quote(name)}].`;
}

/** Old files hold every property as text. */
function isFalse(value: unknown): boolean {
  return !value || (typeof value === 'string' && /^\s*(false|no|0|)\s*$/i.test(value.slice(0, 20)));
}

function isTrue(value: unknown, name: string, what: () => string): boolean {
  if (isFalse(value)) return false;
  if (value === true || value === 1 || (typeof value === 'string' && /^\s*(true|yes|1)\s*$/i.test(value)))
    return true;
  throw new TypeError(`${what()} must be true or false, but it is ${show(value)}. ${cure(name)}`);
}

/** Gives 0 for a cost that is not set: an empty one, or 0 in Grid Engine's properties. */
function costOf(value: unknown, name: string, what: () => string): number {
  const cost = numeric(value);
  if (cost === '' || (cost === 0 && name.toLowerCase() !== 'cost')) return 0;
  if (typeof cost === 'number' && cost > 0) return checkCost(cost, what());
  return refuse(
    what(),
    cost,
    `a number above 0 (if it is no cost of moving, pass ignore: [${quote(name)}])`,
    'number',
  );
}
