import { Grid, Pathfinder } from 'gridchase';
import {
  type Answer,
  faultIn,
  ModelMover,
  ModelWorld,
  type MoverOptions,
  type Query,
  type WorldOptions,
} from '../oracle/index.js';
import type { Edit, Setup } from './generators.js';

/** A real grid and pathfinder beside their models, kept alike through edits. */
export class Twins {
  readonly grid: Grid;
  readonly finder: Pathfinder;
  readonly world: ModelWorld;
  readonly mover: ModelMover;
  /** What makes these twins again, with every edit so far. */
  readonly setup: Setup & { edits: Edit[] };

  constructor(setup: Setup) {
    this.setup = { ...setup, edits: [] };
    this.grid = gridOf(setup.rows, setup.grid);
    this.finder = new Pathfinder(this.grid, setup.mover);
    this.world = new ModelWorld(setup.rows, setup.grid);
    this.mover = new ModelMover(this.world, setup.mover);
    for (const edit of setup.edits ?? []) this.apply(edit);
  }

  apply(edit: Edit) {
    const [method, ...values] = edit;
    for (const target of method === 'setPenalty' ? [this.finder, this.mover] : [this.grid, this.world]) {
      Reflect.apply(Reflect.get(target, method), target, values);
    }
    this.setup.edits.push(edit);
  }

  /** Runs `findPath`, and throws unless the oracle agrees with it. */
  check(query: Query) {
    const result = this.finder.findPath(query.from, query.to, query.options);
    this.judge(result, query);
    return result;
  }

  /** Throws unless the oracle agrees with an answer that was got some other way. */
  judge(answer: Answer, query: Query) {
    const fault = faultIn(answer, this.mover, query);
    if (fault) throw new Error(`${fault}\n${print({ query, setup: this.setup })}`);
  }

  /** New twins with the same content and none of the history, as after loading a save. */
  reloaded() {
    const { world, mover } = this;
    const cells = world.cells();
    const edits = [
      ...world.links.map(({ from, to, cost, tag }): Edit => ['link', from, to, { cost, tag, oneWay: true }]),
      ...world.fences.map(({ from, to }): Edit => ['blockEdge', from, to, { oneWay: true }]),
      ...[...mover.penalties]
        .filter(([, extra]) => extra > 0)
        .map(([at, extra]): Edit => ['setPenalty', cells[at], extra]),
    ];
    return new Twins({ ...this.setup, rows: world.rows(), edits: edits.reverse() });
  }
}

/** JSON that keeps `Infinity` and cost functions readable. */
export function print(value: unknown) {
  return JSON.stringify(value, (_, part) =>
    part === Infinity || typeof part === 'function' ? String(part) : part,
  );
}

/** A grid from rows of text or, with `floors`, a stack of so many equal parts of them. */
export function gridOf(rows: readonly string[], { floors, ...options }: WorldOptions = {}): Grid {
  if (floors === undefined) return Grid.fromText(rows.join('\n'), options);
  const height = rows.length / floors;
  return Grid.stack(
    Array.from({ length: floors }, (_, z) => gridOf(rows.slice(z * height, (z + 1) * height), options)),
  );
}

/** A pathfinder on a map given as rows of text. */
export function finderOn(rows: readonly string[], mover: MoverOptions = {}, grid: WorldOptions = {}) {
  return new Pathfinder(gridOf(rows, grid), mover);
}

export const openRows = (width: number, height = width) => Array<string>(height).fill('.'.repeat(width));
export const at = (x: number, y: number, z?: number) => (z === undefined ? { x, y } : { x, y, z });
