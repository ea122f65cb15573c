import { checkCount } from '../grid/checks.js';
import { type Pricing, pricingFrom } from '../grid/costs.js';
import type { Costs } from '../grid/types.js';
import { listNames, quote } from './errors.js';
import { type Fields, isRecord } from './fields.js';
import { checkCostNames } from './options.js';
import { blocksByName, meaningOf } from './names.js';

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

/** What the values of an IntGrid layer cost: by `costs`, then by the names of values and groups, and else as walls. */
export class ValueCosts {
  readonly pricing: Pricing;
  private readonly label: string;
  private readonly defined: Map<number, Value>;
  private readonly given: (value: number) => number | undefined;
  private readonly byName: (value: Value) => number | undefined;

  constructor(project: Fields, layer: Fields, costs?: Costs) {
    const defined = valuesOf(project, layer);
    this.label = layer.label;
    this.defined = new Map(defined.map((value) => [value.number, value]));
    this.given = givenCosts(costs, defined, layer.label);
    this.byName = costsByName(defined, layer.text('__identifier'));
    const pricing = (tile: unknown): number => this.costOf(this.definitionOf(tile)) ?? Infinity;
    const keys = isRecord(costs) ? Object.keys(costs).filter((key) => /^\d+$/.test(key)) : [];
    const numbers =
      typeof costs === 'function' ? undefined : [0, ...this.defined.keys(), ...keys.map(Number)];
    // The same as data, for a save.
    const others = this.byName({ number: -1, name: '', group: '' }) ?? Infinity;
    const list = numbers && {
      named: new Map(numbers.map((number) => [`${number}`, pricing(number)])),
      others,
    };
    this.pricing = Object.assign(pricing, { list });
  }

  /** What must be asked about the values that a layer holds, if anything. */
  questionOn(tiles: readonly unknown[]): string | undefined {
    const used = tiles.map((tile) => this.definitionOf(tile));
    const doubts = used.filter((value) => this.costOf(value) === undefined).slice(0, MOST_DOUBTS);
    const keys = doubts.map(({ name, number }) => (name === '' ? number : quote(name)));
    if (doubts.length > 0) {
      return (
        `Is ${keys.join(' or ')} a wall on ${this.label}? The names in the project do not settle it. ` +
        `Pass costs: { ${keys.join(': 1, ')}: 1 }, or Infinity for a wall.`
      );
    }
    const solid = used.every(
      (value) => this.given(value.number) === undefined && this.costOf(value) === Infinity,
    );
    if (!solid || used.length < 2) return undefined;
    return `Which values are floor on ${this.label}? No cell is 0, so as it stands every cell is a wall. Give costs to those that are walked on: ${listNames(used.map(({ name, number }) => name || `${number}`))}.`;
  }

  private definitionOf(tile: unknown): Value {
    const number = checkCount(tile, `A value of ${this.label}`, 0);
    return this.defined.get(number) ?? { number, name: '', group: '' };
  }

  private costOf(value: Value): number | undefined {
    return this.given(value.number) ?? (value.number === 0 ? 1 : this.byName(value));
  }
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

/** A value's own cost wins over that of its group. */
function givenCosts(
  costs: Costs | undefined,
  values: readonly Value[],
  layer: string,
): (value: number) => number | undefined {
  const given = pricingFrom(costs, () => undefined);
  if (!isRecord(costs)) return given;
  const names = values.flatMap(({ name, group }) => [name, group]);
  checkCostNames(costs, names, `${layer} has no such value or group. Use a number or one of its identifiers`);
  const named = new Map(
    values.map(({ number, name, group }) => [number, given(name) ?? given(number) ?? given(group)]),
  );
  return (number) => named.get(number) ?? given(number);
}
