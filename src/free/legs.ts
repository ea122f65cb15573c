import { answerAtOnce, ask } from '../finder/ask.js';
import type { Planner } from '../finder/planner.js';
import { Query } from '../finder/query.js';
import { readQuestion } from '../finder/question.js';
import { directionOf } from '../grid/geometry.js';
import { type ClearPoint, openPlacementAt } from './clear-point.js';
import { distanceBetween } from './points.js';
import { SKIN, type Space } from './space.js';
import { Bend, VERGE } from './taut.js';
import type { Point } from './types.js';

/**
 * A cheapest path of placements, if there is one. On even ground with no links it lists only those at which it
 * may turn.
 */
export function findCells(
  planner: Planner,
  start: number,
  goal: number,
  closest: boolean,
): number[] | undefined {
  const { geometry, terrain } = planner.graph;
  const question = readQuestion(geometry, geometry.cellAt(start), geometry.cellAt(goal), { closest });
  // Paths that tie in cells may differ for a body that walks them, so take the one that `findPath` gives.
  if (!terrain.costs.uniform || terrain.links.size > 0)
    return ask(planner, question).path?.map((cell) => geometry.indexOf(cell, 'cell'));
  const { route } = answerAtOnce(new Query(planner, question, false));
  if (route === undefined) return undefined;
  const cells = [start];
  for (let at = 1; at < route.waypoints.length; at++) {
    const from = cells[cells.length - 1];
    const to = route.waypoints[at];
    const across = geometry.xOf(to) - geometry.xOf(from);
    const down = geometry.yOf(to) - geometry.yOf(from);
    const diagonals = Math.min(Math.abs(across), Math.abs(down));
    const turn = from + diagonals * (Math.sign(down) * geometry.width + Math.sign(across));
    if (turn !== from && turn !== to) cells.push(turn);
    cells.push(to);
  }
  return cells;
}

/**
 * Turns a path of placements into strings of clear lines, one for each leg between links. They bend where the
 * path does, and where the ground changes, so that each stretch of one cost can be pulled taut by itself.
 */
export function legsOf({ graph }: Space, start: Point, cells: readonly number[], end: Point): Bend[][] {
  const { costs, geometry } = graph.terrain;
  const uneven = !costs.uniform;
  const middleOf = (cell: number): Bend => new Bend(geometry.xOf(cell) + 0.5, geometry.yOf(cell) + 0.5);
  let leg = [bendAt(start)];
  const legs = [leg];
  let heading = -1;
  for (let at = 1; at < cells.length; at++) {
    const from = cells[at - 1];
    const to = cells[at];
    if (graph.linkBetween(from, to)) {
      leg.push(middleOf(from));
      legs.push((leg = [middleOf(to)]));
      heading = -1;
      continue;
    }
    const down = geometry.yOf(to) - geometry.yOf(from);
    const direction = directionOf(Math.sign(to - from - down * geometry.width), Math.sign(down));
    if (direction !== heading) leg.push(middleOf(from));
    heading = direction;
    if (!uneven || costs.at(from) === costs.at(to)) continue;
    const [a, b] = [middleOf(from), middleOf(to)];
    const share = costs.at(from) < costs.at(to) ? 0.5 - VERGE : 0.5 + VERGE;
    leg.push(new Bend(a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)));
  }
  leg.push(middleOf(cells[cells.length - 1]), bendAt(end));
  return legs;
}

/**
 * The bends that a body at a point has yet to steer for. One that only leans on a wall slides along it, so that
 * leaves out where it joins the string. So it does the middle of a placement on a ledge, which may be out of reach.
 */
export function bendsAhead(space: Space, from: Point, start: ClearPoint, bends: Point[]): Point[] {
  if (openPlacementAt(space, from) < 0 && distanceBetween(from, start) > space.half) return bends;
  const passed = space.isOnLedge(start.cell) ? space.middleOf(start.cell) : start;
  return bends.filter((bend) => distanceBetween(bend, start) > SKIN && distanceBetween(bend, passed) > SKIN);
}

function bendAt({ x, y }: Point): Bend {
  return new Bend(x, y);
}
