import type { Intent, Monster, MonsterOptions } from 'gridchase';
import { expect } from 'vitest';
import type { Cell, MoverOptions } from '../oracle/index.js';
import {
  type Random,
  randomCell,
  randomEdit,
  randomMover,
  randomOpenCell,
  randomSetup,
  stacked,
} from '../support/index.js';
import { Referee } from './referee.js';

const TEAMS = ['red', 'blue', 'green'];

export function tryAdd(random: Random, referee: Referee, options: MonsterOptions, kind?: MoverOptions) {
  const [, mover] = referee.kindOf(kind);
  const cell = randomOpenCell(random, mover);
  if (referee.fits(mover, cell, undefined, options.layer)) return referee.add(cell, options, kind);
  expect(() => referee.add(cell, options, kind)).toThrow(RangeError);
  return undefined;
}

/** Everything at once. A `plain` one has no teams, layers or lines of sight, and nobody goes nearer without a route. */
export class Melee {
  readonly referee: Referee;
  readonly kinds: (MoverOptions | undefined)[];
  targets: Cell[];
  private readonly plain: boolean;
  private readonly editShare: number;
  private readonly meetingPlace: Cell;

  constructor(random: Random, { plain = false, side = 12, most = 40, floors = 0 } = {}) {
    const setup = randomSetup(random, side);
    const referee = (this.referee = new Referee(floors > 0 ? stacked(random, setup, floors) : setup));
    this.plain = plain;
    this.kinds = [undefined, undefined, ...random.list(0, 2, () => randomMover(random, referee.world))];
    this.meetingPlace = randomOpenCell(random, referee.mover);
    random.list(1, random.pick([3, 12, most]), () => this.spawn(random));
    this.targets = random.list(0, 3, () => randomOpenCell(random, referee.mover));
    this.editShare = random.pick([0, 0.1, 1]);
  }

  /** What a game does between two steps. */
  meddle(random: Random) {
    const { referee } = this;
    this.targets = this.targets.map((cell) => this.wander(random, cell));
    if (random.chance(0.05)) this.targets = random.list(0, 2, () => randomCell(random, referee.world));
    if (random.chance(this.editShare)) referee.apply(randomEdit(random, referee.world));
    if (random.chance(0.1)) this.spawn(random);
    if (referee.entries.length === 0) return;
    const { monster, mover } = random.pick(referee.entries);
    const cell = randomCell(random, referee.world);
    if (random.chance(0.1)) monster.intent = this.intent(random, monster);
    if (random.chance(0.1) && !this.plain) monster.team = random.pick(TEAMS);
    if (random.chance(0.1) && !this.plain) monster.speed = random.pick([0, 0.4, 1]);
    if (random.chance(0.1) && referee.fits(mover, cell, monster)) referee.chase.place(monster, cell);
    if (random.chance(0.05)) referee.remove(monster);
  }

  private spawn(random: Random) {
    const stopAt = random.pick([1, 1, 1, 0, 2, 3]);
    const options = {
      speed: random.pick([1, 1, Infinity, Infinity, 0.4, 2.5]),
      stopAt,
      sight: random.pick([Infinity, Infinity, Infinity, 0, 3, 8]),
      intent: this.intent(random),
      closest: !this.plain && random.chance(0.8),
    };
    const more = {
      team: random.pick([undefined, ...TEAMS]),
      layer: random.pick([undefined, undefined, undefined, 'air']),
      needsSight: random.chance(0.2),
      memory: random.pick([0, 0, 4, Infinity]),
      keepAway: random.pick([0, 0, stopAt]),
      engage: random.chance(0.25) && random.pick([true, 'red', ['red', 'blue'], this.meetingPlace]),
    };
    tryAdd(random, this.referee, this.plain ? options : { ...options, ...more }, random.pick(this.kinds));
  }

  private intent(random: Random, self?: Monster): Intent {
    const { mover, chase } = this.referee;
    const place = () => randomOpenCell(random, mover);
    if (this.plain || random.chance(0.6)) {
      const shared = this.plain ? place() : this.meetingPlace;
      return random.pick(['chase', 'chase', 'chase', 'flee', 'hold', place(), place(), shared]);
    }
    if (random.chance(0.2)) return { patrol: random.list(1, 3, place) };
    if (random.chance(0.2)) return { wander: place(), within: random.pick([0, 3, Infinity]) };
    const others = chase.monsters.filter((other) => other !== self).slice(0, 3);
    const anywhere = randomCell(random, this.referee.world);
    const whom = random.pick([...TEAMS, ...others, TEAMS.slice(1), anywhere, anywhere]);
    return random.chance(0.7) ? { chase: whom } : { flee: whom };
  }

  private wander(random: Random, cell: Cell) {
    const steps = this.referee.mover.stepsFrom(cell);
    if (random.chance(0.05) || steps.length === 0) return randomCell(random, this.referee.world);
    return random.chance(0.3) ? cell : random.pick(steps).to;
  }
}
