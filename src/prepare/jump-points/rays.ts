import { opposite } from '../../grid/geometry.js';
import { leadingDirections, listOf } from '../../search/forced-turns.js';
import { inTurn, type Work, WORK_TO_SKIP } from '../work.js';
import type { JumpPoints } from './jump-points.js';

/** It ends a list of finds. A find is 8 times a jump point, plus the direction in which a ray met it. */
const NONE = -1;
/** In expansions, for one cell along a ray. */
const WORK_A_STEP = 1 / 3;

/**
 * For every cell, the jump points at which a piece from it may end or, `backwards`, a piece to it may begin.
 *
 * A ray walks one run of a leg, and sends a branch along the other to both sides of every cell. What it finds
 * beyond a cell is what that cell's own ray finds, so all the cells on a line share one list.
 */
export interface Rays {
  readonly bytes: number;
  /** Writes the finds of all the rays from a cell, and returns how many there are. */
  cast(cell: number, found: number[]): number;
}

export function* traceRays(points: JumpPoints, backwards: boolean): Work<Rays> {
  const { steps, pointAt, graph } = points;
  const { offsets } = graph.geometry;
  const compass = listOf(graph.rules.directions);
  const turned = (direction: number, by: number): number =>
    compass.at((compass.indexOf(direction) + by) % compass.length)!;
  const leading = leadingDirections(graph.rules);
  const spines = listOf(backwards ? graph.rules.directions & ~leading : leading);
  const wanted = backwards ? points.departures : points.arrivals;
  const has = (masks: Uint8Array, cell: number, direction: number): boolean =>
    ((masks[cell] >> (backwards ? opposite(direction) : direction)) & 1) === 1;
  const findAt = (cell: number, direction: number): number =>
    has(wanted, cell, direction) ? 8 * pointAt[cell] + direction : NONE;
  function* branchesTo(direction: number): Work<Int32Array> {
    const offset = offsets[direction];
    const firsts = new Int32Array(steps.length).fill(NONE);
    yield* inTurn(steps.length, (done) => {
      // Against the branch, so that the next cell along it is always done.
      const cell = offset < 0 ? done : steps.length - 1 - done;
      if ((steps[cell] >> direction) & 1) {
        const find = findAt(cell + offset, direction);
        firsts[cell] = find === NONE ? firsts[cell + offset] : find;
      }
      return WORK_TO_SKIP;
    });
    return firsts;
  }

  const count = spines.length;
  // Where the list of each ray begins, at `count * cell + ray`.
  const heads = new Int32Array(count * steps.length);
  const finds = [NONE];
  const add = (find: number): void => {
    if (find !== NONE) finds.push(find);
  };
  let right = yield* branchesTo(turned(spines[0], -1));
  for (const [ray, direction] of spines.entries()) {
    const left = right;
    right = yield* branchesTo(turned(direction, 1));
    yield* inTurn(steps.length, (first) => {
      if (steps[first] === 0 || (steps[first] >> opposite(direction)) & 1) return WORK_TO_SKIP;
      let work = 0;
      for (let cell = first; ; work += WORK_A_STEP) {
        // A cell's own left branch is the right branch of another of its rays.
        heads[count * cell + ray] = finds.length;
        add(right[cell]);
        if (((steps[cell] >> direction) & 1) === 0) break;
        cell += offsets[direction];
        add(findAt(cell, direction));
        // No piece passes through an arrival.
        const isHalt = has(points.arrivals, cell, direction);
        // Backwards, a piece may still bend into the cell at which the ray halts.
        if (backwards || !isHalt) add(left[cell]);
        if (backwards && isHalt) add(right[cell]);
        if (isHalt) finds.push(NONE);
      }
      finds.push(NONE);
      return work;
    });
  }
  return raysOf(count, heads, new Int32Array(finds));
}

function raysOf(count: number, heads: Int32Array, finds: Int32Array): Rays {
  return {
    bytes: heads.byteLength + finds.byteLength,
    cast(cell, found) {
      let size = 0;
      for (let ray = count * cell; ray < count * (cell + 1); ray++)
        for (let at = heads[ray]; finds[at] !== NONE; at++) found[size++] = finds[at];
      return size;
    },
  };
}
