import { WALL } from '../graph/cost-layer.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { STEP_X } from '../grid/geometry.js';
import type { Fan } from './fans.js';
import type { Slate } from './slate.js';
import { type Section, stepWithin } from './walk.js';

/** A line is nearer in angle to the diagonal than to the side once this share of its steps are diagonal. */
const HALF_WAY_ROUND = Math.SQRT2 - 1;

/**
 * Steps of one section within one fan. Any other legal walk between its ends, over ground of the same price,
 * costs the same, so parts of it can be drawn afresh. A place on it is a count of steps and how far aside it is.
 */
export class Stretch {
  /** How far aside the walk is after each count of steps. */
  readonly aside: Int32Array;
  private readonly trial: Int32Array;
  /** How far aside the last line was before and after the step that it could not take. */
  blockedFrom = 0;
  blockedTo = 0;
  fan: Fan;
  private readonly graph: MoverGraph;
  private readonly section: Section;
  /** Where it starts, in drawn coordinates. */
  private u = 0;
  private v = 0;
  /** The level of its price, where walls are all that can stop a step: -1 elsewhere. */
  private readonly level: number;

  constructor(graph: MoverGraph, section: Section, fan: Fan, slate: Slate) {
    const { geometry, terrain } = graph;
    this.graph = graph;
    this.section = section;
    this.fan = fan;
    this.aside = slate.aside;
    this.trial = slate.trial;
    const hasRules = graph.patch !== undefined || graph.stepPenalties.length > 0;
    const isPlain = geometry.flat && !hasRules && terrain.links.size === 0 && graph.world.fences.count === 0;
    this.level = isPlain ? terrain.costs.levelOf(section.price) : -1;
  }

  /** Becomes another stretch of its section. The caller fills in the rest of `aside`. */
  begin(start: number, fan: Fan): this {
    const { geometry } = this.graph;
    const y = geometry.yOf(start);
    this.fan = fan;
    this.u = geometry.uOf(start - y * geometry.width, y);
    this.v = geometry.vOf(start - y * geometry.width, y);
    this.aside[0] = 0;
    return this;
  }

  /** Writes its first so many steps into the section, from a place on. */
  writeBack(first: number, length: number): void {
    const { aside } = this;
    const { directions } = this.section;
    const { base, plus, minus } = this.fan;
    // A table in one number: a line's turns come too unevenly for a branch.
    const table = (minus & 15) | (base << 4) | (plus << 8);
    for (let at = 0; at < length; at++)
      directions[first + at] = (table >> (4 * (aside[at + 1] - aside[at] + 1))) & 15;
  }

  /** The cell at a place: -1 beyond an edge. */
  cellAt(steps: number, aside: number): number {
    const { geometry, world } = this.graph;
    const { stepU, stepV } = world.compass;
    const { base, plus } = this.fan;
    const u = this.u + (steps - aside) * stepU[base] + aside * stepU[plus];
    const v = this.v + (steps - aside) * stepV[base] + aside * stepV[plus];
    return geometry.indexAt(geometry.shiftsRows ? u >> 1 : u, geometry.shiftsColumns ? v >> 1 : v);
  }

  /** Whether the ground at a place has the stretch's price. */
  isEven(steps: number, aside: number): boolean {
    const cell = this.cellAt(steps, aside);
    return cell >= 0 && this.graph.costAt(cell) === this.section.price;
  }

  /** The direction of the walk's step after so many. */
  directionAt(steps: number): number {
    const change = this.aside[steps + 1] - this.aside[steps];
    return change === 0 ? this.fan.base : change > 0 ? this.fan.plus : this.fan.minus;
  }

  /** Where a step that stays on the grid lands: -1 if it is not allowed, or has another cost. */
  step(cell: number, direction: number): number {
    const { graph, level } = this;
    if (level < 0) return stepWithin(graph, this.section, cell, direction);
    const { levels } = graph.terrain.costs;
    const next = cell + graph.geometry.offsets[direction];
    if (levels[next] === WALL) return -1;
    const across = STEP_X[direction];
    const isWide = direction < 4 || (levels[cell + across] !== WALL && levels[next - across] !== WALL);
    return isWide && levels[next] === level ? next : stepWithin(graph, this.section, cell, direction);
  }

