import { WALL } from '../graph/cost-layer.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { STEP_X } from '../grid/geometry.js';
import type { Fan } from './fans.js';
import { type Section, stepWithin } from './walk.js';

/** A line is nearer in angle to the diagonal than to the side once this share of its steps are diagonal. */
const HALF_WAY_ROUND = Math.SQRT2 - 1;

/**
 * Steps of one section within one fan. Any other legal walk between its ends, over ground of the same price,
 * costs the same, so parts of it can be drawn afresh. A place on it is a count of steps and how far aside it is.
 */
export class Stretch {
  /** How far aside the walk is after each count of steps. */
  readonly aside: number[];
  /** How far aside the last line was before and after the step that it could not take. */
  blockedFrom = 0;
  blockedTo = 0;
  readonly fan: Fan;
  private readonly graph: MoverGraph;
  private readonly section: Section;
  /** Where it starts, in drawn coordinates. */
  private readonly u: number;
  private readonly v: number;
  /** The level of its price, where walls are all that can stop a step: -1 elsewhere. */
  private readonly level: number;

  constructor(graph: MoverGraph, section: Section, fan: Fan, start: number, aside: number[]) {
    const { geometry, terrain } = graph;
    const y = geometry.yOf(start);
    this.graph = graph;
    this.section = section;
    this.fan = fan;
    this.aside = aside;
    this.u = geometry.uOf(start - y * geometry.width, y);
    this.v = geometry.vOf(start - y * geometry.width, y);
    const hasRules = graph.patch !== undefined || graph.stepPenalties.length > 0;
    const isPlain = geometry.flat && !hasRules && terrain.links.size === 0 && graph.world.fences.count === 0;
    this.level = isPlain ? terrain.costs.levelOf(section.price) : -1;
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
   * changes nothing, and gives the count of steps that it failed to reach. It steps just as a `Course` does.
   */
  drawLine(from: number, to: number): number {
    const { aside, fan } = this;
    const length = to - from;
    const sign = aside[to] < aside[from] ? -1 : 1;
    const turns = (aside[to] - aside[from]) * sign;
    const turn = sign > 0 ? fan.plus : fan.minus;
    // Bresenham's error, doubled: the line turns aside when it is above 0. A tie goes to the preferred step.
    const start = 2 * turns - length + (fan.minus < 0 ? 1 : 0);
    const diagonals = turn < 4 ? length - turns : turns;
    const mixesLengths = this.graph.rules.diagonals && turn < 4 !== fan.base < 4;
    const turnsFirst = mixesLengths ? diagonals > HALF_WAY_ROUND * length === turn >= 4 : start > 0;
    let cell = this.cellAt(from, aside[from]);
    for (let at = from + 1, error = start, place = aside[from], turning = turnsFirst; at <= to; at++) {
      cell = this.step(cell, turning ? turn : fan.base);
      if (cell < 0) {
        this.blockedFrom = place;
        this.blockedTo = turning ? place + sign : place;
        return at;
      }
      if (turning) place += sign;
      error += 2 * (turning ? turns - length : turns);
      turning = error > 0;
    }
    for (let at = from + 1, error = start, turning = turnsFirst; at < to; at++) {
      aside[at] = turning ? aside[at - 1] + sign : aside[at - 1];
      error += 2 * (turning ? turns - length : turns);
      turning = error > 0;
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
