import { LINK } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { Route } from '../search/route.js';
import { headingOf, stepsOf } from '../search/runs.js';

/**
 * A path that is put together run by run. Contraction keeps any one of several equally short ways, so a path often
 * jogs: it steps aside, and then goes on as before. Two of those three runs change places wherever that costs the same.
 */
export class Drawing {
  readonly runs: number[] = [];
  /** Where each run begins, and the last ends. */
  private readonly corners: number[];
  private readonly graph: MoverGraph;

  constructor(graph: MoverGraph, start: number) {
    this.graph = graph;
    this.corners = [start];
  }

  /** Adds a run, as part of the last if it can be. */
  add(run: number): void {
    const { runs, corners } = this;
    const direction = headingOf(run);
    const steps = stepsOf(run);
    const end =
      direction === LINK ? steps : this.graph.geometry.neighbor(corners[runs.length], direction, steps);
    if (runs.length > 0 && areInLine(runs[runs.length - 1], run)) runs[runs.length - 1] += run - direction;
    else runs.push(run);
    corners[runs.length] = end;
  }

  /** Adds a run, and takes out the jog that it makes if it can. */
  addStraightening(run: number): void {
    const { runs } = this;
    const count = runs.length;
    const isJog = count > 1 && areInLine(runs[count - 2], run) && headingOf(runs[count - 1]) < LINK;
    const isLeft = isJog && !this.swapsLastTwo();
    this.add(run);
    if (isLeft) this.swapsLastTwo();
  }

  extend(route: Route): void {
    const { runs, corners } = this;
    const { geometry } = this.graph;
    for (let at = 0; at < runs.length; at++) {
      const direction = headingOf(runs[at]);
      const end = corners[at + 1];
      if (direction === LINK) route.addMove(end);
      else if (geometry.flat) route.addLeg(end);
      else
        for (let step = 1; step <= stepsOf(runs[at]); step++)
          route.addMove(geometry.beside(corners[at], direction, step));
    }
  }

  private swapsLastTwo(): boolean {
    const { graph, runs, corners } = this;
    const first = runs.length - 2;
    const corner = retrace(graph, runs[first + 1], corners[first + 1], corners[first]);
    if (corner < 0 || retrace(graph, runs[first], corners[first], corner) < 0) return false;
    for (const run of [runs.pop()!, runs.pop()!]) this.add(run);
    return true;
  }
}

/** Whether two runs in a row are as good as one. */
function areInLine(run: number, next: number): boolean {
  return headingOf(run) === headingOf(next) && headingOf(run) < LINK;
}

/** Where a run ends if it begins at `cell` and not at `old`: -1 unless each step is allowed, and costs the same. */
function retrace({ terrain, geometry }: MoverGraph, run: number, old: number, cell: number): number {
  const direction = headingOf(run);
  for (let left = stepsOf(run); left > 0; left--) {
    if (((terrain.stepsFrom(cell) >> direction) & 1) === 0) return -1;
    cell = geometry.neighbor(cell, direction);
    old = geometry.neighbor(old, direction);
    if (terrain.costs.at(cell) !== terrain.costs.at(old)) return -1;
  }
  return cell;
}
