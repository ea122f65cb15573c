import { Slider } from './slide.js';
import type { Space } from './space.js';
import { Tautener } from './taut.js';

/** What one kind of body routes and slides with on one floor. None of it looks beyond that floor. */
export class Floor {
  readonly space: Space;
  readonly tautener: Tautener;
  readonly slider: Slider;

  constructor(space: Space) {
    this.space = space;
    this.tautener = new Tautener(space);
    this.slider = new Slider(space);
  }
}
