import { checkCost, show } from '../../grid/checks.js';
import { listedPricing, type Pricing } from '../../grid/costs.js';
import { opposite } from '../../grid/geometry.js';
import type { Grid } from '../../grid/grid.js';
import { checkLimit, listNames } from '../errors.js';
import { merged } from '../fields.js';
import { fillGrid } from '../fill-grid.js';
import type { CellContents, ObjectPiece, TiledOptions, TilePiece } from '../types.js';
import { type Canvas, type CutStep, OUTSIDE, type Stack } from './canvas.js';

const MOST_SIDE_COSTS = 2 ** 20;

/** The cost of the cells that hold one stack, and the class that may name their tile. */
export interface Terrain {
  cost: number;
  type: string;
}

export const VOID: Terrain = { cost: Infinity, type: '' };

/** The tiles that every Tiled grid knows, as in a text map: '.', '#', and any cost written as a number. */
const plainPricing = listedPricing(Object.entries({ '.': 1, '#': Infinity }), 'own-number');

/** Turns a painted canvas into a grid, with its fences and links. `counts` gives the cells of each stack. */
export function buildGrid(
  canvas: Canvas,
  counts = canvas.countStacks(),
  terrainOf = terrainsOf(canvas),
): Grid {
  const { geometry, stacks, cells } = canvas;
  const terrains = stacks.map((_, at) => (counts[at] > 0 ? terrainOf(at) : VOID));

  // A class names its cheapest cells, so a mover that is given a cost for it opens no wall by accident.
  const classCosts = new Map<string, number>();
  for (const { type, cost } of terrains) {
    if (type !== '' && plainPricing(type) === undefined)
      classCosts.set(type, Math.min(cost, classCosts.get(type) ?? cost));
  }
  const tiles = terrains.map(({ type, cost }) =>
    classCosts.get(type) === cost ? type : cost === 1 ? '.' : cost === Infinity ? '#' : `${cost}`,
  );
  const grid = fillGrid(geometry, pricingOf(classCosts), (cell) => tiles[cells[cell]]);
  addFences(grid, canvas.cuts);
  addSides(grid, canvas);
  return grid;
}

/** Apart from `buildGrid`, so that the grid does not hold on to the canvas. */
function pricingOf(classCosts: ReadonlyMap<string, number>): Pricing {
  const listed = listedPricing([...classCosts, ...plainPricing.list!.named], 'own-number');
  const pricing: Pricing = (tile) => {
    const cost = listed(tile);
    if (cost !== undefined) return cost;
    // The usual cure, a `costs` option, does not exist for Tiled maps.
    throw new RangeError(
      `Tile ${show(tile)} has no cost. On a Tiled map use ".", "#", a cost above 0, or one of its classes: ` +
        `${listNames(classCosts.keys())}.`,
    );
  };
  return Object.assign(pricing, { list: listed.list });
}

/** Gives each stack's terrain. It asks `cost` once for each, and only when that is needed. */
export function terrainsOf(canvas: Canvas, cost?: TiledOptions['cost']): (stack: number) => Terrain {
  const known: Terrain[] = [];
  const terrainOf = (stack: Stack): Terrain => {
    const { wall, terrain, cost: given } = stack.effect;
    if (wall !== undefined) return { cost: Infinity, type: wall };
    if (cost === undefined) return { cost: given || 1, type: terrain };
    return { cost: checkCost(cost(contentsOf(stack, canvas)), 'What cost() returns'), type: terrain };
  };
  return (at) => (known[at] ??= terrainOf(canvas.stacks[at]));
}

function contentsOf(top: Stack, { spend }: Canvas): CellContents {
  const pieces: (TilePiece | ObjectPiece)[] = [];
  for (let stack: Stack | undefined = top; stack !== undefined; stack = stack.below) {
    spend(1);
    if (stack.piece !== undefined) pieces.push(stack.piece);
  }
  pieces.reverse();
  return {
    tiles: pieces.filter((piece) => 'gid' in piece),
    objects: pieces.filter((piece) => 'name' in piece),
    get properties() {
      const properties = merged(pieces.map((piece) => piece.properties));
      spend(Object.keys(properties).length);
      return properties;
    },
  };
}

/** A thin shape needs a fence only where no wall stands in for it. */
function addFences(grid: Grid, cuts: readonly CutStep[]): void {
  const { geometry, tiles, fences } = grid.world;
  const fence = (a: number, b: number): void => {
    if (b >= 0) grid.blockEdge(geometry.cellAt(a), geometry.cellAt(b));
  };
  const isWall = (cell: number): boolean => cell >= 0 && tiles.costAt(cell) === Infinity;
  for (const { from, to, besides, isLine } of cuts) {
    if (!besides && (isLine || !(isWall(from) || isWall(to)))) fence(from, to);
  }
  // A grid has no diagonal fences, so the two sides at the corner are fenced. A corner that is blocked already
  // is left alone: a small shape there only joins the walls that meet at it.
  const blocksCorner = (cell: number, besides: number[]): boolean =>
    isWall(cell) ||
    besides.some((other) => isWall(other) || geometry.directionsBetween(cell, other, fences.at(cell)));
  const corners = cuts.filter(
    ({ from, to, besides }) => besides && !blocksCorner(from, besides) && !blocksCorner(to, besides),
  );
  for (const { from, besides } of corners) for (const other of besides!) fence(from, other);
}

/** A closed side is a one-way fence. A side with its own cost is that, and a link over it at that cost. */
function addSides({ world }: Grid, { geometry, cells, stacks, projection }: Canvas): void {
  const tileOf = (cell: number): string =>
    [geometry.xOf(cell), geometry.yOf(cell)].map((at) => Math.floor(at / projection.subdivide)).join();

  let links = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    const { closed, cost, sideCosts } = stacks[cells[cell]].effect;
    if (closed === 0 && sideCosts === undefined) continue;
    for (let side = 0; side < 8; side++) {
      const isClosed = (closed >> side) & 1;
      const sideCost = isClosed ? Infinity : (sideCosts?.[side] ?? cost) || 1;
      if (sideCost === (cost || 1)) continue;
      const from = geometry.beside(cell, side);
      const step = 1 << opposite(side);
      if (from < 0 || cells[from] === OUTSIDE || world.fences.at(from) & step) continue;
      // Only a tile's edge is closed, and not the steps among its own cells.
      if (isClosed && stacks[cells[from]].effect.closed === closed && tileOf(from) === tileOf(cell)) continue;
      if (sideCost > (cost || 1)) world.setFences(from, world.fences.at(from) | step);
      world.setLink(from, cell, sideCost);
      if (sideCost < Infinity) checkLimit(++links, MOST_SIDE_COSTS, 'steps with a cost of their own');
    }
  }
}