  /**
   * Draws the straight line between two places of the walk in its stead, and gives 0. If the line is blocked it
   * changes nothing, and gives a count of steps that it failed to reach. It looks beyond `suspect` first.
   */
  drawLine(from: number, to: number, suspect = from): number {
    const { aside, trial } = this;
    // Only from its third step on is a line the same whatever its first.
    const middle = suspect >= from + 2 ? suspect : from;
    const blocked =
      this.trace(from, to, middle, to) || (middle > from ? this.trace(from, to, from, middle) : 0);
    if (blocked === 0) for (let at = from + 1; at < to; at++) aside[at] = trial[at];
    return blocked;
  }

  /** Tries the steps of a line that lie between two counts, and notes them in `trial`. It steps as a `Course` does. */
  private trace(from: number, to: number, first: number, last: number): number {
    const { aside, trial, fan, graph, level } = this;
    const { base } = fan;
    const length = to - from;
    const sign = aside[to] < aside[from] ? -1 : 1;
    const turns = (aside[to] - aside[from]) * sign;
    const turn = sign > 0 ? fan.plus : fan.minus;
    // Bresenham's error, doubled: the line turns aside when it is above 0. A tie goes to the preferred step.
    const owed = 2 * turns * (first - from) - length + (fan.minus < 0 ? 1 : 0);
    const taken = Math.ceil(owed / (2 * length)) | 0;
    let error = (owed + 2 * (turns - taken * length)) | 0;
    let place = sign < 0 ? aside[from] - taken : aside[from] + taken;
    // The first step is the nearest in angle, which differs only where sides mix with longer diagonals.
    const isByAngle = first === from && graph.rules.diagonals && turn < 4 !== base < 4;
    const startsDiagonally = (base < 4 ? turns : length - turns) > HALF_WAY_ROUND * length;
    // All ones on a step that turns aside, and otherwise 0.
    let turning = (isByAngle ? startsDiagonally === base < 4 : error > 0) ? -1 : 0;
    const { levels } = graph.terrain.costs;
    const offset = graph.geometry.offsets[base];
    const swerve = graph.geometry.offsets[turn] - offset;
    const across = turn < 4 ? 0 : STEP_X[turn];
    const isPlain = level >= 0 && base < 4;
    let cell = this.cellAt(first, place);
    // Beyond the edge of a hex map there is no step to try, and the part before says where the line left it.
    if (cell < 0) return 0;
    for (let at = first + 1; at <= last; at++) {
      // `step`, unrolled for wide and even ground.
      let next = cell + offset + (swerve & turning);
      const beside = across & turning;
      if (
        !isPlain ||
        levels[next] !== level ||
        levels[cell + beside] === WALL ||
        levels[next - beside] === WALL
      )
        next = this.step(cell, turning === 0 ? base : turn);
      if (next < 0) {
        this.blockedFrom = place;
        this.blockedTo = place + (sign & turning);
        return at;
      }
      cell = next;
      trial[at] = place += sign & turning;
      error += 2 * (turns - (length & turning));
      turning = (0 - error) >> 31;
    }
    return 0;
  }

  /** Whether one bend can join two places of the walk, with its `plus` steps first or last. */
  canBend(from: number, to: number, plusFirst: boolean): boolean {
    const { aside, fan } = this;
    const elbow = this.elbowOf(from, to, plusFirst);
    let cell = this.cellAt(from, aside[from]);
    for (let at = from; at < to && cell >= 0; at++)
      cell = this.step(cell, at < elbow === plusFirst ? fan.plus : fan.base);
    return cell >= 0;
  }

  /** Draws such a bend in the walk's stead, and gives the count of steps at which it turns. */
  drawBend(from: number, to: number, plusFirst: boolean): number {
    const { aside } = this;
    const elbow = this.elbowOf(from, to, plusFirst);
    for (let at = from; at < to; at++) aside[at + 1] = aside[at] + (at < elbow === plusFirst ? 1 : 0);
    return elbow;
  }

  private elbowOf(from: number, to: number, plusFirst: boolean): number {
    const turns = this.aside[to] - this.aside[from];
    return plusFirst ? from + turns : to - turns;
  }
}
