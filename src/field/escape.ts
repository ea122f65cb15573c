import { AT_SOURCE, type DistanceField } from './distance-field.js';

/** What a unit of distance from the threat is worth, in units of running. Above 1, a far refuge beats a near one. */
const WORTH_OF_DISTANCE = 1.25;

/** Which cells of a threat's field matter, by their cost. */
export interface EscapeLimits {
  /** No way leads through those up to this. */
  readonly clearance: number;
  /** Refuges lie from the floor up to the horizon. */
  readonly floor: number;
  readonly horizon: number;
}

const EVERYWHERE: EscapeLimits = { clearance: AT_SOURCE, floor: 0, horizon: Infinity };

/**
 * Starts a field that leads away from another's sources, and never through them. Every cell within limits is a
 * refuge, at a handicap for being nearer than the farthest, so the way down leads to the best refuge for the run
 * it takes. The result does not depend on how far `threat` had already spread.
 */
export function startEscape(escape: DistanceField, threat: DistanceField, limits = EVERYWHERE): void {
  const { costs } = threat;
  const { clearance, floor, horizon } = limits;
  while (threat.frontier <= horizon && threat.frontier < Infinity) threat.advance();
  const { queue } = threat;
  const refuges: number[] = [];
  let farthest = 0;
  escape.restart([]);
  for (let place = 0; place < queue.size; place++) {
    const cell = queue.cellAt(place);
    const cost = costs[cell];
    if (cost <= clearance) escape.bar(cell);
    else if (cost >= floor && cost <= horizon) {
      refuges.push(cell);
      farthest = Math.max(farthest, cost);
    }
  }
  for (const cell of refuges) escape.offer(cell, WORTH_OF_DISTANCE * (farthest - costs[cell]) + AT_SOURCE);
}
