import { checkCount, isRecord } from '../grid/checks.js';
import { type Pricing, pricingFrom } from '../grid/costs.js';
import type { Costs, Tile } from '../grid/types.js';
import { listNames, quote } from './errors.js';
import { type Fields } from './fields.js';
import { blocksByName, meaningOf } from './names.js';
import { checkCostNames } from './options.js';

/** An IntGrid value as the project defines it. A name is `''` where it has none. */
interface Value {
  number: number;
  name: string;
  group: string;
}

/** "Ground" and "grass" are as often what a side-on level is built of, so alone, only these raise a doubt. */
const UNDERFOOT = /floor|path|road|street|bridge/i;
const VACANT = /^(empty|air|background|bg)$/i;
const MOST_DOUBTS = 30;

export interface ValueCosts {
  pricing: Pricing;
  /** Throws a question about the values that a layer holds, if one must be asked. */
  refuseDoubts?: (tiles: readonly Tile[]) => void;
}

/** What the values of an IntGrid layer cost: by `costs`, then by the names of values and groups, and else as walls. */
export function valueCostsOf(project: Fields, layer: Fields, costs: Costs | undefined): ValueCosts {
  const { label } = layer;
  const defined = valuesOf(project, layer);
  const names = defined.flatMap(({ name, group }) => [name, group]);
  checkCostNames(costs, names, `${label} has no such value or group. Use a number or one of its identifiers`);
  const byKey = pricingFrom(costs, () => undefined);
  const byName = costsByName(defined, layer.text('__identifier'));
  const byNumber = new Map(defined.map((value) => [value.number, value]));
  const valueOf = (tile: Tile): Value => {
    const number = checkCount(tile, `A value of ${label}`, 0);
    return byNumber.get(number) ?? { number, name: '', group: '' };
  };
  // A value's own cost wins over that of its group.
  const given = ({ number, name, group }: Value): number | undefined =>
    isRecord(costs) ? (byKey(name) ?? byKey(number) ?? byKey(group)) : byKey(number);
  const costOf = (value: Value): number | undefined =>
    given(value) ?? (value.number === 0 ? 1 : byName(value));
  const pricing = (tile: Tile): number => costOf(valueOf(tile)) ?? Infinity;
  // A function prices every value, and is asked about each only once.
  if (typeof costs === 'function') return { pricing };

  // The same as data, for a save.
  const numbers = [
    0,
    ...byNumber.keys(),
    ...Object.keys(costs ?? {})
      .map(Number)
      .filter(Number.isInteger),
  ];
  const list = {
    named: new Map(numbers.map((number) => [`${number}`, pricing(number)])),
    others: byName({ number: -1, name: '', group: '' }) ?? Infinity,
  };
  const refuseDoubts = (tiles: readonly Tile[]): void => {
    const used = tiles.map(valueOf);
    const keyOf = ({ name, number }: Value): string => (name === '' ? `${number}` : quote(name));
    const doubts = used
      .filter((value) => costOf(value) === undefined)
      .slice(0, MOST_DOUBTS)
      .map(keyOf);
    if (doubts.length > 0) {
      throw new RangeError(
        `Is ${doubts.join(' or ')} a wall on ${label}? The names in the project do not settle it. ` +
          `Pass costs: { ${doubts.join(': 1, ')}: 1 }, or Infinity for a wall.`,
      );
    }
    if (used.length < 2 || used.some((value) => given(value) ?? costOf(value) === 1)) return;
    throw new RangeError(
      `Which values are floor on ${label}? No cell is 0, so as it stands every cell is a wall. ` +
        `Give costs to those that are walked on: ${listNames(used, keyOf)}.`,
    );
  };
  return { pricing: Object.assign(pricing, { list }), refuseDoubts };
}

/** The costs give `undefined` where the names leave a value in doubt. */
function costsByName(defined: readonly Value[], layerName: string): (value: Value) => number | undefined {
  const hasWallGroup = defined.some(({ group }) => blocksByName(meaningOf(group)));
  // Beside a value that is plainly a wall, or plainly walked on, "grass" is likely to be walked on too.
  const fromAbove = defined.some(({ name }) => blocksByName(meaningOf(name)) || UNDERFOOT.test(name));
  return ({ name, group }) => {
    const meanings = [name, group].map(meaningOf);
    // A project that has gathered its walls has left out what is none.
    const blocks = blocksByName(...meanings);
    if (blocks !== undefined || hasWallGroup) return blocks ? Infinity : 1;
    const title = name || group || layerName;
    const underfoot = UNDERFOOT.test(title) || (fromAbove && meanings.includes('floor'));
    const passing = VACANT.test(name) || meanings[0] === 'mover' || meanings[0] === 'item';
    return underfoot || passing || meaningOf(title) === 'decoration' ? undefined : Infinity;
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
