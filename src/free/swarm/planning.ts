import type { Planner } from '../../finder/planner.js';
import { leastOf } from '../../grid/arrays.js';
import { escapeAt, wayOut } from '../../pursuit/flight.js';
import { isWithin } from '../../pursuit/goal.js';
import { pursuerOf } from '../../pursuit/pursuer.js';
import type { Pursuit } from '../../pursuit/pursuit.js';
import { wayDown } from '../../pursuit/way-down.js';
import { clearEnd, clearPointIn, clearStart, openPlacementAt } from '../clear-point.js';
import { bendsAhead, findCells, legsOf } from '../legs.js';
import { distanceBetween, lengthOf } from '../points.js';
import { castRay } from '../ray.js';
import { SKIN, Space } from '../space.js';
import { ROUTE_REACH, Tautener } from '../taut.js';
import type { Point } from '../types.js';
import { BARRED, FULL, type Congestion } from './congestion.js';
import type { Particle } from './particle.js';
import type { Ending } from './plan.js';
import { GIVING_UP, PATIENCE } from './resting.js';

/** In cells of route. A plan lasts longer the more it cost and the more bodies there are, so all cost about this. */
const PLANNED_A_SECOND = 40_000;
const SHORTEST_INTERVAL = 0.1;
/** In cells: how far down a field all the bodies look together, and each at least. */
const FORESIGHT_OF_ALL = 4000;
const LEAST_FORESIGHT = 14;
/** A longer way of escape, pulled taut, might lead past the threat. */
const FORESIGHT_IN_FLIGHT = 6;

/** The placements that a body is to walk through, and what lies at their end. */
interface Way {
  readonly cells: number[];
  readonly ending: Ending;
  /** Where it ends, in placements, if not in the middle of the last. */
  readonly end?: Point;
}

/**
 * Gives bodies their plans. One is renewed by the clock and by what the body meets, and never because the map has a
 * new version, since a restored grid has one too.
 */
export class Planning {
  private readonly pursuit: Pursuit<Particle>;
  private readonly congestion: Congestion;

  constructor(pursuit: Pursuit<Particle>, congestion: Congestion) {
    this.pursuit = pursuit;
    this.congestion = congestion;
  }

  /** Notes where the body's target is now, and says whether it knows. */
  track(body: Particle): boolean {
    if (body.aim === 'hold') return true;
    const target = this.targetOf(body);
    if (target === undefined) return false;
    body.targetX = target.x;
    body.targetY = target.y;
    const { z = 0 } = target;
    if (z !== body.targetZ) body.plan.dueIn = 0;
    body.targetZ = z;
    return true;
  }

  /** Returns the placement that the route goes to next. */
  renew(body: Particle): number | undefined {
    const { plan, space, mover } = body;
    // One that has got there is itself the congestion, and must not be driven off by it.
    const isPlain = body.aim === 'flee' || (body.rank === 0 && !body.movesUp);
    const planner = isPlain ? mover.finder.plainPlanner : this.congestion.plannerFor(body);
    const count = this.pursuit.roster.members.length;
    // Finer cells show the same map, so they are worth no more planning.
    const { subdivide } = space.graph.world;
    const foresight =
      Math.max(LEAST_FORESIGHT, FORESIGHT_OF_ALL / count / subdivide) + body.stopAt / space.cellSize;
    plan.isCutOff = false;
    this.pickTarget(body, -1);
    const start = exitOf(body, planner);
    const way = body.aim === 'flee' ? this.wayAway(body) : this.wayTo(body, start, planner, foresight);
    const target = { x: body.targetX, y: body.targetY };
    const distance = plan.targetIndex < 0 ? Infinity : distanceBetween(body, target) / space.cellSize;
    const isNear = body.isChasing && !plan.isCutOff && distance < foresight && body.z === body.targetZ;
    // A wall that it is sent to is in range by the straight line, though no ray reaches into it.
    plan.isDirect = body.goal?.isExact
      ? isNear && (!body.needsSight || way.cells.length === 1)
      : isNear && !castRay(space, space.toCells(body), space.toCells(target));
    plan.isBarred = way.cells.some((cell, at) => at > 0 && isBarred(cell, body, planner));
    if (start !== body.cell) way.cells.unshift(body.cell);
    const drift = lengthOf(target.x - plan.targetX, target.y - plan.targetY) / body.radius;
    // Where its target has gone, it may fare better.
    body.circling = Math.max(0, body.circling - (GIVING_UP * drift) / 4);
    plan.targetX = target.x;
    plan.targetY = target.y;
    follow(body, way, new Space(planner.graph, mover.radius, mover.cellSize, body.z));
    const work = Math.max(
      way.cells.length,
      way.ending === 'more' ? 0 : plan.beyond / space.cellSize,
      LEAST_FORESIGHT,
    );
    // The ids spread the plans of a swarm that was added at once over many ticks.
    const spread = 0.75 + ((body.id * 37) % 64) / 128;
    // One that is held up keeps its plan for longer, or it would dither between the ways from two cells.
    const shortest = SHORTEST_INTERVAL * (subdivide + (2 * body.stall) / PATIENCE);
    plan.dueIn = spread * Math.max(shortest, (work * count) / PLANNED_A_SECOND);
    return way.cells[1];
  }

