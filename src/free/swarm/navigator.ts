import type { DistanceField } from '../../field/distance-field.js';
import { escapeAt, wayOut } from '../../pursuit/flight.js';
import type { Goal } from '../../pursuit/goal.js';
import { pursuerOf } from '../../pursuit/pursuer.js';
import type { Pursuit } from '../../pursuit/pursuit.js';
import { Course } from '../../shape/course.js';
import { clearEnd, type ClearPoint, clearPointIn } from '../clear-point.js';
import { bendsAhead, findCells, legsOf } from '../legs.js';
import { clamp, distanceBetween, squareOf, turnOf, unitVector } from '../points.js';
import type { Point } from '../types.js';
import type { Leg, Particle } from './particle.js';
import type { Targets } from './targets.js';

// A bigger swarm plans less often and less far ahead, so that planning costs about the same for any.
const PLANS_A_SECOND = 4000;
const SHORTEST_INTERVAL = 0.1;
const LONGEST_INTERVAL = 1;
/** In cells. */
const FORESIGHT_OF_ALL = 4000;
const LEAST_FORESIGHT = 14;
/** A longer way of escape, pulled taut, might lead past the threat's nose. */
const FORESIGHT_IN_FLIGHT = 6;
/** Up to this many with one goal, a search each costs less than a field for all. */
const FEW = 3;
/** A target that has moved this share of its distance is worth a new plan. */
const MOST_DRIFT = 0.25;

/** The cells that a body is to walk through, and what lies at their end. */
interface Way {
  cells: number[];
  end: Leg;
  /** Whether it leads only as near as the body can get, though that may be further than it looks ahead. */
  isCutOff?: true;
}

/**
 * Gives each body a waypoint: the first bend of its taut route. A plan is renewed by the clock and by what the body
 * meets, and never because the map has a new version, since a restored grid has one too.
 */
export class Navigator {
  private readonly pursuit: Pursuit<Particle>;
  private readonly targets: Targets;

  constructor(pursuit: Pursuit<Particle>, targets: Targets) {
    this.pursuit = pursuit;
    this.targets = targets;
  }

  /** Notes where the target of a body with a goal is now, and plans if that is due. */
  update(body: Particle): void {
    const target = this.targetOf(body);
    if (target !== undefined) {
      body.targetX = target.x;
      body.targetY = target.y;
    }
    // It is round a bend once it is outside the line on which the route goes on.
    const isRound =
      body.turn * ((body.x - body.wayX) * body.onwardY - (body.y - body.wayY) * body.onwardX) > 0;
    const isOnLink =
      body.leg === 'link' && body.cell === body.space.placementNear({ x: body.wayX, y: body.wayY });
    if (body.planIn <= 0 || isRound || isOnLink || (target === undefined ? body.mark >= 0 : hasDrifted(body)))
      this.plan(body);
    else if (target === undefined) body.targetX = body.targetY = NaN;
  }

  plan(body: Particle): void {
    const { space } = body;
    const count = this.pursuit.roster.members.length;
    const foresight = Math.max(LEAST_FORESIGHT, FORESIGHT_OF_ALL / count) + body.stopAt / space.cellSize;
    const way = body.aim === 'flee' ? this.wayAway(body) : this.wayTo(body, foresight);
    const isFar = way.end === 'bend' && body.aim !== 'flee';
    const interval = clamp(count / PLANS_A_SECOND, SHORTEST_INTERVAL, LONGEST_INTERVAL) * (isFar ? 2 : 1);
    // The ids spread the plans of a swarm that was added at once over many ticks.
    body.planIn = interval * (0.75 + ((body.id * 37) % 64) / 128);
    this.aimAtTarget(body, way.end === 'target' || way.end === 'closest' ? way.cells.at(-1)! : -1);
    const target = space.toPlacements({ x: body.markX, y: body.markY });
    const joined = way.end === 'target' ? joinTarget(body, way, target) : undefined;
    const isNearing = way.end === 'target' || (way.end === 'closest' && body.closest && body.aim !== 'flee');
    const last = way.cells[way.cells.length - 1];
    const here = way.cells.length === 1 ? space.toPlacements(body) : undefined;
    const stand = isNearing ? (joined ?? clearPointIn(space, last, target)) : (here ?? space.middleOf(last));
    // One that is cut off cannot arrive, unless its target is where no such body could stand.
    const mayArrive =
      way.end === 'target' || (isNearing && !body.goal!.sources.some((at) => space.graph.isOpen(at)));
    const end = way.end === 'target' && joined === undefined ? 'closest' : way.end;
    body.isCutOff = way.isCutOff === true || end === 'closest';
    setWaypoint(body, way.cells, stand, end, mayArrive ? distanceBetween(stand, target) : Infinity);
  }

  private wayTo(body: Particle, foresight: number): Way {
    const { cell, graph } = body;
    const goal = body.goal!;
    if (!graph.isOpen(cell)) return { cells: [cell], end: 'closest' };
    if (goal.pursuerCount <= FEW && goal.sources.length === 1) {
      const cells = findCells(body.mover.finder.plainPlanner, cell, goal.sources[0], false);
      if (cells !== undefined) return { cells, end: 'target' };
    } else {
      const field = goal.fieldFor(cell);
      if (field !== undefined)
        return descend(goal, field, cell, foresight, field === goal.field ? 'target' : 'bend');
    }
    if (!body.closest) return { cells: [cell], end: 'closest' };
    const standIn = this.pursuit.standIn(body);
    return { ...descend(standIn, standIn.field, cell, foresight, 'closest'), isCutOff: true };
  }

