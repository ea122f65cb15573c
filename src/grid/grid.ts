import {
  checkCell,
  checkCost,
  checkCount,
  checkFlag,
  checkOptions,
  checkTag,
  counted,
  MAX_CELLS,
  refuse,
  refuseOptions,
  showCell,
} from './checks.js';
import { noPricing, numberPricing, type Pricing, pricingFrom, textPricing } from './costs.js';
import { Geometry } from './geometry.js';
import { publicLink } from './links.js';
import { readSavedGrid } from './read-saved-grid.js';
import { readTiles } from './read-tiles.js';
import { restoreWorld, worldOf } from './restore-grid.js';
import { type Place, refuseRaggedRows } from './rows.js';
import { type SavedGrid, saveGrid } from './save-grid.js';
import { readList } from './saved.js';
import { stackWorlds } from './stack.js';
import { splitText } from './text.js';
import { type Locate, Tiles } from './tiles.js';
import type {
  Cell,
  EdgeOptions,
  GridLink,
  GridOptions,
  Layout,
  LinkOptions,
  Rectangle,
  Tile,
  Wrap,
} from './types.js';
import { World } from './world.js';

/** @internal */
export const GRID_OPTIONS: readonly string[] = ['costs', 'layout', 'wrap', 'origin'];

/** Widens a literal tile type, so that a cost function may test for tiles that the map does not hold yet. */
type Kind<T extends Tile> = T extends string ? string : number;

/**
 * The world: tiles, what they cost, and the links and fences between them. Everything made from a grid sees
 * an edit on its next call.
 *
 * @example
 * ```ts
 * const grid = Grid.fromText('..#\n.3.');
 * grid.set({ x: 2, y: 0 }, '.');
 * console.log(grid.costAt({ x: 1, y: 1 })); // 3
 * ```
 */
export class Grid {
  /** The number of columns. */
  readonly width: number;
  /** The number of rows. */
  readonly height: number;
  /** The number of floors: 1, unless it is from `Grid.stack`. */
  readonly floors: number;
  /** The coordinates of the top-left cell. */
  readonly origin: Readonly<Cell>;
  /** The shape of the cells. */
  readonly layout: Layout;
  /** Which edges join the opposite ones, if any do. */
  readonly wrap: Wrap | undefined;
  /** @internal */
  readonly world: World;

  private constructor(world: World) {
    const { geometry } = world;
    this.width = geometry.width;
    this.height = geometry.height;
    this.floors = geometry.floors;
    this.origin = Object.freeze(geometry.cellAt(0));
    this.layout = geometry.layout;
    this.wrap = geometry.wrap;
    this.world = world;
  }

  /**
   * Reads one line for each row and one character for each cell: `.` costs 1, `#` is a wall, and `1` to `9`
   * cost that much. Blank lines round the map and indentation are ignored, unless a `costs` record prices
   * the space. Under a `costs` function, spaces are tiles if all lines are equally long but padded unevenly.
   *
   * @example
   * ```ts
   * const grid = Grid.fromText('.~#', { costs: { '~': 3 } });
   * console.log(grid.get({ x: 1, y: 0 }), grid.costAt({ x: 1, y: 0 })); // ~ 3
   * ```
   */
  static fromText(text: string, options: GridOptions<string> = {}): Grid {
    checkOptions(options, GRID_OPTIONS, 'Grid.fromText');
    const pricing = pricingFrom(options.costs, textPricing);
    const { rows, width, place } = splitText(text, pricing, options.costs);
    return Grid.loadRows(rows, options, pricing, place, width);
  }

