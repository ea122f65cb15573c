import { directionOf } from '../grid/geometry.js';
import { forEachIn, surroundings } from '../graph/bodies.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { listCells, type Route } from '../search/route.js';
import { Openings } from './openings.js';
import { Routes } from './routes.js';

/** A table that differs from the map in more cells than this is not worth keeping in step. */
const MOST_CHANGED = 2 ** 14;

/**
 * Cheapest paths with no search, on a flat map whose ground all costs the same.
 *
 * After edits it answers for a relaxation of the map, which has the new steps, still has the lost ones, and charges
 * the least cost everywhere. No real path is cheaper than that answer, so it stands if it can be walked at
 * its price.
 */
export class RouteTable {
  private readonly mover: MoverGraph;
  private readonly routes: Routes;
  private readonly openings: Openings;
  /** The cells whose steps are not what they were. */
  private readonly changed = new Set<number>();
  private version: number;

  private constructor(mover: MoverGraph, routes: Routes) {
    this.mover = mover;
    this.routes = routes;
    this.openings = new Openings(routes, mover.geometry.offsets);
    this.version = mover.version;
  }

  /** Gives nothing if the map does not suit, or if the table would take too much time or memory. */
  static build(mover: MoverGraph): RouteTable | undefined {
    const routes = suits(mover) ? Routes.build(mover) : undefined;
    return routes && new RouteTable(mover, routes);
  }

  /** The memory that it keeps. */
  get bytes(): number {
    return this.routes.bytes;
  }

  /** Whether building it again would give the same table. */
  get current(): boolean {
    return suits(this.mover) && this.sync() && this.changed.size === 0;
  }

  /** A cheapest path in a view of the mover, or nothing if a search must decide. */
  find(graph: MoverGraph, start: number, goal: number): Route | undefined {
    const { mover, openings } = this;
    if (!this.sync() || mover.terrain.links.size > 0 || !mover.isOpen(start)) return undefined;
    if (openings.newSteps.size > 0 && !mover.followsRegions) return undefined;
    const waypoints = [start];
    const length = openings.find(start, goal, waypoints);
    if (length === Infinity) return undefined;
    const route = { waypoints, cost: mover.cheapest * this.routes.legs.trueLength(waypoints) };
    const isIntact = this.changed.size === 0 && mover.terrain.costs.uniform && graph.patch === undefined;
    return isIntact || canWalk(graph, route) ? route : undefined;
  }

  /** Catches up with the edits. Says false, for good, once there have been too many. */
  private sync(): boolean {
    const { mover } = this;
    const { geometry } = mover;
    const compareAround = (cell: number): void =>
      forEachIn(geometry, surroundings(geometry, cell), (near) => this.compare(near));
    if (this.version !== mover.version && !mover.forEachEditSince(this.version, compareAround)) {
      for (let cell = 0; cell < geometry.cellCount; cell++) this.compare(cell);
    }
    this.version = mover.version;
    return this.changed.size < MOST_CHANGED;
  }

  private compare(cell: number): void {
    const { mover, changed } = this;
    const { newSteps } = this.openings;
    if (changed.size === MOST_CHANGED) return;
    const old = this.routes.steps[cell];
    const steps = mover.isOpen(cell) ? mover.stepsFrom(cell) : 0;
    if (steps === old) changed.delete(cell);
    else changed.add(cell);
    if ((steps & ~old) === 0) newSteps.delete(cell);
    else newSteps.set(cell, steps & ~old);
  }
}

/** Whether every step of a route is legal now, and onto the cheapest ground. */
function canWalk(graph: MoverGraph, route: Route): boolean {
  const { geometry, cheapest } = graph;
  const path = listCells(graph, route);
  let cell = route.waypoints[0];
  for (let at = 1; at < path.length; at++) {
    const direction = directionOf(path[at].x - path[at - 1].x, path[at].y - path[at - 1].y);
    if (((graph.stepsFrom(cell) >> direction) & 1) === 0) return false;
    cell += geometry.offsets[direction];
    if (graph.costAt(cell) !== cheapest) return false;
  }
  return true;
}

function suits({ geometry, terrain, world }: MoverGraph): boolean {
  return geometry.flat && terrain.costs.uniform && terrain.links.size === 0 && world.fences.count === 0;
}
