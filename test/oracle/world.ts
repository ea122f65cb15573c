export type Cell = { x: number; y: number };

export interface WorldOptions {
  costs?: Record<string, number>;
  layout?: 'square' | 'hex-odd-r' | 'hex-even-r' | 'hex-odd-q' | 'hex-even-q';
  wrap?: 'x' | 'y' | 'xy';
  origin?: Cell;
}

export const nameOf = (cell: Cell) => `${cell.x},${cell.y}`;
export const sameCell = (a: Cell, b: Cell) => a.x === b.x && a.y === b.y;
export const modulo = (value: number, length: number) => (value - length * Math.floor(value / length)) | 0;

/** A naive model of a grid made from text. It takes the same edits as `Grid`, and checks nothing. */
export class ModelWorld {
  readonly width: number;
  readonly height: number;
  readonly origin: Cell;
  readonly layout: string;
  readonly wrapsX: boolean;
  readonly wrapsY: boolean;
  readonly options: WorldOptions;
  readonly tiles: string[][];
  /** One entry for each direction and tag. */
  links: { from: Cell; to: Cell; cost: number; tag?: string }[] = [];
  fences: { from: Cell; to: Cell }[] = [];

  constructor(rows: readonly string[], options: WorldOptions = {}) {
    this.tiles = rows.map((row) => row.split(''));
    this.width = rows[0].length;
    this.height = rows.length;
    this.origin = options.origin ?? { x: 0, y: 0 };
    this.layout = options.layout ?? 'square';
    this.wrapsX = options.wrap?.includes('x') ?? false;
    this.wrapsY = options.wrap?.includes('y') ?? false;
    this.options = options;
  }

  get isHex() {
    return this.layout !== 'square';
  }

  rows() {
    return this.tiles.map((row) => row.join(''));
  }

  cells(): Cell[] {
    const cells = [];
    for (let y = 0; y < this.height; y++)
      for (let x = 0; x < this.width; x++) cells.push({ x: x + this.origin.x, y: y + this.origin.y });
    return cells;
  }

  contains({ x, y }: Cell) {
    const { origin } = this;
    return x >= origin.x && y >= origin.y && x < origin.x + this.width && y < origin.y + this.height;
  }

  /** The cell at these coordinates after wrapping, or `undefined` off the map. */
  cellAt(x: number, y: number): Cell | undefined {
    const cell = {
      x: this.wrapsX ? modulo(x - this.origin.x, this.width) + this.origin.x : x,
      y: this.wrapsY ? modulo(y - this.origin.y, this.height) + this.origin.y : y,
    };
    return this.contains(cell) ? cell : undefined;
  }

  numberOf(cell: Cell) {
    return (cell.y - this.origin.y) * this.width + cell.x - this.origin.x;
  }

  get(cell: Cell) {
    return this.tiles[cell.y - this.origin.y][cell.x - this.origin.x];
  }

  costOf(tile: string) {
    return this.options.costs?.[tile] ?? (tile === '.' ? 1 : tile === '#' ? Infinity : Number(tile));
  }

  set(cell: Cell, tile: string) {
    this.tiles[cell.y - this.origin.y][cell.x - this.origin.x] = tile;
  }

  fill(area: Cell & { width: number; height: number }, tile: string) {
    for (let y = 0; y < area.height; y++) {
      for (let x = 0; x < area.width; x++) this.set({ x: area.x + x, y: area.y + y }, tile);
    }
  }

  link(
    from: Cell,
    to: Cell,
    { cost = 1, oneWay = false, tag }: { cost?: number; oneWay?: boolean; tag?: string } = {},
  ) {
    this.links = this.links.filter((link) => !(joins(link, from, to) && link.tag === tag));
    if (cost < Infinity && !sameCell(from, to))
      this.links.push({ from, to, cost, ...(tag === undefined ? {} : { tag }) });
    if (!oneWay) this.link(to, from, { cost, oneWay: true, tag });
  }

  unlink(from: Cell, to: Cell, { tag }: { tag?: string } = {}) {
    const isBetween = (link: { from: Cell; to: Cell }) => joins(link, from, to) || joins(link, to, from);
    this.links = this.links.filter((link) => !isBetween(link) || (tag !== undefined && link.tag !== tag));
  }

  blockEdge(from: Cell, to: Cell, { oneWay = false } = {}) {
    this.fences = [...without(this.fences, from, to), { from, to }];
    if (!oneWay) this.blockEdge(to, from, { oneWay: true });
  }

  unblockEdge(from: Cell, to: Cell) {
    this.fences = without(without(this.fences, from, to), to, from);
  }

  isFenced(from: Cell, to: Cell) {
    return this.fences.some((fence) => joins(fence, from, to));
  }
}

function joins(entry: { from: Cell; to: Cell }, from: Cell, to: Cell) {
  return sameCell(entry.from, from) && sameCell(entry.to, to);
}

function without<T extends { from: Cell; to: Cell }>(list: T[], from: Cell, to: Cell) {
  return list.filter((entry) => !joins(entry, from, to));
}