  private wayTo(body: Particle, cell: number, planner: Planner, foresight: number): Way {
    const { graph, goal, space } = body;
    if (goal === undefined) return search(body, cell, planner) ?? cutOff(body, [cell]);
    if (!graph.isOpen(cell) || (!body.closest && !goal.leadsFrom(cell)))
      return cutOff(body, [cell], space.toPlacements(body));
    if (!goal.leadsFrom(cell)) {
      const field = this.pursuit.fields.to(planner.graph, this.pursuit.standIn(body).sources);
      const cells = wayDown(field, cell, foresight);
      this.pickTarget(body, cells.at(-1)!);
      body.plan.isCutOff = true;
      return cells.length > foresight ? { cells, ending: 'more' } : cutOff(body, cells);
    }
    const isSingle = goal.cells.length === 1;
    const searched = (isSingle || goal.isExact) && !goal.isShared ? search(body, cell, planner) : undefined;
    if (searched !== undefined) return searched;
    // A wide field is too much work to spread whenever a target moves, so it leads to where they lately were.
    const { fields } = this.pursuit;
    const isNear =
      isSingle && isWithin(fields.to(planner.graph, goal.sources), cell, FULL * foresight * graph.cheapest);
    const isLate = !isNear && fields.to(planner.graph, goal.anchor).reach(cell, Infinity);
    const field = fields.to(planner.graph, isLate ? goal.anchor : goal.sources);
    const cells = wayDown(field, cell, foresight);
    if (cells.length > foresight) return { cells, ending: 'more' };
    const last = cells.at(-1)!;
    if (isSentInRange(body)) return endingNear(body, cells);
    this.pickTarget(body, last);
    // A big body's way ends as soon as it covers the target, and a target may have moved on.
    const end = clearEnd(body.targetSpace, targetInPlacements(body));
    const { sweep } = body.mover.floorAt(body.targetZ).tautener;
    const isJoined =
      end &&
      graph.geometry.sharesFloor(last, end.cell) &&
      (end.cell === last || !sweep.hits(space.middleOf(last), end));
    return isJoined ? { cells, ending: 'target', end } : (search(body, cell, planner) ?? cutOff(body, cells));
  }

  private wayAway(body: Particle): Way {
    const { cell, space } = body;
    const threat = this.pursuit.prepareFlight(body);
    if (threat === undefined) return cutOff(body, [cell], space.toPlacements(body));
    const escape = escapeAt(threat, cell);
    const cells = escape
      ? wayDown(escape, cell, FORESIGHT_IN_FLIGHT)
      : wayOut(threat, body).slice(0, FORESIGHT_IN_FLIGHT);
    if (cells.length === 1) return endingNear(body, cells, space.toPlacements(body));
    return { cells, ending: escape && cells.length <= FORESIGHT_IN_FLIGHT ? 'nearest' : 'more' };
  }

  /** Picks the body's own among the targets of its goal, given the cell at which its way ends, or -1. */
  private pickTarget(body: Particle, last: number): void {
    const { goal, plan } = body;
    plan.targetIndex = goal === undefined || goal.cells.length === 1 || body.task.point ? 0 : -1;
    if (goal === undefined) return;
    if (last >= 0 && plan.targetIndex < 0) plan.targetIndex = goal.cells.indexOf(goal.nearestBy(last));
    const isPoint =
      plan.targetIndex >= 0 && goal.owners.length === 0 && !body.task.point && !body.isRemembering;
    if (isPoint) plan.targetIndex = body.units.targets.nearestIn(goal.cells[plan.targetIndex], body);
    this.track(body);
  }

  private targetOf(body: Particle): Point | undefined {
    const { targetIndex } = body.plan;
    if (targetIndex < 0) return undefined;
    if (body.isRemembering) return body.middleOfCell(body.lastSeen);
    if (body.task.point !== undefined) return body.task.point;
    return body.goal!.owners.length === 0 ? body.units.targets.points[targetIndex] : targetBodyOf(body);
  }
}

