export type Cell = { x: number; y: number; z?: number };

export interface WorldOptions {
  costs?: Record<string, number>;
  layout?: 'square' | 'hex-odd-r' | 'hex-even-r' | 'hex-odd-q' | 'hex-even-q';
  wrap?: 'x' | 'y' | 'xy';
  origin?: Cell;
  /** Makes it a stack: the rows are those of so many floors, one after another. */
  floors?: number;
}

export const nameOf = (cell: Cell) => `${cell.x},${cell.y}${cell.z ? `,${cell.z}` : ''}`;
export const sameFloor = (a: Cell, b: Cell) => (a.z ?? 0) === (b.z ?? 0);
export const sameCell = (a: Cell, b: Cell) => a.x === b.x && a.y === b.y && sameFloor(a, b);
export const modulo = (value: number, length: number) => (value - length * Math.floor(value / length)) | 0;

/** A naive model of a grid made from text. It takes the same edits as `Grid`, and checks nothing. */
export class ModelWorld {
  readonly width: number;
  readonly height: number;
  readonly floors: number;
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
    this.floors = options.floors ?? 1;
    this.height = rows.length / this.floors;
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
    for (let z = 0; z < this.floors; z++) {
      for (let y = 0; y < this.height; y++)
        for (let x = 0; x < this.width; x++)
          cells.push(this.cellAt(x + this.origin.x, y + this.origin.y, z)!);
    }
    return cells;
  }

  contains({ x, y }: Cell) {
    const { origin } = this;
    return x >= origin.x && y >= origin.y && x < origin.x + this.width && y < origin.y + this.height;
  }

  /** The cell at these coordinates after wrapping, or `undefined` off the map. */
  cellAt(x: number, y: number, z = 0): Cell | undefined {
    const cell: Cell = {
      x: this.wrapsX ? modulo(x - this.origin.x, this.width) + this.origin.x : x,
      y: this.wrapsY ? modulo(y - this.origin.y, this.height) + this.origin.y : y,
    };
    if (this.options.floors) cell.z = z;
    return this.contains(cell) ? cell : undefined;
  }

  private rowOf({ y, z = 0 }: Cell) {
    return z * this.height + y - this.origin.y;
  }

  numberOf(cell: Cell) {
    return this.rowOf(cell) * this.width + cell.x - this.origin.x;
  }

  get(cell: Cell) {
    return this.tiles[this.rowOf(cell)][cell.x - this.origin.x];
  }

  costOf(tile: string) {
    return this.options.costs?.[tile] ?? (tile === '.' ? 1 : tile === '#' ? Infinity : Number(tile));
  }

  set(cell: Cell, tile: string) {
    this.tiles[this.rowOf(cell)][cell.x - this.origin.x] = tile;
  }

  fill(area: Cell & { width: number; height: number }, tile: string) {
    for (let y = 0; y < area.height; y++) {
      for (let x = 0; x < area.width; x++) this.set({ x: area.x + x, y: area.y + y, z: area.z }, tile);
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