  /**
   * Copies `rows[y][x]`. By default 0 costs 1 and 1 is a wall.
   *
   * @example
   * ```ts
   * const grid = Grid.fromRows([[0, 1, 7]], { costs: { 7: 2 } });
   * console.log(grid.costAt({ x: 1, y: 0 }), grid.costAt({ x: 2, y: 0 })); // Infinity 2
   * ```
   */
  static fromRows<T extends Tile>(rows: readonly ArrayLike<T>[], options: GridOptions<Kind<T>> = {}): Grid {
    checkOptions(options, GRID_OPTIONS, 'Grid.fromRows');
    if (!Array.isArray(rows)) refuse('rows', rows, 'an array of rows');
    const stray = rows.findIndex((row) => !Number.isInteger(row?.length));
    if (stray >= 0) refuse(`rows[${stray}]`, rows[stray], 'an array of tiles');
    return Grid.loadRows(
      rows,
      options,
      pricingFrom(options.costs, numberPricing),
      (x, y) => `rows[${y}][${x}]`,
    );
  }

  /**
   * Copies a flat array or typed array, row by row. By default 0 costs 1 and 1 is a wall.
   *
   * @example
   * ```ts
   * const grid = Grid.fromArray(new Uint8Array(12), 4);
   * console.log(grid.width, grid.height); // 4 3
   * ```
   */
  static fromArray<T extends Tile>(
    tiles: ArrayLike<T>,
    width: number,
    options: GridOptions<Kind<T>> = {},
  ): Grid {
    checkOptions(options, GRID_OPTIONS, 'Grid.fromArray');
    if (!Number.isInteger(tiles?.length)) refuse('tiles', tiles, 'an array of tiles');
    const { length } = tiles;
    if (length % checkCount(width, 'width', 1, MAX_CELLS) !== 0) {
      throw new RangeError(
        `tiles has ${counted(length, 'value')}, which leaves a ragged last row at width ${width}.`,
      );
    }
    const geometry = new Geometry(width, length / width, options);
    return Grid.load(
      [tiles],
      geometry,
      pricingFrom(options.costs, numberPricing),
      (at) => ` at tiles[${at}]`,
    );
  }

  /**
   * A new grid from what `save` gave. Saved costs hold, and `costs` prices only tiles that the save does not. A
   * cost function is saved as its answers so far, so pass it again.
   *
   * @example
   * ```ts
   * const file = JSON.stringify(Grid.fromText('.~', { costs: { '~': 3 } }).save());
   * console.log(Grid.fromSaved(JSON.parse(file)).costAt({ x: 1, y: 0 })); // 3
   * ```
   */
  static fromSaved(saved: SavedGrid, options: Pick<GridOptions, 'costs'> = {}): Grid {
    checkOptions(options, ['costs'], 'Grid.fromSaved');
    return new Grid(worldOf(readSavedGrid(saved), pricingFrom(options.costs, noPricing)));
  }

  /**
   * Copies grids of one size, layout, wrap and origin into one with floors, where `z` counts from 0. Only links join
   * the floors. A tile that costs differently on two of the grids is a `RangeError`.
   *
   * @example
   * ```ts
   * const tower = Grid.stack([Grid.fromText('..'), Grid.fromText('..')]);
   * tower.link({ x: 1, y: 0, z: 0 }, { x: 1, y: 0, z: 1 });
   * console.log(new Pathfinder(tower).findPath({ x: 0, y: 0 }, { x: 0, y: 0, z: 1 }).cost); // 3
   * ```
   */
  static stack(grids: readonly Grid[]): Grid {
    refuseOptions(arguments[1], 'Grid.stack');
    const worlds = readList(grids, 'grids', (grid, name) => checkGrid(grid, name).world);
    if (worlds.length === 0) refuse('grids', grids, 'an array of one grid or more', 'object');
    return new Grid(stackWorlds(worlds));
  }

  /** @internal */
  static loadRows(
    rows: readonly ArrayLike<unknown>[],
    options: GridOptions<never>,
    pricing: Pricing,
    place: Place,
    width = rows[0]?.length ?? 0,
  ): Grid {
    refuseRaggedRows(rows, width, place);
    const geometry = new Geometry(width, rows.length, options);
    return Grid.load(
      rows,
      geometry,
      pricing,
      (cell) => ` at ${place(geometry.xOf(cell), geometry.yOf(cell))}`,
    );
  }

