import { Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { Cell } from '../grid/types.js';
import { countCells, endOf, listCells, type Route } from '../search/route.js';
import { joinSides, splitDiagonals } from './diagonals.js';
import { type Fan, fanWith, fansOf } from './fans.js';
import { dropTurns } from './few-turns.js';
import { Slate } from './slate.js';
import { Stretch } from './stretch.js';
import { pullTaut } from './taut.js';
import { cellsOf, type Section, sectionsOf } from './walk.js';

/** Equal sums that were added in another order differ by less than this share. */
export const ROUNDING = 2 ** -40;

/** The cells of a path that has a route's ends and cost, and the mover's shape. */
export function shapedCells(graph: MoverGraph, route: Route, turnCost = 0): Cell[] {
  const { waypoints } = route;
  const { shape, diagonals, diagonalCost } = graph.rules;
  // A solver's legs have few turns already, unless a diagonal is so cheap that they may swing.
  const hasShape = shape === 'few-turns' && !(diagonals && diagonalCost === 1) && hasLegs(waypoints);
  if (waypoints.length === 1 || (hasShape && waypoints.length === 2 && graph.geometry.flat))
    return listCells(graph, route);
  const direct = directWay(graph, route, turnCost);
  if (direct !== undefined) return direct;
  // Where turns cost, they are part of the answer.
  if (hasShape || turnCost > 0) return listCells(graph, route);
  const slate = Slate.borrow(countCells(graph, waypoints));
  const sections = sectionsOf(graph, waypoints, slate.directions);
  for (const section of sections) if (section.directions.length > 1) reshape(graph, section, slate);
  const cells = cellsOf(graph, sections);
  slate.giveBack();
  return cells;
}

function hasLegs(waypoints: readonly number[]): boolean {
  for (let at = 1; at < waypoints.length; at++) if (waypoints[at] >= 0) return true;
  return false;
}

/** The path that an empty map would give, whoever asked, if it is clear and costs what the route does. */
function directWay(graph: MoverGraph, route: Route, turnCost: number): Cell[] | undefined {
  const { geometry, rules } = graph;
  const start = route.waypoints[0];
  const end = endOf(route);
  const price = graph.costAt(end);
  const { u, v, stepU, stepV } = graph.world.compass.measure(start, end);
  const metric = Metric.ofWalks(geometry, rules);
  const forTurns = route.cost - price * metric.across(Math.abs(u), Math.abs(v));
  if (forTurns > turnCost + ROUNDING * route.cost) return undefined;
  for (const fan of fansOf(rules).pairs) {
    const { base, plus } = fan;
    const area = stepU[base] * stepV[plus] - stepV[base] * stepU[plus];
    const bases = ((u * stepV[plus] - v * stepU[plus]) / area) | 0;
    const pluses = ((v * stepU[base] - u * stepV[base]) / area) | 0;
    if (bases < 0 || pluses < 0) continue;
    if (Math.abs(forTurns - (bases > 0 && pluses > 0 ? turnCost : 0)) > ROUNDING * route.cost)
      return undefined;
    const length = bases + pluses;
    const slate = Slate.borrow(length);
    const section = {
      start,
      isLinked: true,
      price,
      penalty: 0,
      directions: slate.directions.subarray(0, length),
    };
    const stretch = new Stretch(graph, section, fan, slate);
    const isLine = rules.shape === 'line' && turnCost === 0;
    // The mirror image breaks ties the other way, which may be the only way along the ragged edge of a hex map.
    const isClear =
      drawWhole(stretch.begin(start, fan), length, pluses, isLine) ||
      (!(isLine && geometry.flat) &&
        drawWhole(
          stretch.begin(start, { mask: fan.mask, base: plus, plus: base, minus: -1 }),
          length,
          bases,
          isLine,
        ));
    const cells = isClear ? cellsOf(graph, [section]) : undefined;
    slate.giveBack();
    return cells;
  }
  return undefined;
}

/** Fills a whole section with a line or with one bend, if that is clear. */
function drawWhole(stretch: Stretch, length: number, pluses: number, isLine: boolean): boolean {
  stretch.aside[length] = pluses;
  if (isLine ? stretch.drawLine(0, length) > 0 : !stretch.canBend(0, length, true)) return false;
  if (!isLine) stretch.drawBend(0, length, true);
  stretch.writeBack(0, length);
  return true;
}

function reshape(graph: MoverGraph, section: Section, slate: Slate): void {
  const { shape, diagonalCost } = graph.rules;
  const { pairs, triples, sides } = fansOf(graph.rules);
  const draw = shape === 'line' ? pullTaut : dropTurns;
  // Only a taut walk is sure not to swing, whatever the shape.
  if (triples !== undefined) redraw(graph, section, slate, triples, pullTaut);
  // Where a diagonal is as dear as two sides, any mix of the three ties, so it is shaped as sides alone at first.
  if (diagonalCost === 2) {
    splitDiagonals(graph, section);
    redraw(graph, section, slate, sides, draw);
    if (shape === 'line') joinSides(graph, section);
  }
  if (triples === undefined || shape !== 'line') redraw(graph, section, slate, pairs, draw);
}

/** Calls `draw` on each longest stretch of a section. A straight run between two belongs to both. */
function redraw(
  graph: MoverGraph,
  section: Section,
  slate: Slate,
  fans: readonly Fan[],
  draw: typeof pullTaut,
): void {
  const { geometry } = graph;
  const { directions } = section;
  const { length } = directions;
  const { aside } = slate;
  const stretch = new Stretch(graph, section, fans[0], slate);
  for (let first = 0, start = section.start; ;) {
    const heading = directions[first];
    let end = first + 1;
    while (end < length && directions[end] === heading) end++;
    if (end === length) return;
    const fan = fanWith(fans, heading, directions[end]);
    if (fan === undefined) {
      for (; first < end; first++) start = geometry.neighbor(start, heading);
      continue;
    }
    const { mask } = fan;
    const pluses = 1 << fan.plus;
    const minuses = mask ^ pluses ^ (1 << fan.base);
    stretch.begin(start, fan);
    let place = 0;
    for (end = first; end < length && (mask >> directions[end]) & 1;)
      aside[++end - first] = place +=
        ((pluses >> directions[end - 1]) & 1) - ((minuses >> directions[end - 1]) & 1);
    draw(stretch, end - first);
    stretch.writeBack(first, end - first);
    if (end === length) return;
    let lastRun = end - 1;
    while (lastRun > first && directions[lastRun - 1] === directions[lastRun]) lastRun--;
    start = stretch.cellAt(lastRun - first, aside[lastRun - first]);
    first = lastRun;
  }
}
