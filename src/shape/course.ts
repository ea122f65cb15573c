import type { MoverGraph } from '../graph/mover-graph.js';
import type { Rules } from '../graph/rules.js';
import { lowestBit } from '../grid/bits.js';
import { SIDES } from '../grid/geometry.js';

const NORTHWARD = 0b1001_0001;
const SOUTHWARD = 0b0110_0100;

/**
 * The step that `'few-turns'` takes among equally cheap ones, which are a mask of directions. A fixed order
 * makes one bend on open ground. Diagonals come first, unless they are as cheap as sides: then one that
 * leads off the way may tie too, and a side never does.
 */
export function firstStep(rules: Rules, ties: number): number {
  const preferred = ties & (rules.diagonalCost > 1 ? ~SIDES : SIDES) || ties;
  return lowestBit(preferred & NORTHWARD || preferred & SOUTHWARD || preferred);
}

/** The step that points most nearly at `aim`. */
export function straightestStep(graph: MoverGraph, cell: number, ties: number, aim: number): number {
  const compass = graph.world.compass.measure(cell, aim);
  const { stepU, stepV, u, v } = compass;
  return bestStep(graph.rules, ties, (direction) => {
    const along = compass.dot(stepU[direction], stepV[direction], u, v);
    const square = compass.dot(stepU[direction], stepV[direction], stepU[direction], stepV[direction]);
    return (along * Math.abs(along)) / square;
  });
}

/** The `firstStep` of those with the highest score. */
function bestStep(rules: Rules, ties: number, scoreOf: (direction: number) => number): number {
  let best = 0;
  let most = -Infinity;
  for (let rest = ties; rest !== 0; rest &= rest - 1) {
    const direction = lowestBit(rest);
    const score = scoreOf(direction);
    if (score >= most) best = (score > most ? 0 : best) | (1 << direction);
    most = Math.max(most, score);
  }
  return firstStep(rules, best);
}

/** What a walker remembers in order to keep to a straight line. Give each one its own, and save `origin`. */
export class Course {
  /** The cell at which the line begins: -1 until there is one. */
  origin = -1;

  /**
   * The step that the mover's shape takes among equally cheap ones, which are a mask of directions. `aim` is
   * the cell that it is heading for, or -1. Both it and the walker may jump about between calls.
   */
  choose(graph: MoverGraph, cell: number, ties: number, aim: number): number {
    if (graph.rules.shape !== 'line' || aim < 0) return firstStep(graph.rules, ties);
    if (this.origin < 0) this.origin = cell;
    if ((ties & (ties - 1)) === 0) return lowestBit(ties);
    const { compass } = graph.world;
    const { u: goneU, v: goneV, stepU, stepV } = compass.measure(this.origin, cell);
    compass.measure(cell, aim);
    const u = goneU + compass.u;
    const v = goneV + compass.v;
    // How far the walker is to one side, times the line's length. Past a cell or so, it starts a new line.
    const offset = goneV * u - goneU * v;
    if (Math.abs(offset) > Math.abs(u) + Math.abs(v)) this.origin = cell;
    if (this.origin === cell) return straightestStep(graph, cell, ties, aim);
    return bestStep(
      graph.rules,
      ties,
      (direction) => -Math.abs(offset + stepV[direction] * u - stepU[direction] * v),
    );
  }
}