  /** @internal */
  static load(
    parts: readonly ArrayLike<unknown>[],
    geometry: Geometry,
    pricing: Pricing,
    locate: Locate,
  ): Grid {
    const tiles = new Tiles(geometry.cellCount, pricing);
    readTiles(tiles, parts, locate);
    return new Grid(new World(geometry, tiles));
  }

  /** Whether the cell is on the grid. For one that is not, the other methods throw a `RangeError`. */
  contains(cell: Cell): boolean {
    refuseOptions(arguments[1], 'grid.contains');
    checkCell(cell, 'cell');
    return this.world.geometry.holds(cell);
  }

  /** The tile on a cell. */
  get(cell: Cell): Tile {
    refuseOptions(arguments[1], 'grid.get');
    const { geometry, tiles } = this.world;
    return tiles.at(geometry.indexOf(cell, 'cell'));
  }

  /** What entering a cell costs: `Infinity` for a wall. A mover's own costs and penalties are not counted. */
  costAt(cell: Cell): number {
    refuseOptions(arguments[1], 'grid.costAt');
    const { geometry, tiles } = this.world;
    return tiles.costAt(geometry.indexOf(cell, 'cell'));
  }

  /** Puts a tile on a cell. The tile must have a cost. */
  set(cell: Cell, tile: Tile): void {
    refuseOptions(arguments[2], 'grid.set');
    this.world.setTile(this.world.geometry.indexOf(cell, 'cell'), tile);
  }

