/** A place on the grid: `x` is the column and `y` the row, counted downwards. All are whole numbers. */
export interface Cell {
  /** The column. */
  x: number;
  /** The row. */
  y: number;
  /** The floor. Default 0. Results have it on a grid from `Grid.stack`, and only there. */
  z?: number | undefined;
}

/** A block of cells on one floor, placed by its top-left one. */
export interface Rectangle extends Cell {
  /** The number of columns. */
  width: number;
  /** The number of rows. */
  height: number;
}

/** What lies on a cell: a character, a name or a number. */
export type Tile = string | number;

/** What entering each tile costs: a number above 0, or `Infinity` for a wall. */
export type Costs<T extends Tile = Tile> = Readonly<Record<Tile, number>> | CostFunction<T>;

/** A function of a tile. It is declared as a method so that one written for strings or numbers alone fits. */
export type CostFunction<T extends Tile = Tile> = {
  /** What entering the tile costs. */
  costOf(tile: T): number;
}['costOf'];

/** The shape of the cells. `r` shifts the odd or even rows right; `q` shifts those columns down. */
export type Layout = 'square' | 'hex-odd-r' | 'hex-even-r' | 'hex-odd-q' | 'hex-even-q';

/** Which edges of the map join the opposite ones. */
export type Wrap = 'x' | 'y' | 'xy';

/** How to read tiles as a world. */
export interface GridOptions<T extends Tile = Tile> {
  /** A record adds to and overrides the default costs. A function replaces them, and must always give a tile the same cost. */
  costs?: Costs<T> | undefined;
  /** Default `'square'`. */
  layout?: Layout | undefined;
  /** Default: no edge wraps. */
  wrap?: Wrap | undefined;
  /** The coordinates of the top-left cell, which may be negative. Default (0, 0). */
  origin?: Cell | undefined;
}

/** Options of `Grid.link`. */
export interface LinkOptions {
  /** What taking the link costs, whatever the terrain. Default 1. `Infinity` removes the link that has this tag. */
  cost?: number | undefined;
  /** Lead only from the first cell to the second. */
  oneWay?: boolean | undefined;
  /** What kind of link it is, such as `'jump'`. A mover's `links` option picks the kinds that it may take. */
  tag?: string | undefined;
}

/** One direction of a link. */
export interface GridLink {
  /** The cell that it leaves. */
  from: Cell;
  /** The cell that it leads to. */
  to: Cell;
  /** What taking it costs. */
  cost: number;
  /** What kind of link it is, if it was given a kind. */
  tag?: string;
}

/** Options of `Grid.blockEdge`. */
export interface EdgeOptions {
  /** Block only the step from the first cell to the second. */
  oneWay?: boolean | undefined;
}
