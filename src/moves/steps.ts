import type { Fences } from '../grid/fences.js';
import { type Geometry, SIDES } from '../grid/geometry.js';
import type { World } from '../grid/world.js';
import { footprint, forEachInBlock } from './bodies.js';
import type { Rules } from '../graph/rules.js';

/** The movement rules: which steps are legal from a cell, given which of its neighbours are open. */
export class StepRules {
  private readonly geometry: Geometry;
  private readonly fences: Fences;
  private readonly rules: Rules;

  constructor({ geometry, fences }: World, rules: Rules) {
    this.geometry = geometry;
    this.fences = fences;
    this.rules = rules;
  }

  /** `open` and the result are masks of directions. */
  legalSteps(cell: number, open: number): number {
    const fenced = this.fences.count > 0;
    const unfenced = fenced ? ~this.fencedAt(cell) : -1;
    if (!this.rules.diagonals) return open & unfenced;

    // Bit n stands for diagonal 4 + n. Its detours go by side n, or by the next side clockwise.
    const sides = open & SIDES;
    const firstClear = fenced ? this.unfencedDetours(cell, 0, 1) : SIDES;
    const secondClear = fenced ? this.unfencedDetours(cell, 1, 0) : SIDES;
    const first = firstClear & sides;
    const second = secondClear & ((sides >> 1) | (sides << 3));
    const { corners } = this.rules;
    const passable =
      corners === 'avoid' ? first & second : corners === 'cut' ? first | second : firstClear | secondClear;
    return (sides & unfenced) | (open & (passable << 4));
  }

  /** The sides on which a fence stops any cell of the body. */
  private fencedAt(cell: number): number {
    const { geometry, fences, rules } = this;
    if (rules.size === 1) return fences.at(cell);
    let fenced = 0;
    forEachInBlock(geometry, footprint(geometry, cell, rules.size), (under) => (fenced |= fences.at(under)));
    return fenced;
  }

  /** The diagonals n for which no fence crosses a step to side n + `outward` and then to n + `onward`. */
  private unfencedDetours(cell: number, outward: number, onward: number): number {
    const { geometry } = this;
    const fenced = this.fencedAt(cell);
    let clear = 0;
    for (let diagonal = 0; diagonal < 4; diagonal++) {
      const out = (diagonal + outward) & 3;
      const corner = geometry.beside(geometry.xOf(cell), geometry.yOf(cell), out);
      if (corner < 0 || (fenced >> out) & 1) continue;
      if (((this.fencedAt(corner) >> ((diagonal + onward) & 3)) & 1) === 0) clear |= 1 << diagonal;
    }
    return clear;
  }
}