  private wayAway(body: Particle): Way {
    const { threat, cell } = body;
    if (threat === undefined) return { cells: [cell], end: 'closest' };
    const escape = escapeAt(threat, body);
    if (escape !== undefined) return descend(threat, escape, cell, FORESIGHT_IN_FLIGHT, 'refuge');
    const cells = wayOut(threat, body).slice(0, FORESIGHT_IN_FLIGHT);
    return { cells, end: cells.length > 1 ? 'bend' : 'refuge' };
  }

  /** Picks the body's own among the targets of its goal, given the cell at which its way ends, or -1. */
  private aimAtTarget(body: Particle, last: number): void {
    const goal = body.goal!;
    const place = goal.cells.length === 1 ? 0 : last < 0 ? -1 : goal.nearestTo(last, 0);
    const isPoint = place >= 0 && goal.owners.length === 0 && body.aim !== 'walk' && !body.isRemembering;
    body.mark = isPoint ? this.targets.nearestIn(goal.cells[place], body) : place;
    const target = this.targetOf(body);
    body.targetX = target?.x ?? NaN;
    body.targetY = target?.y ?? NaN;
    body.markX = (target ?? body).x;
    body.markY = (target ?? body).y;
  }

  /** Something that those with one target have in common. */
  focusOf(body: Particle): object | undefined {
    return body.aim === 'walk' || body.isRemembering ? body.goal : this.targetOf(body);
  }

  private targetOf(body: Particle): Point | undefined {
    if (body.mark < 0) return undefined;
    if (body.aim === 'walk') return body.intent as Point;
    if (body.isRemembering) return body.middleOfCell(body.lastSeen);
    return body.goal!.owners.length === 0 ? this.targets.points[body.mark] : quarryOf(body);
  }
}

/** The other body that one is after, if it knows which. */
export function quarryOf({ goal, mark }: Particle): Particle | undefined {
  const owners = goal!.owners;
  return mark >= 0 && mark < owners.length ? (pursuerOf(owners[mark]) as Particle) : undefined;
}

function hasDrifted({ x, y, markX, markY, targetX, targetY, space }: Particle): boolean {
  const drift = squareOf(targetX - markX, targetY - markY);
  return (
    drift > MOST_DRIFT * MOST_DRIFT * squareOf(markX - x, markY - y) &&
    4 * drift > squareOf(space.cellSize, 0)
  );
}

/** Follows a field for some cells. If it ends sooner, what lies there is `end`. */
function descend(goal: Goal, field: DistanceField, start: number, foresight: number, end: Leg): Way {
  const cells = [start];
  const aim = end === 'refuge' || goal.cells.length > 1 ? -1 : goal.cells[0];
  const course = new Course();
  for (let cell = start; (cell = goal.kind.descent.next(field, cell, aim, course)) >= 0;)
    if (cells.push(cell) > foresight) return { cells, end: 'bend' };
  return { cells, end };
}

/**
 * The target's own clear point, if the body can get there. A big body's way ends as soon as it covers the target,
 * so it may have to take another.
 */
function joinTarget({ space, mover, goal, cell }: Particle, way: Way, target: Point): ClearPoint | undefined {
  const end = clearEnd(space, target);
  const last = way.cells[way.cells.length - 1];
  if (end === undefined || end.cell === last) return end;
  if (goal!.pursuerCount > FEW && !mover.tautener.sweep.hits(space.middleOf(last), end)) return end;
  const cells = findCells(mover.finder.plainPlanner, cell, end.cell, false);
  if (cells !== undefined) way.cells = cells;
  return cells && end;
}

/** Pulls a way taut, and notes its first line in the body. `stand` is where it ends, and `gap` how far short. */
function setWaypoint(body: Particle, cells: number[], stand: Point, end: Leg, gap: number): void {
  const { space, cell } = body;
  const from = space.toPlacements(body);
  const start = space.graph.isOpen(cell) ? clearPointIn(space, cell, from) : { ...from, cell };
  const legs = legsOf(space, start, cells, stand);
  const bends = bendsAhead(space, from, start, body.mover.tautener.pull(legs[0]));
  const landing = legs.at(1)?.[0];
  const way = bends.at(0) ?? legs[0][legs[0].length - 1];
  ({ x: body.wayX, y: body.wayY } = space.fromPlacements(way));
  body.leg = bends.length > 1 ? 'bend' : landing ? 'link' : end;
  if (landing && cells[1] === space.indexNear(landing.x, landing.y)) body.hop = cells[1];
  let beyond = landing ? Infinity : gap;
  for (let at = 1; at < bends.length; at++) beyond += distanceBetween(bends[at - 1], bends[at]);
  body.beyond = beyond * space.cellSize;
  const onward = bends.length > 1 ? unitVector(way, bends[1]) : null;
  body.onwardX = onward?.x ?? 0;
  body.onwardY = onward?.y ?? 0;
  body.turn = onward === null ? 0 : Math.sign(turnOf(start, way, bends[1]));
}
