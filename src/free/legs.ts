import { answerAtOnce } from '../finder/ask.js';
import type { Planner } from '../finder/planner.js';
import { Query } from '../finder/query.js';
import { cellsOf, questionOf } from '../pursuit/find-cells.js';
import { headingOf, runsOfLeg, stepsOf } from '../search/runs.js';
import { type ClearPoint, openPlacementAt } from './clear-point.js';
import { distanceBetween } from './points.js';
import { SKIN, type Space } from './space.js';
import { type Tautener, VERGE } from './taut.js';
import type { Point } from './types.js';

/**
 * A cheapest path of placements, if there is one. On even ground with no links or ledges it lists only those at
 * which it may turn.
 */
export function findCells(
  planner: Planner,
  start: number,
  goals: readonly number[],
  closest?: boolean,
): number[] | undefined {
  const { geometry, terrain } = planner.graph;
  const question = questionOf(planner, start, goals, closest);
  // Paths that tie in cells may differ for a body that walks them, so take the one that `findPath` gives.
  if (!terrain.costs.uniform || terrain.links.size > 0 || terrain.hasOneWayFences)
    return cellsOf(planner, question);
  const { route } = answerAtOnce(new Query(planner, question, false));
  if (route === undefined) return undefined;
  const cells = [start];
  for (const to of route.waypoints.slice(1)) {
    const from = cells.at(-1)!;
    const [lead] = runsOfLeg(planner.graph, from, to);
    const turn = geometry.neighbor(from, headingOf(lead), stepsOf(lead));
    if (turn !== from && turn !== to) cells.push(turn);
    cells.push(to);
  }
  return cells;
}

/**
 * Turns a path of placements into strings of clear lines, one for each leg between links. They bend where the
 * path does, and where the ground changes, so that each stretch of one cost can be pulled taut by itself. The
 * first point after a link has the `z` of its leg.
 */
export function legsOf(space: Space, start: Point, cells: readonly number[], end: Point): Point[][] {
  const { costs, geometry } = space.graph.terrain;
  let leg = [start];
  const legs = [leg];
  let lastStep = 0;
  for (let at = 1; at < cells.length; at++) {
    const from = cells[at - 1];
    const to = cells[at];
    const isHop = space.graph.linkBetween(from, to);
    if (isHop || at === 2 || to - from !== lastStep) leg.push(space.middleOf(from));
    lastStep = to - from;
    if (isHop) {
      leg = [{ ...space.middleOf(to), z: geometry.zOf(to) }];
      legs.push(leg);
    } else if (costs.at(from) !== costs.at(to)) {
      const a = space.middleOf(from);
      const b = space.middleOf(to);
      const share = costs.at(from) < costs.at(to) ? 0.5 - VERGE : 0.5 + VERGE;
      leg.push({ x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) });
    }
  }
  leg.push(space.middleOf(cells.at(-1)!), end);
  return legs;
}

/**
 * The bends of a leg that a body at a point has yet to steer for. One that only leans on a wall slides along it, so
 * that leaves out where it joins the string. One that is astride a ledge may not be able to get back to the middle of
 * its placement, so a string that leads there begins at the next.
 */
export function bendsAhead(
  tautener: Tautener,
  from: Point,
  start: ClearPoint,
  leg: Point[],
  reach: number,
): Point[] {
  const { space } = tautener.sweep;
  const bends = tautener.pull(leg, reach);
  if (openPlacementAt(space, from) < 0 && distanceBetween(from, start) > space.half) return bends;
  const ahead = bends.filter((bend) => distanceBetween(bend, start) > SKIN);
  const turnsBack =
    space.isOnLedge(start.cell) && ahead.length > 1 && distanceBetween(ahead[0], leg[1]) === 0;
  return turnsBack ? tautener.pull(leg.slice(2), reach) : ahead;
}
