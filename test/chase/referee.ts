import { Chase, type Monster, type MonsterOptions, Pathfinder } from 'gridchase';
import {
  type Cell,
  costsTo,
  DIAGONALS,
  ModelMover,
  type MoverOptions,
  nameOf,
  NO_HEADING,
  priceOf,
  sameCell,
  sameFloor,
  sideNeighbors,
} from '../oracle/index.js';
import { at, type Setup, Twins } from '../support/index.js';

export interface Entry {
  monster: Monster;
  mover: ModelMover;
}

export const block = (left: number, top: number, width: number, height: number) =>
  Array.from({ length: width * height }, (_, n) => at(left + (n % width), top + Math.floor(n / width)));
export const cellOf = ({ x, y, z }: Cell) => at(x, y, z);

/** A chase beside a model of its world. Every `step` throws if it breaks a rule that holds for all chases. */
export class Referee extends Twins {
  readonly chase = new Chase(this.finder);
  entries: Entry[] = [];
  private readonly kinds = new Map<MoverOptions, [Pathfinder, ModelMover]>();

  static on(rows: string[], mover: MoverOptions = {}, grid: Setup['grid'] = {}) {
    return new Referee({ rows, mover, grid });
  }

  kindOf(kind?: MoverOptions): [Pathfinder, ModelMover] {
    if (!kind) return [this.finder, this.mover];
    if (!this.kinds.has(kind)) {
      this.kinds.set(kind, [new Pathfinder(this.grid, kind), new ModelMover(this.world, kind)]);
    }
    return this.kinds.get(kind)!;
  }

  add(cell: Cell, options: MonsterOptions = {}, kind?: MoverOptions) {
    const [finder, mover] = this.kindOf(kind);
    const monster = this.chase.add(cell, { ...options, finder });
    this.entries.push({ monster, mover });
    return monster;
  }

  remove(monster: Monster) {
    this.chase.remove(monster);
    this.entries = this.entries.filter((entry) => entry.monster !== monster);
  }

  fits(mover: ModelMover, cell: Cell, except?: Monster, layer = except?.layer ?? 'ground') {
    if (mover.bodyCost(cell) === Infinity) return false;
    const others = this.entries.filter(({ monster }) => monster !== except && monster.layer === layer);
    const held = new Set(others.flatMap((other) => bodyOf(other.mover, other.monster)));
    return bodyOf(mover, cell).every((name) => !held.has(name));
  }

  /** The placements in which a mover covers a target. */
  sourcesOf(mover: ModelMover, targets: Cell[]) {
    if ((mover.options.size ?? 1) === 1) return targets;
    const names = new Set(targets.map(nameOf));
    const covers = (cell: Cell) => bodyOf(mover, cell).some((name) => names.has(name));
    return this.world.cells().filter(covers);
  }

  /** The placements in which a walker has got to a place: that one or, if it does not fit, any that fits over it. */
  endsOf(mover: ModelMover, place: Cell) {
    const fitting = this.sourcesOf(mover, [place]).filter((cell) => mover.bodyCost(cell) < Infinity);
    return mover.bodyCost(place) < Infinity || fitting.length === 0 ? [place] : fitting;
  }

