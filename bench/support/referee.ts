import type { Cell, StepPenalty } from 'gridchase';
import { cellAt, indexOf, type Query, type TileMap, WALL } from './map.js';

/** North, east, south and west; then each diagonal, which lies between side `n - 4` and the next. */
const STEP_X = [0, 1, 0, -1, 1, 1, -1, -1];
const STEP_Y = [-1, 0, 1, 0, -1, 1, 1, -1];

export interface Movement {
  moves: 4 | 8;
  wrap?: 'xy';
  /** Hexes, whose steps are six of the eight `moves`. */
  layout?: 'hex-odd-r';
  /** By tile. Any other tile but a wall costs its number, or 1. */
  costs?: Record<number, number>;
  stepPenalty?: StepPenalty;
}

/**
 * A textbook A* on typed arrays, which steps cell by cell and shares no code with the library. It judges answers
 * on maps too large for the tests' oracle. Tell it of penalties, fences and links before the first question.
 */
export class Referee {
  readonly map: TileMap;
  readonly moves: 4 | 8;
  private readonly wraps: boolean;
  private readonly isHex: boolean;
  private readonly diagonal: number;
  private readonly stepPenalty: StepPenalty | undefined;
  private readonly costs: Float64Array;
  private readonly cheapestCell: number;
  /** For each cell, a bit for each fenced side. */
  private readonly fences: Uint8Array;
  private readonly links = new Map<number, number[]>();
  /** For each cell and direction, where a legal step lands, or -1. */
  private table?: Int32Array;
  private readonly best: Float64Array;
  private readonly closed: Uint8Array;

  constructor(map: TileMap, { moves, wrap, layout, costs = {}, stepPenalty }: Movement) {
    this.stepPenalty = stepPenalty;
    this.map = map;
    this.moves = moves;
    this.wraps = wrap !== undefined;
    this.isHex = layout !== undefined;
    this.diagonal = this.isHex ? 1 : Math.SQRT2;
    this.costs = new Float64Array(map.tiles).map((tile) =>
      tile === WALL ? Infinity : (costs[tile] ?? Math.max(tile, 1)),
    );
    this.cheapestCell = this.costs.reduce((a, b) => Math.min(a, b));
    this.fences = new Uint8Array(map.tiles.length);
    this.best = new Float64Array(map.tiles.length);
    this.closed = new Uint8Array(map.tiles.length);
  }

  setPenalty(cell: Cell, extra: number): void {
    this.costs[indexOf(this.map, cell)] += extra;
  }

  blockEdge(from: Cell, to: Cell): void {
    const side = STEP_X.findIndex((x, at) => from.x + x === to.x && from.y + STEP_Y[at] === to.y);
    this.fences[indexOf(this.map, from)] |= 1 << side;
    this.fences[indexOf(this.map, to)] |= 1 << (side ^ 2);
  }

  /** A link both ways that costs 1. */
  link(from: Cell, to: Cell): void {
    const [a, b] = [indexOf(this.map, from), indexOf(this.map, to)];
    this.links.set(a, [...(this.links.get(a) ?? []), b]).set(b, [...(this.links.get(b) ?? []), a]);
  }

  /** The cost of walking a path, or `NaN` if a move is illegal. */
  priceOf(path: readonly Cell[], turnCost = 0): number {
    let [price, heading] = [0, -1];
    for (let at = 1; at < path.length; at++) {
      const [from, to] = [indexOf(this.map, path[at - 1]), indexOf(this.map, path[at])];
      const direction = STEP_X.findIndex((_, each) => each < this.moves && this.step(from, each) === to);
      const stepped = direction < 0 ? Infinity : this.costOfStep(from, to, direction);
      price += Math.min(stepped, this.links.get(from)?.includes(to) ? 1 : Infinity);
      if (heading >= 0 && direction !== heading) price += turnCost;
      heading = direction;
    }
    return price < Infinity ? price : NaN;
  }