/** The other body that one is after, if it knows which. */
export function targetBodyOf({ goal, plan: { targetIndex } }: Particle): Particle | undefined {
  const { owners } = goal!;
  return targetIndex >= 0 && targetIndex < owners.length
    ? (pursuerOf(owners[targetIndex]) as Particle)
    : undefined;
}

function targetInPlacements({ space, targetX, targetY }: Particle): Point {
  return space.toPlacements({ x: targetX, y: targetY });
}

function isBarred(cell: number, { graph }: Particle, planner: Planner): boolean {
  return planner.graph.costAt(cell) - graph.costAt(cell) > BARRED / 2;
}

/** Where a body's way starts. One in a barred cell is on one side of what bars it, and must leave by that side. */
function exitOf(body: Particle, planner: Planner): number {
  const { cell, graph, space } = body;
  if (!isBarred(cell, body, planner)) return cell;
  const from = space.toPlacements(body);
  const exits = graph
    .exitsFrom(cell)
    .filter((next) => graph.geometry.sharesFloor(cell, next) && !isBarred(next, body, planner));
  return leastOf(exits, (next) => distanceBetween(from, space.middleOf(next)))[0] ?? cell;
}

/** The way of a body's own to its target, if there is one. */
function search(body: Particle, start: number, planner: Planner): Way | undefined {
  if (isSentInRange(body)) {
    const cells = findCells(planner, start, body.goal!.cells);
    return cells && endingNear(body, cells);
  }
  const end = clearEnd(body.targetSpace, targetInPlacements(body));
  const cells = end && findCells(planner, start, [end.cell]);
  return cells && { cells, ending: 'target', end: end! };
}

/** Whether its goal is the cells from which it would be in range of a place. */
function isSentInRange({ aim, goal }: Particle): boolean {
  return aim === 'chase' && goal!.isExact;
}

/** A way that ends, by default, at the point of its last placement that is nearest to the target. */
function endingNear(
  body: Particle,
  cells: number[],
  end: Point = clearPointIn(body.space, cells.at(-1)!, targetInPlacements(body)),
): Way {
  return { cells, ending: 'nearest', end };
}

/** The same, for one that has no route. */
function cutOff(body: Particle, cells: number[], end?: Point): Way {
  body.plan.isCutOff = true;
  return endingNear(body, cells, end);
}

/** Pulls a way taut, as far as its first link, and makes that the body's plan. */
function follow(body: Particle, { cells, ending, end }: Way, space: Space): void {
  const { cell, plan } = body;
  const from = space.toPlacements(body);
  const here = { ...from, cell };
  const joint = (space.graph.isOpen(cell) && clearStart(space, from)) || here;
  // One that overlaps a ledge cannot slide to where its string begins, as it would along a wall, so it walks there.
  const start = body.floor.tautener.sweep.hits(from, joint) ? joint : here;
  const legs = legsOf(space, joint, cells, end ?? space.middleOf(cells.at(-1)!));
  const [leg] = legs;
  // Congestion must not put a kink in the last step.
  const tautener = cells.length > 2 ? new Tautener(space) : body.floor.tautener;
  // One that goes its own way takes the route that `findRoute` gives. A horde could not afford that.
  const reach = ending === 'target' && !body.goal?.isShared ? ROUTE_REACH : 0;
  const bends = bendsAhead(tautener, from, start, leg, reach);
  // Each new plan would lead back to a bend that it has just passed, if only to keep off expensive ground.
  const isPassed =
    bends.length > 1 &&
    distanceBetween(bends[0], joint) > 0 &&
    space.indexNear(bends[0].x, bends[0].y) === cell &&
    !tautener.sweep.hits(joint, bends[1]);
  if (isPassed) bends.shift();
  if (bends.length === 0) bends.push(leg.at(-1)!);
  if (reach > 0 && legs.length === 1 && isPlanBetter(body, tautener, [start, ...bends])) return;
  plan.ending = legs.length > 1 ? 'link' : ending;
  plan.later = bends.map((bend) => space.fromPlacements(bend)).reverse();
  plan.advance(body);
}

/** Paths of cells that cost the same may pull to different lengths, and a body must not swerve to a longer one. */
function isPlanBetter({ plan, space }: Particle, tautener: Tautener, route: readonly Point[]): boolean {
  if (plan.ending !== 'target') return false;
  const bends = [...plan.later, plan].reverse().map((bend) => space.toPlacements(bend));
  const old = [route[0], ...bends];
  return (
    distanceBetween(old.at(-1)!, route.at(-1)!) < SKIN &&
    bends.every((bend, at) => openPlacementAt(space, bend) >= 0 && !tautener.sweep.hits(old[at], bend)) &&
    tautener.costOf(old) < tautener.costOf(route) - SKIN
  );
}
