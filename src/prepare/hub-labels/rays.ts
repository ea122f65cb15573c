import { opposite } from '../../grid/geometry.js';
import { leadingDirections, opposites } from '../../search/forced-turns.js';
import type { JumpPoints } from './jump-points.js';

/** It ends a list of finds. A find is 8 times a jump point, plus the direction in which a ray met it. */
const NONE = -1;

/**
 * For every cell, the jump points at which a piece from it may end or, `backwards`, a piece to it may begin.
 *
 * A ray walks one run of a leg, and sends a branch along the other to both sides of every cell. What it finds
 * beyond a cell is what that cell's own ray finds, so all the cells on a line share one list.
 */
export class Rays {
  readonly count: number;
  /** Where the list of each ray begins, at `count * cell + ray`. */
  readonly heads: Int32Array;
  readonly finds: Int32Array;

  constructor(points: JumpPoints, backwards: boolean) {
    const { steps, pointAt, graph } = points;
    const { offsets } = graph.geometry;
    const compass = graph.rules.diagonals ? [0, 4, 1, 5, 2, 6, 3, 7] : [0, 1, 2, 3];
    const turned = (direction: number, by: number): number =>
      compass.at((compass.indexOf(direction) + by) % compass.length)!;
    const leading = leadingDirections(graph.rules);
    const spines = compass.filter((direction) => ((leading >> direction) & 1) !== Number(backwards));
    const wanted = backwards ? points.departures.map(opposites) : points.arrivals;
    // No piece passes through an arrival.
    const halts = backwards ? points.arrivals.map(opposites) : wanted;
    const findAt = (cell: number, direction: number): number =>
      (wanted[cell] >> direction) & 1 ? 8 * pointAt[cell] + direction : NONE;
    const branchesTo = (direction: number): Int32Array => {
      const offset = offsets[direction];
      const firsts = new Int32Array(steps.length).fill(NONE);
      // Against the branch, so that the next cell along it is always done.
      for (let done = 0; done < steps.length; done++) {
        const cell = offset < 0 ? done : steps.length - 1 - done;
        if (((steps[cell] >> direction) & 1) === 0) continue;
        const find = findAt(cell + offset, direction);
        firsts[cell] = find === NONE ? firsts[cell + offset] : find;
      }
      return firsts;
    };

    this.count = spines.length;
    this.heads = new Int32Array(this.count * steps.length);
    const finds = [NONE];
    const add = (find: number): void => {
      if (find !== NONE) finds.push(find);
    };
    let right = branchesTo(turned(spines[0], -1));
    spines.forEach((direction, ray) => {
      const left = right;
      right = branchesTo(turned(direction, 1));
      for (let first = 0; first < steps.length; first++) {
        if (steps[first] === 0 || (steps[first] >> opposite(direction)) & 1) continue;
        for (let cell = first; ;) {
          // A cell's own left branch is the right branch of another of its rays.
          this.heads[this.count * cell + ray] = finds.length;
          add(right[cell]);
          if (((steps[cell] >> direction) & 1) === 0) break;
          cell += offsets[direction];
          add(findAt(cell, direction));
          const isHalt = (halts[cell] >> direction) & 1;
          // Backwards, a piece may still bend into the cell at which the ray halts.
          if (backwards || !isHalt) add(left[cell]);
          if (backwards && isHalt) add(right[cell]);
          if (isHalt) finds.push(NONE);
        }
        finds.push(NONE);
      }
    });
    this.finds = Int32Array.from(finds);
  }

  get bytes(): number {
    return this.heads.byteLength + this.finds.byteLength;
  }

  /** Writes the finds of all the rays from a cell, and returns how many there are. */
  cast(cell: number, found: number[]): number {
    const { count, heads, finds } = this;
    let size = 0;
    for (let ray = count * cell; ray < count * (cell + 1); ray++)
      for (let at = heads[ray]; finds[at] !== NONE; at++) found[size++] = finds[at];
    return size;
  }
}
