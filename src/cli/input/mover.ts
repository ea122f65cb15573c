import { type Command, Option } from 'commander';
import { Pathfinder } from '../../finder/pathfinder.js';
import type { MoverOptions } from '../../graph/rules.js';
import { quote } from '../../maps/errors.js';
import { flagOf } from '../complaint.js';
import { cellAt, cellsAt, type Level } from './map.js';
import * as value from './values.js';

export interface MoverFlags extends Omit<MoverOptions, 'costs' | 'opaque' | 'stepPenalty'> {
  opaque?: string[];
  transparent?: string[];
  moverCosts?: Record<string, number>;
  penalty?: { place: string; extra: number }[];
  link?: value.Pair[];
  oneWayLink?: value.Pair[];
  fence?: value.Pair[];
  ledge?: value.Pair[];
  prepare?: boolean;
}

/** Each flag that joins or parts two cells, with the grid's method for it. */
const EDGE_FLAGS = [
  ['link', 'link', false],
  ['oneWayLink', 'link', true],
  ['fence', 'blockEdge', false],
  ['ledge', 'blockEdge', true],
] as const;

export function addMoverFlags(command: Command, usualMoves = 4): void {
  command
    .optionsGroup('The mover:')
    .option('--moves <4|8>', `8 allows diagonals (default: ${usualMoves})`, value.number)
    .addOption(
      new Option('--corners <rule>', 'how diagonals pass walls').choices(['avoid', 'cut', 'squeeze']),
    )
    .option('--diagonal-cost <n>', 'from 1 to 2 (default: the square root of 2)', value.number)
    .option('--size <n>', 'an n x n body, placed by its top-left cell', value.number)
    .option('--mover-costs <tile=cost>', `its own costs, over the map's (repeatable)`, value.costs)
    .option('--penalty <x,y=extra>', 'add to the cost of a cell (repeatable)', value.each(value.penalty))
    .option('--wall-penalty <n>', 'add to the cost of each cell that touches a wall', value.number)
    .addOption(new Option('--shape <name>', 'which of the cheapest paths').choices(['few-turns', 'line']))
    .option('--opaque <tile>', 'a tile that blocks sight (repeatable)', value.names)
    .option('--transparent <tile>', 'a wall that does not block sight (repeatable)', value.names)
    .option('--links <tag>', `take only untagged links and these; '' for none (repeatable)`, value.names)
    .optionsGroup('Links and fences (repeatable):')
    .option(
      '--link <x,y:x,y[=cost][@tag]>',
      'stairs or a teleporter (default cost: 1)',
      value.each(value.link),
    )
    .option('--one-way-link <x,y:x,y>', 'the same, from the first cell only', value.each(value.link))
    .option('--fence <x,y:x,y>', 'block the edge between two cells', value.each(value.pair))
    .option('--ledge <x,y:x,y>', 'block it from the first cell only', value.each(value.pair));
}

/** Puts the links and fences on the level, and makes the mover. */
export function moverOn(level: Level, flags: MoverFlags): Pathfinder {
  const { grid } = level;
  for (const [name, method, oneWay] of EDGE_FLAGS) {
    for (const { from, to, ...options } of flags[name] ?? [])
      grid[method](cellAt(level, from, flagOf(name)), cellAt(level, to, flagOf(name)), {
        ...options,
        oneWay,
      });
  }

  const { moves, corners, diagonalCost, size, moverCosts: costs, shape, links, wallPenalty } = flags;
  if (grid.layout === 'square' && moves !== 8 && (corners ?? diagonalCost) !== undefined) {
    throw new TypeError(`${corners ? '--corners' : '--diagonal-cost'} is about diagonals. Add --moves 8.`);
  }
  const opaque = opacityOf(flags);
  const finder = new Pathfinder(grid, {
    moves,
    corners,
    diagonalCost,
    size,
    costs,
    shape,
    opaque,
    links,
    wallPenalty,
  });
  for (const { place, extra } of flags.penalty ?? []) {
    for (const cell of cellsAt(level, place, '--penalty')) finder.setPenalty(cell, extra);
  }
  if (flags.prepare) finder.prepare();
  return finder;
}

function opacityOf({ opaque = [], transparent = [] }: MoverFlags): MoverOptions['opaque'] {
  const both = opaque.find((tile) => transparent.includes(tile));
  if (both !== undefined)
    throw new TypeError(`Tile ${quote(both)} is both --opaque and --transparent. Leave one out.`);
  const tiles = [...opaque, ...transparent];
  return tiles.length === 0
    ? undefined
    : Object.fromEntries(tiles.map((tile) => [tile, opaque.includes(tile)]));
}
