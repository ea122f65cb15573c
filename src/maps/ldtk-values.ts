import { checkCount } from '../grid/checks.js';
import { type Pricing, pricingFrom } from '../grid/costs.js';
import type { Costs } from '../grid/types.js';
import { listNames, quote } from './errors.js';
import { type Fields, isRecord } from './fields.js';
import { isBlocking, meaningOf } from './names.js';

/** An IntGrid value as the project defines it. A name is `''` where it has none. */
interface Value {
  number: number;
  name: string;
  group: string;
}

/** "Ground" and "grass" are as often what a side-on level is built of, so alone, only these raise a doubt. */
const UNDERFOOT = /floor|path|road|street|bridge/i;
const MOST_DOUBTS = 30;

/**
 * Prices the values of an IntGrid layer: by `costs`, then by the names of values and groups, and else as walls.
 * It asks about those among `cells` that this leaves in doubt.
 */
export function valuePricing(
  project: Fields,
  layer: Fields,
  cells: ArrayLike<unknown>,
  costs?: Costs,
): Pricing {
  const defined = valuesOf(project, layer);
  const given = givenCosts(costs, defined, layer.label);
  const byName = costsByName(defined, layer.text('__identifier'));
  const byNumber = new Map(defined.map((value) => [value.number, value]));
  const valueOf = (tile: unknown): Value => {
    const number = checkCount(tile, `A value of ${layer.label}`, 0);
    return byNumber.get(number) ?? { number, name: '', group: '' };
  };
  // A function prices every value, and is asked about each only once.
  const used = typeof costs === 'function' ? [] : distinct(cells).map(valueOf);
  const usual = (value: Value): number | undefined => (value.number === 0 ? 1 : byName(value));
  let doubts = used.filter((value) => (given(value.number) ?? usual(value)) === undefined);
  let problem = 'The names in the project do not settle it.';
  if (costs === undefined && used.length > 1 && used.every((value) => usual(value) === Infinity)) {
    doubts = [used.find(({ name, group }) => ![name, group].map(meaningOf).some(isBlocking)) ?? used[0]];
    problem = 'No cell is 0, so as it stands every cell is one.';
  }
  const pricing = (tile: unknown): number => given(valueOf(tile).number) ?? usual(valueOf(tile)) ?? Infinity;
  if (typeof costs === 'function') return pricing;
  if (doubts.length === 0) {
    // The same as data, for a save.
    const numbers = [
      0,
      ...byNumber.keys(),
      ...Object.keys(costs ?? {})
        .filter((key) => /^\d+$/.test(key))
        .map(Number),
    ];
    const named = new Map(numbers.map((number) => [String(number), pricing(number)]));
    return Object.assign(pricing, {
      list: { named, others: usual({ number: -1, name: '', group: '' }) ?? Infinity },
    });
  }
  const keys = doubts.slice(0, MOST_DOUBTS).map(({ name, number }) => (name === '' ? number : quote(name)));
  throw new RangeError(
    `Is ${keys.join(' or ')} a wall on ${layer.label}? ${problem} ` +
      `Pass costs: { ${keys.map((key) => `${key}: 1`).join(', ')} }, or Infinity for a wall.`,
  );
}

/** Each value that a layer's cells hold, once. */
export function distinct(cells: ArrayLike<unknown>): unknown[] {
  const values = new Set<unknown>();
  for (let at = 0; at < cells.length; at++)
    if (at === 0 || cells[at] !== cells[at - 1]) values.add(cells[at]);
  return [...values];
}

/** The costs give `undefined` where the names leave a value in doubt. */
function costsByName(defined: readonly Value[], layerName: string): (value: Value) => number | undefined {
  const hasWallGroup = defined.some(({ group }) => isBlocking(meaningOf(group)));
  const hasWallValue = defined.some(({ name }) => isBlocking(meaningOf(name)));
  return ({ name, group }) => {
    const meanings = [name, group].map(meaningOf);
    const first = meanings.find((meaning) => meaning === 'open' || isBlocking(meaning));
    if (first !== undefined) return first === 'open' ? 1 : Infinity;
    // A project that has gathered its walls has left out what is none.
    if (hasWallGroup) return meanings.includes('hint') || meanings.includes('scenery') ? undefined : 1;
    const title = name || group || layerName;
    const underfoot = UNDERFOOT.test(title) || (hasWallValue && meanings.includes('floor'));
    return underfoot || meaningOf(title) === 'decoration' ? undefined : Infinity;
  };
}

function valuesOf(project: Fields, layer: Fields): Value[] {
  const definition = project
    .child('defs')
    .list('layers', 'a layer definition')
    .find(({ values }) =>
      layer.has('layerDefUid')
        ? values.uid === layer.values.layerDefUid
        : values.identifier === layer.values.__identifier,
    );
  if (definition === undefined) return [];
  const groups = new Map(
    definition
      .list('intGridValuesGroups', 'a group of values')
      .map((group) => [group.values.uid, group.text('identifier', '')]),
  );
  return definition.list('intGridValues', 'an IntGrid value').map((entry, index) => ({
    number: entry.whole('value', 0, index + 1),
    name: entry.text('identifier', ''),
    group: groups.get(entry.values.groupUid) ?? '',
  }));
}

/** A value's own cost wins over that of its group. */
function givenCosts(
  costs: Costs | undefined,
  values: readonly Value[],
  layer: string,
): (value: number) => number | undefined {
  const given = pricingFrom(costs, () => undefined);
  if (!isRecord(costs)) return given;
  const names = values.flatMap(({ name, group }) => [name, group]).filter((name) => name !== '');
  const unknown = Object.keys(costs).find((key) => !/^\d+$/.test(key) && !names.includes(key));
  if (unknown !== undefined) {
    throw new RangeError(
      `costs names ${quote(unknown)}, but ${layer} has no such value or group. Use a number or one of its ` +
        `identifiers: ${listNames(names)}.`,
    );
  }
  const named = new Map(
    values.map(({ number, name, group }) => [number, given(name) ?? given(number) ?? given(group)]),
  );
  return (number) => named.get(number) ?? given(number);
}
