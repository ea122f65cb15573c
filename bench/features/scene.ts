import { type Cell, Grid, type GridOptions, type MoverOptions, Pathfinder, type Result } from 'gridchase';
import {
  type Query as Question,
  faultIn,
  faultInPath,
  ModelMover,
  ModelWorld,
} from '../../test/oracle/index.js';
import { withTerrain } from '../support/generate.js';
import { type BenchMap, cellAt, rowsOf, WALL } from '../support/map.js';
import { Random } from '../support/random.js';

export type { Question };

/** The edits that a scene may make, to the library's grid and to the oracle's alike. */
export interface Editor {
  link(from: Cell, to: Cell): void;
  blockEdge(from: Cell, to: Cell, options: { oneWay: boolean }): void;
}

/** A world and a mover. By default: 4-way moves on uniform ground. */
export interface Rules {
  terrain?: boolean;
  grid?: Pick<GridOptions<string>, 'layout' | 'wrap'>;
  mover?: Omit<MoverOptions, 'costs' | 'links'> & { costs?: Record<string, number> };
  edit?: (editor: Editor, scene: Scene) => void;
  /** How many cells carry a penalty. */
  penalties?: number;
}

/** Above this many cells the oracle is too slow to find the cheapest cost, and only checks the steps. */
const ORACLE_LIMIT = 64 * 64;

/** A finder under some rules, with the tests' oracle beside it. */
export class Scene {
  readonly map: BenchMap;
  readonly finder: Pathfinder;
  readonly random = new Random(5);
  private readonly model: ModelMover;

  constructor(map: BenchMap, rules: Rules = {}) {
    this.map = rules.terrain ? withTerrain(map) : map;
    const lines = rowsOf(this.map).map((row) => row.map((tile) => '.#2?4'[tile]).join(''));
    const grid = Grid.fromText(lines.join('\n'), rules.grid);
    const world = new ModelWorld(lines, rules.grid);
    this.finder = new Pathfinder(grid, rules.mover);
    this.model = new ModelMover(world, rules.mover);
    const both: Editor = {
      link: (...args) => [grid, world].forEach((editor) => editor.link(...args)),
      blockEdge: (...args) => [grid, world].forEach((editor) => editor.blockEdge(...args)),
    };
    rules.edit?.(both, this);
    for (let i = 0; i < (rules.penalties ?? 0); i++) {
      const cell = this.floor();
      for (const mover of [this.finder, this.model]) mover.setPenalty(cell, 5);
    }
  }

  /** A random open cell. */
  floor(): Cell {
    return this.pick((tile) => tile !== WALL);
  }

  /** A random wall. */
  wall(): Cell {
    return this.pick((tile) => tile === WALL);
  }

  /** Whether the mover's whole body fits on a cell. */
  fits(cell: Cell): boolean {
    return this.model.bodyCost(cell) < Infinity;
  }

  ask({ from, to, options }: Question): Result {
    return this.finder.findPath(from, to, options);
  }

  /** Throws unless the oracle accepts the answer. */
  check(question: Question, answer = this.ask(question)): void {
    const judge = this.map.tiles.length <= ORACLE_LIMIT ? faultIn : faultInPath;
    const fault = judge(answer, this.model, question);
    if (fault) throw new Error(`Wrong answer on ${this.map.name} to ${JSON.stringify(question)}: ${fault}.`);
  }

  private pick(accept: (tile: number) => boolean): Cell {
    for (;;) {
      const index = this.random.below(this.map.tiles.length);
      if (accept(this.map.tiles[index])) return cellAt(this.map, index);
    }
  }
}