  /** Returns how many monsters moved. */
  step(target: Cell | Cell[] = []) {
    const before = this.entries.map(({ monster }) => ({ ...cellOf(monster), busy: monster.progress < 1 }));
    this.chase.step(target);
    const targets = new Set([target].flat().map(nameOf));
    const held = new Set<string>();
    const strides = new Set<string>();
    let moved = 0;
    this.entries.forEach(({ monster, mover }, place) => {
      const { stopAt, layer } = monster;
      const strideOf = (from: Cell, to: Cell) => `${layer} ${nameOf(from)}>${nameOf(to)}`;
      const from = before[place];
      const check = (holds: boolean, fault: string) => {
        if (!holds) throw new Error(`The monster going from ${nameOf(from)} to ${nameOf(monster)} ${fault}.`);
      };
      for (const name of new Set(bodyOf(mover, monster))) {
        check(!held.has(`${layer} ${name}`), 'overlaps another');
        held.add(`${layer} ${name}`);
      }
      check(this.chase.at(monster, layer) === monster, 'is not found by at()');
      check(monster.progress > 0 && monster.progress <= 1, `has progress ${monster.progress}`);
      const hasMoved = !sameCell(from, monster);
      const goesOn = from.busy && monster.speed > 0;
      check((monster.state === 'moving') === (hasMoved || goesOn), `is ${monster.state}`);
      check(from.busy || sameCell(monster.from, from), 'has the wrong from');
      if (!hasMoved) return;
      moved++;
      check(!from.busy, 'had not finished its last move');
      check(monster.speed > 0, 'is stunned');
      check(monster.intent !== 'hold' || monster.engage !== false, 'should hold');
      const price = priceOf(mover, [from, monster]);
      check(price < Infinity || walksOffWalls(mover, from, monster), 'made an illegal move');
      // Less than one step is carried over from the move before.
      const isOnTime = (time: number) => {
        const share = Math.min(1, monster.speed / time);
        return monster.progress > share - 1e-6 && monster.progress < 2 * share;
      };
      const times = timesOf(mover, from, monster);
      check(price === Infinity || times.some(isOnTime), `has done ${monster.progress} of ${times.join()}`);
      check(stopAt === 0 || !bodyOf(mover, monster).some((name) => targets.has(name)), 'trod on a target');
      const ends = mover.bodyAt(monster);
      const own = mover.bodyAt(from).map((start, part) => [start!, ends[part]!]);
      for (const [start, end] of own) {
        check(!strides.has(strideOf(end, start)), 'swapped places');
        for (const { x, y } of this.world.isHex ? [] : DIAGONALS) {
          const corner = this.world.cellAt(start.x + x, start.y + y, start.z);
          if (!corner || !sameCell(corner, end) || start.x === end.x || start.y === end.y) continue;
          const sides = [
            { ...start, y: end.y },
            { ...start, x: end.x },
          ];
          const crosses =
            strides.has(strideOf(sides[0], sides[1])) || strides.has(strideOf(sides[1], sides[0]));
          check(!crosses, 'crossed a diagonal');
        }
      }
      for (const [start, end] of own) strides.add(strideOf(start, end));
    });
    return moved;
  }

  run(steps: number, target: Cell | Cell[] = []) {
    for (let step = 0; step < steps; step++) this.step(target);
  }

  /** Steps until nobody has been moving for `calm` steps. Returns the last step in which anybody was. */
  settle(target: Cell | Cell[] = [], most = 600, calm = 40) {
    let last = 0;
    for (let step = 1; step <= last + calm; step++) {
      this.step(target);
      if (this.entries.some(({ monster }) => monster.state === 'moving')) last = step;
      if (last > most) throw new Error(`The chase is not at rest after ${most} steps.`);
    }
    return last;
  }

  /** What the model says that it costs a monster to get to what it wants. */
  costsFor({ mover }: Entry, intent: Cell | string, targets: Cell[]) {
    return costsTo(
      mover,
      typeof intent === 'object' ? this.endsOf(mover, intent) : this.sourcesOf(mover, targets),
    );
  }
}

export function bodyOf(mover: ModelMover, cell: Cell) {
  return mover.bodyAt(cell).flatMap((part) => (part ? nameOf(part) : []));
}

/** Whether a source is at most so many legal moves away, on the same floor. */
export function isWithinMoves(mover: ModelMover, cell: Cell, sources: Cell[], moves: number): boolean {
  if (sources.some((source) => sameCell(source, cell))) return true;
  return (
    moves > 0 &&
    mover
      .stepsFrom(cell)
      .some(({ to }) => sameFloor(cell, to) && isWithinMoves(mover, to, sources, moves - 1))
  );
}

/** How long each of the cheapest moves between two cells takes: its cost without penalties. */
function timesOf(mover: ModelMover, from: Cell, to: Cell) {
  const price = priceOf(mover, [from, to]);
  const cheapest = mover.stepsFrom(from).filter((step) => sameCell(step.to, to) && step.cost < price + 1e-9);
  const { costs, size, diagonalCost = Math.SQRT2 } = mover.options;
  const ground = new ModelMover(mover.world, { costs, size }).bodyCost(to);
  return cheapest.map(({ cost, heading }) =>
    heading === NO_HEADING ? cost : ground * (heading >= 4 && !mover.world.isHex ? diagonalCost : 1),
  );
}

/** Whether a big body with no legal move takes a straight step that brings it onto no new wall. */
function walksOffWalls(mover: ModelMover, from: Cell, to: Cell) {
  const side = sideNeighbors(mover.world, from).findIndex((next) => next !== undefined && sameCell(next, to));
  const before = bodyOf(mover, from);
  const isClear = (cell?: Cell) => cell && (before.includes(nameOf(cell)) || mover.cellCost(cell) < Infinity);
  return side >= 0 && mover.stepsFrom(from).length === 0 && mover.bodyAt(to).every(isClear);
}