  /** The cost of a cheapest path: `Infinity` if there is none. */
  cheapest({ from, to }: Query): number {
    const { best, closed, moves, links } = this;
    const table = (this.table ??= this.tabulate());
    best.fill(Infinity);
    closed.fill(0);
    const open = new Heap();
    const reach = (cell: number, cost: number): void => {
      if (cost >= best[cell]) return;
      best[cell] = cost;
      // The nudge breaks ties towards the goal, and is far below what a check would notice.
      open.push(cell, cost + this.estimate(cell, to) * (1 + 1e-9));
    };
    reach(indexOf(this.map, from), 0);
    const goal = indexOf(this.map, to);
    for (let cell = open.pop(); cell >= 0 && cell !== goal; cell = open.pop()) {
      if (closed[cell]) continue;
      closed[cell] = 1;
      for (let direction = 0; direction < moves; direction++) {
        const next = table[cell * moves + direction];
        if (next >= 0 && !closed[next]) reach(next, best[cell] + this.costOfStep(cell, next, direction));
      }
      if (links.size > 0) for (const next of links.get(cell) ?? []) reach(next, best[cell] + 1);
    }
    return best[goal];
  }

  private tabulate(): Int32Array {
    const { costs, moves } = this;
    const table = new Int32Array(costs.length * moves);
    for (let cell = 0; cell < costs.length; cell++) {
      if (costs[cell] === Infinity) table.fill(-1, cell * moves, (cell + 1) * moves);
      else
        for (let direction = 0; direction < moves; direction++)
          table[cell * moves + direction] = this.step(cell, direction);
    }
    return table;
  }

  private costOfStep(from: number, to: number, direction: number): number {
    const extra = this.stepPenalty?.(cellAt(this.map, from), cellAt(this.map, to)) ?? 0;
    return this.costs[to] * (direction < 4 ? 1 : this.diagonal) + extra;
  }

  private estimate(cell: number, goal: Cell): number {
    if (this.links.size > 0) return 0;
    const { width, height } = this.map;
    const across = this.gap((cell % width) - goal.x, width);
    const down = this.gap(Math.floor(cell / width) - goal.y, height);
    const saved = this.moves === 8 ? (2 - this.diagonal) * Math.min(across, down) : 0;
    return (across + down - saved) * this.cheapestCell;
  }

  private gap(difference: number, length: number): number {
    const gap = Math.abs(difference);
    return this.wraps ? Math.min(gap, length - gap) : gap;
  }

  /** Where a step lands, or -1. A diagonal needs both ways round its corner. */
  private step(cell: number, direction: number): number {
    if (cell < 0) return -1;
    if (direction >= 4 && this.isHex) {
      const isOddRow = Math.floor(cell / this.map.width) % 2 === 1;
      if (STEP_X[direction] !== (isOddRow ? 1 : -1)) return -1;
    } else if (direction >= 4) {
      const a = direction - 4;
      const b = (a + 1) % 4;
      return Math.min(this.step(this.step(cell, a), b), this.step(this.step(cell, b), a));
    }
    const { width, height } = this.map;
    const x = (cell % width) + STEP_X[direction];
    const y = Math.floor(cell / width) + STEP_Y[direction];
    if (!this.wraps && (x < 0 || y < 0 || x === width || y === height)) return -1;
    const next = ((y + height) % height) * width + ((x + width) % width);
    return this.costs[next] === Infinity || (this.fences[cell] >> direction) & 1 ? -1 : next;
  }
}

/** A binary heap of cells. */
class Heap {
  private readonly cells: number[] = [];
  private readonly keys: number[] = [];
  private size = 0;

  push(cell: number, key: number): void {
    let at = this.size++;
    for (; at > 0 && this.keys[(at - 1) >> 1] > key; at = (at - 1) >> 1) this.move((at - 1) >> 1, at);
    this.cells[at] = cell;
    this.keys[at] = key;
  }

  /** -1 when it is empty. */
  pop(): number {
    if (this.size === 0) return -1;
    const { keys } = this;
    const [top, last] = [this.cells[0], --this.size];
    let at = 0;
    for (let child = 1; child < last; at = child, child = 2 * at + 1) {
      if (keys[child + 1] < keys[child]) child++;
      if (keys[child] >= keys[last]) break;
      this.move(child, at);
    }
    this.move(last, at);
    return top;
  }

  private move(from: number, to: number): void {
    this.cells[to] = this.cells[from];
    this.keys[to] = this.keys[from];
  }
}
