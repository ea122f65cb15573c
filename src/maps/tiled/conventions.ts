import { checkCost, refuse } from '../../grid/checks.js';
import { listNames, quote } from '../errors.js';
import { isRecord, numeric } from '../fields.js';
import type { Properties, TiledOptions } from '../types.js';
import type { Budget } from '../pixels/budget.js';
import type { Canvas } from './canvas.js';
import {
  BARE,
  bearsOnMovement,
  DECORATED,
  type Effect,
  FLOORED,
  mayBlock,
  NO_EFFECT,
  PAINTED,
} from './effect.js';
import type { Layer } from './layers.js';
import type { Projection } from '../pixels/projection.js';
import type { Thing } from './signs.js';
import { cure, isTrue, type Property, truthOf } from './wall-properties.js';
import type { WallRules } from './wall-rules.js';

const SIDE_PROPERTY = /^ge_(collide|cost)_(.*)$/;
/** Grid Engine's names for the grid's eight directions, in their order. */
const SIDE_NAMES = ['up', 'right', 'down', 'left', 'up-right', 'down-right', 'down-left', 'up-left'];

/** A tile, an object or a collision shape, with what it inherits. */
export interface Subject extends Thing {
  /** Its own properties come last. */
  properties: readonly Properties[];
  /** For a tile of a tile layer. */
  footing?: number;
  /** For a point or a tile object, whose own `cost` is a price: only the first so many owners give terrain. */
  terrainOwners?: number | undefined;
  /** For a collision shape: it is a wall unless it says otherwise. */
  solid?: boolean;
}

/** An effect, and whether the map says outright that its subject blocks or does not. */
export interface Judged {
  effect: Effect;
  blocks: boolean | undefined;
}

/** Turns names and properties into walls, costs and one-way sides, as the options direct. */
export class Conventions {
  /** The name of every property met so far. */
  readonly propertyNames = new Set<string>();
  /** Those of them that have been true. */
  readonly flags = new Set<string>();
  private readonly rules: WallRules;
  private readonly readsCosts: boolean;
  private readonly sides: number;
  private readonly diamonds: boolean;
  private readonly budget: Budget;

  constructor({ cost }: TiledOptions, rules: WallRules, projection: Projection, canvas: Canvas) {
    this.rules = rules;
    this.readsCosts = cost === undefined;
    this.sides = canvas.geometry.sides;
    this.diamonds = projection.diamonds;
    this.budget = canvas.budget;
  }

  /** Whether a layer makes all that is on it a wall or terrain. */
  bearsOnContents(layer: Layer): boolean {
    const { effect } = this.judge({
      label: layer.fields.label,
      form: 'point',
      type: '',
      properties: layer.properties,
    });
    return layer.type !== 'imagelayer' && (bearsOnMovement(effect) || this.rules.isWallLayer(layer));
  }

  /** How much a layer's tiles say that their cells can be stood on. The nearest name that means anything decides. */
  footingOf({ names, parallax }: Layer): number {
    if (parallax) return BARE;
    const meaning = names
      .map((name) => this.rules.signs.meaningOf(name))
      .findLast((each) => each !== 'unknown');
    return meaning === 'floor' ? FLOORED : meaning === undefined || meaning === 'open' ? PAINTED : DECORATED;
  }

  judge(subject: Subject): Judged {
    const { type, footing = BARE, properties: owners, terrainOwners } = subject;
    const properties = this.merge(owners);
    const { blocks = subject.solid, claims } = this.rules.judge(subject, properties);
    const effect: Effect = {
      ...NO_EFFECT,
      footing,
      wall: blocks ? type : undefined,
      claims,
      claimant: claims.length > 0 ? type : '',
    };
    const priced = terrainOwners === undefined ? properties : this.merge(owners.slice(0, terrainOwners));
    this.addTerrain(
      effect,
      properties.filter(({ key }) => key !== 'cost').concat(priced.filter(({ key }) => key === 'cost')),
      subject.label,
    );
    if (footing !== BARE || effect.cost > 0) effect.terrain = type;
    return { effect, blocks };
  }

  private addTerrain(effect: Effect, properties: readonly Property[], label: string): void {
    const sideCosts: number[] = [];
    const unmatched: { name: string; direction: number; blocks: boolean }[] = [];
    for (const { name, key, value, member } of properties) {
      if (member) continue;
      const [, kind, side] = SIDE_PROPERTY.exec(key) ?? [];
      if (this.readsCosts && (key === 'cost' || key === 'ge_cost')) {
        effect.cost = Math.max(effect.cost, costOf(value, name, label));
      } else if (kind === 'collide' || (kind === 'cost' && this.readsCosts)) {
        const amount =
          kind === 'cost' ? costOf(value, name, label) : isTrue(value, name, label) ? Infinity : 0;
        const direction = this.directionOf(side);
        if (amount === 0) continue;
        if (direction < 0 || !((this.sides >> direction) & 1))
          unmatched.push({ name, direction, blocks: amount === Infinity });
        else if (amount === Infinity) effect.closed |= 1 << direction;
        else sideCosts[direction] = amount;
      }
    }
    for (const { name, direction, blocks } of mayBlock(effect) ? [] : unmatched) {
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
  }

  /** The properties of all owners, with the members of those whose type is a class. The last owner's value wins. */
  private merge(owners: readonly Properties[]): Property[] {
    const merged = new Map<string, Property>();
    const add = (properties: Properties, rank: number, path: string): void => {
      for (const name in properties) {
        this.budget.spend(8 + ((path.length + name.length) >> 4));
        this.propertyNames.add(name);
        if (this.rules.signs.ignores(name)) continue;
        const [key, value] = [name.toLowerCase(), properties[name]];
        merged.set(path + key, { name, key, value, rank, member: path !== '' });
        if (truthOf(value)) this.flags.add(name);
        if (isRecord(value)) add(value, rank, `${path}${key}\n`);
      }
    };
    owners.forEach((properties, rank) => add(properties, rank, ''));
    return [...merged.values()];
  }

  /** A diamond's sides may be named as they are drawn: the one up and to the right faces the grid's north. */
  private directionOf(side: string): number {
    const direction = SIDE_NAMES.indexOf(side.replace('_', '-'));
    return this.diamonds && direction >= 4 ? direction - 4 : direction;
  }
}

/** Gives 0 for a cost that is not set: an empty one, or 0 in Grid Engine's properties. */
function costOf(value: unknown, name: string, label: string): number {
  const what = `The property ${quote(name)} of ${label}`;
  const cost = numeric(value);
  if (cost === '' || (cost === 0 && name.toLowerCase() !== 'cost')) return 0;
  if (typeof cost === 'number' && cost > 0) return checkCost(cost, what);
  return refuse(
    what,
    cost,
    `a number above 0 (if it is no cost of moving, pass ignore: [${quote(name)}])`,
    'number',
  );
}
