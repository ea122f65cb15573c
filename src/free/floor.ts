import { Slider } from './slide.js';
import type { Space } from './space.js';
import { Tautener } from './taut.js';

/** What one kind of body routes and slides with on one floor. None of it looks beyond that floor. */
export interface Floor {
  readonly space: Space;
  readonly tautener: Tautener;
  readonly slider: Slider;
}

export function floorOf(space: Space): Floor {
  return { space, tautener: new Tautener(space), slider: new Slider(space) };
}
