import { Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { Cell } from '../grid/types.js';
import { endOf, listCells, type Route } from '../search/route.js';
import { joinSides, splitDiagonals } from './diagonals.js';
import { type Fan, fansOf } from './fans.js';
import { dropTurns } from './few-turns.js';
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
  if (direct !== undefined) return cellsOf(graph, [direct]);
  // Where turns cost, they are part of the answer.
  if (hasShape || turnCost > 0) return listCells(graph, route);
  const sections = sectionsOf(graph, waypoints);
  for (const section of sections) if (section.directions.length > 1) reshape(graph, section);
  return cellsOf(graph, sections);
}

function hasLegs(waypoints: readonly number[]): boolean {
  for (let at = 1; at < waypoints.length; at++) if (waypoints[at] >= 0) return true;
  return false;
}

/** The path that an empty map would give, whoever asked, if it is clear and costs what the route does. */
function directWay(graph: MoverGraph, route: Route, turnCost: number): Section | undefined {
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
    const section = {
      start,
      isLinked: true,
      price,
      penalty: 0,
      directions: new Array<number>(bases + pluses),
    };
    const isLine = rules.shape === 'line' && turnCost === 0;
    // The mirror image breaks ties the other way, which may be the only way along the ragged edge of a hex map.
    const mirror = { ...fan, base: plus, plus: base };
    return drawWhole(graph, section, fan, pluses, isLine) || drawWhole(graph, section, mirror, bases, isLine)
      ? section
      : undefined;
  }
  return undefined;
}

/** Fills a section with a line or with one bend, and says whether that is clear. */
function drawWhole(graph: MoverGraph, section: Section, fan: Fan, pluses: number, isLine: boolean): boolean {
  const { directions } = section;
  const { length } = directions;
  const stretch = new Stretch(graph, section, fan, section.start, new Array<number>(length + 1));
  stretch.aside[0] = 0;
  stretch.aside[length] = pluses;
  if (isLine ? stretch.drawLine(0, length) > 0 : !stretch.canBend(0, length, true)) return false;
  if (!isLine) stretch.drawBend(0, length, true);
  for (let at = 0; at < length; at++) directions[at] = stretch.directionAt(at);
  return true;
}

function reshape(graph: MoverGraph, section: Section): void {
  const { shape, diagonalCost } = graph.rules;
  const { pairs, triples, sides } = fansOf(graph.rules);
  const draw = shape === 'line' ? pullTaut : dropTurns;
  // Only a taut walk is sure not to swing, whatever the shape.
  if (triples !== undefined) redraw(graph, section, triples, pullTaut);
  // Where a diagonal is as dear as two sides, any mix of the three ties, so it is shaped as sides alone at first.
  if (diagonalCost === 2) {
    splitDiagonals(graph, section);
    redraw(graph, section, sides, draw);
    if (shape === 'line') joinSides(graph, section);
  }
  if (triples === undefined || shape !== 'line') redraw(graph, section, pairs, draw);
}

/** Calls `draw` on each longest stretch of a section. A straight run between two belongs to both. */
function redraw(graph: MoverGraph, section: Section, fans: readonly Fan[], draw: typeof pullTaut): void {
  const { geometry } = graph;
  const { directions } = section;
  const aside = new Array<number>(directions.length + 1);
  for (let first = 0, start = section.start; ;) {
    let end = first + 1;
    while (end < directions.length && directions[end] === directions[first]) end++;
    if (end === directions.length) return;
    const both = (1 << directions[first]) | (1 << directions[end]);
    const fan = fans.find(({ mask }) => (mask & both) === both);
    if (fan === undefined) {
      for (; first < end; first++) start = geometry.neighbor(start, directions[first]);
      continue;
    }
    aside[0] = 0;
    for (end = first; end < directions.length && (fan.mask >> directions[end]) & 1; end++) {
      const direction = directions[end];
      aside[end - first + 1] =
        aside[end - first] + (direction === fan.base ? 0 : direction === fan.plus ? 1 : -1);
    }
    const stretch = new Stretch(graph, section, fan, start, aside);
    draw(stretch, end - first);
    for (let at = first; at < end; at++) directions[at] = stretch.directionAt(at - first);
    if (end === directions.length) return;
    let lastRun = end - 1;
    while (lastRun > first && directions[lastRun - 1] === directions[lastRun]) lastRun--;
    start = stretch.cellAt(lastRun - first, aside[lastRun - first]);
    first = lastRun;
  }
}
