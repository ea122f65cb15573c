import { forEachIn } from '../graph/bodies.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { type Regions, regionsOf } from '../graph/regions.js';
import type { Heuristic } from '../search/a-star.js';
import type { Goal } from '../search/goal.js';
import { LandmarkBound, LandmarkHeuristic, type Reading } from './landmark-heuristic.js';
import { FAR, fixed, measureFrom } from './landmark-table.js';

/** Distances are rounded down to this share of the cheapest step. Root 2 is very nearly 1393 of them. */
const UNITS_A_STEP = 985;
/** Beyond this many cells in reach of the goals, reading the tables for each would outweigh a search. */
const MOST_GOAL_CELLS = 1024;

/** Distances from a few far-flung cells, which give every kind of mover an H that knows about walls and mud. */
export class Landmarks {
  private readonly mover: MoverGraph;
  private readonly perCost: number;
  private readonly tables: { distances: Int32Array; inward: boolean }[] = [];
  private readonly mirrored: boolean;

  constructor(mover: MoverGraph, count: number) {
    const regions = regionsOf(mover.terrain).update();
    this.mover = mover;
    this.perCost = UNITS_A_STEP / mover.cheapest;
    this.mirrored = isMirrored(mover);
    // Each landmark is the cell farthest from the others. Regions share nothing, so a table has one in each.
    const gaps = new Int32Array(mover.geometry.cellCount).fill(FAR);
    const measure = (inward: boolean): Int32Array =>
      measureFrom(mover, this.perCost, inward, farthestCells(mover, regions, gaps));
    gaps.set(measure(false));
    for (let index = 0; index < count; index++) {
      const inward = !this.mirrored && index % 2 === 1;
      const distances = measure(inward);
      for (let cell = 0; cell < gaps.length; cell++) {
        if (index === 0 || distances[cell] < gaps[cell]) gaps[cell] = distances[cell];
      }
      this.tables.push({ distances, inward });
    }
  }

  /** `base`, or the bound from the tables that say most about the start, wherever that is greater. */
  sharpen(base: Heuristic, start: number, goal: Goal): Heuristic {
    const { mover, mirrored, perCost } = this;
    const goals = goalCells(mover, goal);
    if (goals.length === 0) return base;
    const own = (cell: number): number => (mirrored ? fixed(mover.costAt(cell), perCost) : 0);
    // A goal of 0 behind, or of `FAR` beyond, says nothing.
    const behind = new BestTwo({ distances: this.tables[0].distances, goal: 0 });
    const beyond = new BestTwo({ distances: this.tables[0].distances, goal: FAR });
    for (const { distances, inward } of this.tables) {
      let nearest = FAR;
      let farthest = 0;
      for (const cell of goals) {
        nearest = Math.min(nearest, distances[cell]);
        farthest = Math.max(farthest, distances[cell] - own(cell)) | 0;
      }
      if (!inward) behind.offer(distances, nearest, nearest - distances[start]);
      if (inward || mirrored) beyond.offer(distances, farthest, distances[start] - farthest);
    }
    const bound = new LandmarkBound(behind.readings, beyond.readings, mirrored);
    return new LandmarkHeuristic(base, bound, mover, perCost, 1 / perCost);
  }
}

class BestTwo {
  readonly readings: [Reading, Reading];
  private firstWorth = -FAR;
  private secondWorth = -FAR;

  constructor(nothing: Reading) {
    this.readings = [nothing, nothing];
  }

  offer(distances: Int32Array, goal: number, worth: number): void {
    if (worth <= this.secondWorth) return;
    const rank = worth > this.firstWorth ? 0 : 1;
    this.readings[1] = this.readings[0];
    this.readings[rank] = { distances, goal };
    this.secondWorth = Math.min(worth, this.firstWorth);
    this.firstWorth = Math.max(worth, this.firstWorth);
  }
}

/**
 * Whether walking any path backwards changes its cost only by paying for the other end. Then distances from
 * a landmark, less each cell's own cost, serve as distances to it.
 */
function isMirrored({ followsRegions, terrain, rules }: MoverGraph): boolean {
  return followsRegions && terrain.links.size === 0 && (terrain.costs.uniform || !rules.diagonals);
}

/** For each region, its cell with the greatest gap. */
function farthestCells(mover: MoverGraph, regions: Regions, gaps: Int32Array): number[] {
  const farthest = new Map<number, number>();
  for (let cell = 0; cell < gaps.length; cell++) {
    if (!mover.isOpen(cell)) continue;
    // A run of open cells is seldom in more than one region, but only its best cell is worth a lookup.
    const region = regions.regionOf(cell);
    let best = cell;
    while (cell + 1 < gaps.length && mover.isOpen(cell + 1) && regions.regionOf(cell + 1) === region) {
      if (gaps[++cell] > gaps[best]) best = cell;
    }
    const rival = farthest.get(region);
    if (rival === undefined || gaps[best] > gaps[rival]) farthest.set(region, best);
  }
  return [...farthest.values()];
}

/** The open cells where a search might end, or none if there are too many. */
function goalCells(mover: MoverGraph, goal: Goal): readonly number[] {
  if (goal.within < 0) return goal.cells.filter((cell) => mover.isOpen(cell));
  const cells: number[] = [];
  for (const target of goal.cells) {
    const area = goal.areaAround(target);
    if (area.width * area.height * goal.cells.length > MOST_GOAL_CELLS) return [];
    forEachIn(mover.geometry, area, (cell) => mover.isOpen(cell) && cells.push(cell));
  }
  return cells;
}
