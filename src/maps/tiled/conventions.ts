import { checkCost, isRecord, refuse } from '../../grid/checks.js';
import { listNames, quote } from '../errors.js';
import { numeric } from '../fields.js';
import type { Properties } from '../types.js';
import type { Canvas } from './canvas.js';
import { BARE, DECORATED, type Effect, FLOORED, mayBlock, NO_EFFECT, PAINTED } from './effect.js';
import type { Layer } from './layers.js';
import { cure, isTrue, type Property } from './wall-properties.js';
import type { Thing, WallRules } from './wall-rules.js';

/** `cost`, `ge_cost`, and Grid Engine's costs and collisions for one side. */
const TERRAIN = /^(?:ge_|(?=cost$))(cost|collide(?=_))(?:_(.*))?$/;
/** Grid Engine's names for the grid's eight directions, in their order. */
const SIDE_NAMES = ['up', 'right', 'down', 'left', 'up-right', 'down-right', 'down-left', 'up-left'];

/** A tile, an object or a collision shape, with what it inherits. */
export interface Subject extends Thing {
  layer?: Layer;
  /** Its own properties come last. */
  properties: readonly Properties[];
  /** For a tile of a tile layer. */
  footing?: number;
  /** For a point or a tile object, whose own `cost` is a price: only the first so many owners give terrain. */
  terrainOwners?: number | undefined;
  /** For a collision shape: it is a wall unless it says otherwise. */
  solid?: boolean | undefined;
}

/** What was made of a subject. */
export interface Finding {
  subject: Subject;
  properties: readonly Property[];
  effect: Effect;
  /** Whether the map says outright that it blocks or does not. */
  blocks: boolean | undefined;
  /** Whether any of its collision shapes blocks. */
  hasSolidShape?: boolean;
  /** How many tiles or objects it stands for. */
  count: number;
}

/** Turns names and properties into walls, costs and one-way sides, as the options direct. */
export interface Conventions {
  readonly findings: readonly Finding[];
  /** How much a layer's tiles say that their cells can be stood on. The nearest name that means anything decides. */
  footingOf(layer: Layer): number;
  judge(subject: Subject, count: number): Finding;
}

export function conventionsOf(rules: WallRules, canvas: Canvas): Conventions {
  const { geometry, keepsPieces, spend, projection } = canvas;
  const sides = SIDE_NAMES.filter((_, direction) => (geometry.sides >> direction) & 1);
  const findings: Finding[] = [];
  return { findings, footingOf, judge };

  function footingOf({ names, parallax }: Layer): number {
    if (parallax) return BARE;
    const meaning = names.map(rules.meaningOf).findLast((each) => each !== 'unknown');
    return meaning === 'floor' ? FLOORED : meaning === undefined || meaning === 'open' ? PAINTED : DECORATED;
  }

  function judge(subject: Subject, count: number): Finding {
    const { type, layer, footing = BARE, properties: owners, terrainOwners = owners.length } = subject;
    const properties = merge(owners, terrainOwners);
    const verdict = rules.judge(subject, properties) ?? subject.solid;
    const blocks = verdict === 'by layer' ? undefined : verdict && true;
    const isAdded = verdict === 'by option';
    const effect: Effect = { ...NO_EFFECT, footing, wall: blocks ? type : undefined, isAdded };
    if (verdict === 'by layer') Object.assign(effect, { claims: [layer], claimant: type });
    addTerrain(effect, properties, subject.label);
    if (footing !== BARE || effect.cost > 0) effect.terrain = type;
    const finding = { subject, properties, effect, blocks, count };
    findings.push(finding);
    return finding;
  }

  function addTerrain(effect: Effect, properties: readonly Property[], label: string): void {
    const sideCosts: number[] = [];
    const unmatched: { name: string; direction: number; amount: number }[] = [];
    for (const property of properties) {
      const { name, key, member } = property;
      const [, kind, side] = TERRAIN.exec(key) ?? [];
      // A `cost` function takes the place of every cost on the map.
      if (member || kind === undefined || (kind === 'cost' && keepsPieces)) continue;
      property.isUsed = true;
      const amount = kind === 'cost' ? costOf(property, label) : isTrue(property, label) ? Infinity : 0;
      const direction = directionOf(side ?? '');
      if (side === undefined) effect.cost = Math.max(effect.cost, amount);
      else if (amount === 0) continue;
      else if (!sides.includes(SIDE_NAMES[direction])) unmatched.push({ name, direction, amount });
      else if (amount === Infinity) effect.closed |= 1 << direction;
      else sideCosts[direction] = amount;
    }
    for (const { name, direction, amount } of mayBlock(effect) ? [] : unmatched) {
      // A closed side already stops the diagonal steps that pass it.
      const besides = direction < 4 ? 0 : (1 << (direction - 4)) | (1 << ((direction - 3) & 3));
      if (amount === Infinity && effect.closed & besides) continue;
      throw new RangeError(
        `The property ${quote(name)} of ${label} names no side of a cell: the sides are ${listNames(sides)}. ${cure(name)}`,
      );
    }
    if (sideCosts.length > 0)
      effect.sideCosts = SIDE_NAMES.map((_, direction) => sideCosts[direction] ?? effect.cost);
  }

  /** The properties of all owners, with the members of those whose type is a class. The last owner's value wins. */
  function merge(owners: readonly Properties[], terrainOwners: number): Property[] {
    const merged = new Map<string, Property>();
    const add = (properties: Properties, rank: number, path: string): void => {
      for (const name in properties) {
        spend(8 + ((path.length + name.length) >> 4));
        const key = name.toLowerCase();
        const value = properties[name];
        if (rules.ignores(name) || (key === 'cost' && rank >= terrainOwners)) continue;
        merged.set(path + key, { name, key, value, rank, member: path !== '' });
        if (isRecord(value)) add(value, rank, `${path}${key}\n`);
      }
    };
    owners.forEach((properties, rank) => add(properties, rank, ''));
    return [...merged.values()];
  }

  /** A diamond's sides may be named as they are drawn: the one up and to the right faces the grid's north. */
  function directionOf(side: string): number {
    const direction = SIDE_NAMES.indexOf(side.replace('_', '-'));
    return projection.diamonds && direction >= 4 ? direction - 4 : direction;
  }
}

/** Gives 0 for a cost that is not set: an empty one, or 0 in Grid Engine's properties. */
function costOf({ name, key, value }: Property, label: string): number {
  const what = `The property ${quote(name)} of ${label}`;
  const cost = numeric(value);
  if (cost === '' || (cost === 0 && key !== 'cost')) return 0;
  if (typeof cost === 'number' && cost > 0) return checkCost(cost, what);
  return refuse(
    what,
    cost,
    `a number above 0 (if it is no cost of moving, pass ignore: [${quote(name)}])`,
    'number',
  );
}