  /**
   * Puts a tile on every cell of a rectangle, which must lie on the grid.
   *
   * @example
   * ```ts
   * const grid = Grid.fromText('....\n....');
   * grid.fill({ x: 1, y: 0, width: 2, height: 2 }, '#');
   * console.log(grid.get({ x: 2, y: 1 }), grid.get({ x: 3, y: 1 })); // # .
   * ```
   */
  fill(area: Rectangle, tile: Tile): void {
    refuseOptions(arguments[2], 'grid.fill');
    const { world } = this;
    const first = world.geometry.indexOf(area, 'area');
    const width = checkCount(area.width, 'area.width', 0, this.origin.x + this.width - area.x);
    const height = checkCount(area.height, 'area.height', 0, this.origin.y + this.height - area.y);
    const id = world.tiles.idOf(tile);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) world.setTile(first + y * this.width + x, tile, id);
    }
  }

  /**
   * Joins two cells with stairs or a teleporter: one step, usable while its destination is open. It replaces a
   * link between them that has the same tag, and stands beside any others.
   *
   * @example
   * ```ts
   * const grid = Grid.fromText('.#.');
   * grid.link({ x: 0, y: 0 }, { x: 2, y: 0 }, { cost: 5 });
   * console.log(new Pathfinder(grid).findPath({ x: 2, y: 0 }, { x: 0, y: 0 }).cost); // 5
   * ```
   */
  link(from: Cell, to: Cell, options: LinkOptions = {}): void {
    const [start, end] = this.ends(from, to);
    checkOptions(options, ['cost', 'oneWay', 'tag'], 'link');
    const tag = checkTag(options.tag, 'tag');
    const { cost = 1 } = options;
    checkCost(cost, 'cost');
    const oneWay = checkFlag(options.oneWay, 'oneWay');
    this.world.setLink(start, end, cost, tag);
    if (!oneWay) this.world.setLink(end, start, cost, tag);
  }

  /**
   * Removes the links between two cells, in both directions: those with a `tag`, or else all of them.
   *
   * @example
   * ```ts
   * const grid = Grid.fromText('.#.');
   * const [west, east] = [{ x: 0, y: 0 }, { x: 2, y: 0 }];
   * grid.link(west, east, { tag: 'jump' });
   * grid.link(west, east, { tag: 'fly' });
   * grid.unlink(west, east, { tag: 'jump' });
   * console.log(grid.links().map(({ tag }) => tag)); // [ 'fly', 'fly' ]
   * ```
   */
  unlink(from: Cell, to: Cell, options: Pick<LinkOptions, 'tag'> = {}): void {
    const [start, end] = this.ends(from, to);
    checkOptions(options, ['tag'], 'grid.unlink');
    const tag = checkTag(options.tag, 'tag');
    const { links } = this.world;
    const joining = [...links.between(start, end), ...links.between(end, start)];
    this.world.replaceLinks(
      joining.filter((link) => tag === undefined || link.tag === tag),
      [],
    );
  }

  /**
   * Puts a fence between two cells that share a side. With `oneWay` it is a ledge, crossed only back.
   *
   * @example
   * ```ts
   * const grid = Grid.fromText('..');
   * const finder = new Pathfinder(grid);
   * const [low, high] = [{ x: 0, y: 0 }, { x: 1, y: 0 }];
   * grid.blockEdge(low, high, { oneWay: true });
   * console.log(finder.canReach(low, high), finder.canReach(high, low)); // false true
   * ```
   */
  blockEdge(from: Cell, to: Cell, options: EdgeOptions = {}): void {
    checkOptions(options, ['oneWay'], 'blockEdge');
    const oneWay = checkFlag(options.oneWay, 'oneWay');
    this.setEdge(from, to, true);
    if (!oneWay) this.setEdge(to, from, true);
  }

  /** Removes the fence between two cells, in both directions. */
  unblockEdge(from: Cell, to: Cell): void {
    refuseOptions(arguments[2], 'grid.unblockEdge');
    this.setEdge(from, to, false);
    this.setEdge(to, from, false);
  }

  /** Every link, once for each direction in which it leads. */
  links(): GridLink[] {
    refuseOptions(arguments[0], 'grid.links');
    const { geometry, links } = this.world;
    return links.all().map((link) => publicLink(geometry, link));
  }

  /** Every step that a fence blocks, once for each direction. */
  blockedEdges(): { from: Cell; to: Cell }[] {
    refuseOptions(arguments[0], 'grid.blockedEdges');
    const { geometry, fences } = this.world;
    return fences.all().map(([from, to]) => ({ from: geometry.cellAt(from), to: geometry.cellAt(to) }));
  }

  /**
   * The whole grid as plain data, which survives `JSON.stringify` and `structuredClone`. `JSON.stringify(grid)`
   * writes the same.
   *
   * @example
   * ```ts
   * const grid = Grid.fromText('...');
   * const saved = grid.save();
   * grid.set({ x: 1, y: 0 }, '#');
   * grid.restore(saved);
   * console.log(grid.get({ x: 1, y: 0 })); // .
   * ```
   */
  save(): SavedGrid {
    refuseOptions(arguments[0], 'grid.save');
    return saveGrid(this.world);
  }

  /** @internal Without it, a game that stringifies its whole state would write a file that nothing can load. */
  toJSON(): SavedGrid {
    return this.save();
  }

  /**
   * Goes back to a save of the same size, floors, layout, wrap and origin, by editing only what differs. Damaged data
   * is refused, and changes nothing.
   */
  restore(saved: SavedGrid): void {
    refuseOptions(arguments[1], 'grid.restore');
    restoreWorld(this.world, readSavedGrid(saved));
  }

  private ends(from: Cell, to: Cell): [number, number] {
    return [this.world.geometry.indexOf(from, 'from'), this.world.geometry.indexOf(to, 'to')];
  }

  private setEdge(from: Cell, to: Cell, blocked: boolean): void {
    const { geometry, fences } = this.world;
    const [start, end] = this.ends(from, to);
    const directions = geometry.directionsBetween(start, end, geometry.sides);
    if (directions === 0) {
      throw new RangeError(
        `from ${showCell(from)} and to ${showCell(to)} share no edge. Give two cells that are side neighbours.`,
      );
    }
    this.world.setFences(start, blocked ? fences.at(start) | directions : fences.at(start) & ~directions);
  }
}

export function checkGrid(grid: unknown, name: string): Grid {
  return grid instanceof Grid
    ? grid
    : refuse(name, grid, 'a Grid, made by Grid.fromText, fromRows or fromArray');
}
