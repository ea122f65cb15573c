import { checkStepPenalty, type StepPenalty } from '../graph/rules.js';
import { isList, readCellList, readCells } from '../grid/cells.js';
import { checkCount, checkFlag, checkNumber, checkOptions, MAX_COST } from '../grid/checks.js';
import type { Geometry } from '../grid/geometry.js';
import type { Cell } from '../grid/types.js';
import type { GoalSpec } from '../search/goal.js';
import type { Destination, GoalTest, PathOptions } from './types.js';

/** What the user asked, checked and in cell indices. */
export interface Question extends GoalSpec {
  readonly start: number;
  readonly inSight: boolean;
  /** Whether the goals came as a list, so that the result says which was reached. */
  readonly isList: boolean;
  readonly closest: boolean;
  readonly avoid: readonly number[];
  readonly stepPenalty: StepPenalty | undefined;
  readonly turnCost: number;
  readonly weight: number;
  readonly maxCost: number;
  readonly maxExpansions: number;
}

/** The options that change the graph, which `range` and `canReach` take too. */
export const RULE_OPTIONS = ['avoid', 'stepPenalty'];
export const REACH_OPTIONS = ['within', 'inSight', ...RULE_OPTIONS];
export const OPTIONS = [
  'within',
  'inSight',
  'closest',
  ...RULE_OPTIONS,
  'turnCost',
  'weight',
  'maxCost',
  'maxExpansions',
];
const NO_OPTIONS: PathOptions = {};
const NO_CELLS: readonly number[] = [];
/** Far enough to reach across any grid, and small enough to stay an integer. */
const FARTHEST_REACH = 2 ** 27;
const HEAVIEST_WEIGHT = 1e6;

/** `owner` names the method for errors, and `known` lists the options that it takes. */
export function readQuestion(
  geometry: Geometry,
  from: Cell,
  to: Destination,
  options: PathOptions = NO_OPTIONS,
  owner = 'findPath',
  known = OPTIONS,
): Question {
  const start = geometry.indexOf(from, 'from');
  const isTest = typeof to === 'function';
  const cells = isTest ? NO_CELLS : readCells(geometry, to, 'to');
  if (options !== NO_OPTIONS) checkOptions(options, known, owner);
  const { within, avoid, turnCost = 0, weight = 1, maxCost = Infinity, maxExpansions = Infinity } = options;
  const inSight = checkFlag(options.inSight, 'inSight');
  const closest = checkFlag(options.closest, 'closest');
  if (inSight && within === undefined) {
    throw new TypeError('inSight needs within, the range to look from. Pass within: Infinity for any range.');
  }
  if (isTest && (closest || within !== undefined)) {
    throw new TypeError(
      `${closest ? 'closest' : 'within'} needs cells to be near to, but the goal is a test. Pass a list of cells, or widen the test.`,
    );
  }
  return {
    start,
    cells,
    isList: !isTest && isList(to),
    test: isTest ? (to as GoalTest) : undefined,
    within: within === undefined ? undefined : Math.min(checkCount(within, 'within', 0), FARTHEST_REACH) | 0,
    inSight,
    closest: closest && cells.length > 0,
    avoid: avoid === undefined ? NO_CELLS : readCellList(geometry, avoid, 'avoid'),
    stepPenalty: checkStepPenalty(options.stepPenalty),
    turnCost: checkNumber(turnCost, 'turnCost', 0, MAX_COST),
    weight: Math.min(checkNumber(weight, 'weight', 1), HEAVIEST_WEIGHT),
    maxCost: checkNumber(maxCost, 'maxCost', 0),
    maxExpansions: checkCount(maxExpansions, 'maxExpansions', 0),
  };
}
