import {
  checkChoice,
  checkCount,
  checkFunction,
  checkNumber,
  checkOptions,
  MAX_COST,
  refuse,
  show,
} from '../grid/checks.js';
import { ALL_DIRECTIONS, type Geometry } from '../grid/geometry.js';
import type { Cell, Costs, Tile } from '../grid/types.js';
import type { World } from '../grid/world.js';
import { answersOf, type Opaque, type OpaqueAnswer } from './opaque.js';

/** How many of a diagonal's two L-shaped detours must be open: both, one, or neither. */
export type Corners = 'avoid' | 'cut' | 'squeeze';

/** Which of the cheapest paths to take: one with long straight runs, or one that keeps near the straight line. */
export type Shape = 'few-turns' | 'line';

/** A rule of the game's own: 0 or more is added to what a step costs, and `Infinity` forbids the step. */
export type StepPenalty = (from: Cell, to: Cell) => number;

/** What sets one kind of mover apart. */
export interface MoverOptions<T extends Tile = Tile> {
  /** Sides only, or diagonals too. Default 4. Square layout only. */
  moves?: 4 | 8 | undefined;
  /** How diagonals treat the walls beside them. Default `'avoid'`. */
  corners?: Corners | undefined;
  /** The length of a diagonal step, from 1 to 2. Default `Math.SQRT2`. */
  diagonalCost?: number | undefined;
  /** The side of a square body, placed by its top-left cell. Default 1, at most 256. Square layout only. */
  size?: number | undefined;
  /** This mover's own costs. A record overrides the grid's tile by tile; a function replaces them all. */
  costs?: Costs<T> | undefined;
  /** Which of the cheapest paths to take. It never changes a cost. Default `'few-turns'`, and `'line'` on hexes. */
  shape?: Shape | undefined;
  /** Which tiles block sight. Default: this mover's walls, so name a door that it has a cost for. */
  opaque?: Opaque<T> | undefined;
  /** Take only untagged links and those with these tags. Default: every link. */
  links?: readonly string[] | undefined;
  /** Added for a cell that touches a wall, by a side or a corner. The edge of the map is no wall. */
  wallPenalty?: number | undefined;
  /** Asked about each step, but not about links. It may call the library. If its answers change, call `refresh`. */
  stepPenalty?: StepPenalty | undefined;
}

/** A mover's options, checked and with the defaults filled in. */
export interface Rules {
  /** The mask of directions in which it may step. */
  readonly directions: number;
  readonly diagonals: boolean;
  readonly corners: Corners;
  /** The length of a step in directions 4 to 7. It is 1 on hexes. */
  readonly diagonalCost: number;
  readonly size: number;
  /** For a big body that moves freely, and so may not stand astride a fence: whether it would at a placement. */
  readonly isSplit?: (
    map: { world: World; rules: Rules; fencesAt(cell: number): number },
    placement: number,
  ) => boolean;
  /** The tags of the links that it may take, sorted. */
  readonly tags: readonly string[] | undefined;
  readonly wallPenalty: number;
  /** Movers that differ in these last two share a terrain, so read them from a graph's rules. */
  readonly shape: Shape;
  readonly opacityAt: ((cell: number) => OpaqueAnswer) | undefined;
}

const OPTIONS = [
  'moves',
  'corners',
  'diagonalCost',
  'size',
  'costs',
  'shape',
  'opaque',
  'links',
  'wallPenalty',
  'stepPenalty',
];
const SQUARE_ONLY = ['moves', 'corners', 'diagonalCost', 'size'] as const;
const CORNERS: readonly Corners[] = ['avoid', 'cut', 'squeeze'];
const SHAPES: readonly Shape[] = ['few-turns', 'line'];
const LARGEST_BODY = 256;

export function readRules(options: MoverOptions<never>, world: World): Rules {
  const { geometry } = world;
  checkOptions(options, OPTIONS, 'Pathfinder');
  const { moves = 4, corners = 'avoid', diagonalCost = Math.SQRT2, size = 1, wallPenalty = 0 } = options;
  const { shape = geometry.isHex ? 'line' : 'few-turns' } = options;
  const diagonals = checkChoice(moves, [4, 8], 'moves') === 8;
  checkChoice(corners, CORNERS, 'corners');
  checkNumber(diagonalCost, 'diagonalCost', 1, 2);
  checkCount(size, 'size', 1, LARGEST_BODY);
  if (geometry.isHex) refuseOnHexes(options, geometry);
  return {
    directions: diagonals ? ALL_DIRECTIONS : geometry.sides,
    diagonals,
    corners: diagonals ? corners : 'avoid',
    diagonalCost: diagonals ? diagonalCost : 1,
    size: size | 0,
    tags: readTags(options.links),
    wallPenalty: checkNumber(wallPenalty, 'wallPenalty', 0, MAX_COST),
    shape: checkChoice(shape, SHAPES, 'shape'),
    opacityAt: options.opaque === undefined ? undefined : answersOf(options.opaque, world),
  };
}

export function checkStepPenalty(value: unknown): StepPenalty | undefined {
  return checkFunction(value, 'stepPenalty', 'a function such as (from, to) => 0');
}

function readTags(tags: unknown): string[] | undefined {
  if (tags === undefined) return undefined;
  if (Array.isArray(tags) && tags.every((tag) => typeof tag === 'string')) return tags.toSorted();
  return refuse('links', tags, "an array of tags such as ['jump']");
}

function refuseOnHexes(options: MoverOptions<never>, { layout }: Geometry): void {
  for (const name of SQUARE_ONLY) {
    if (options[name] === undefined || (name === 'size' && options.size === 1)) continue;
    throw new RangeError(
      `${name}: ${show(options[name])} has no meaning on layout "${layout}", where a one-cell mover steps ` +
        `to six neighbours. Leave ${name} out, or use the square layout.`,
    );
  }
}
