import { placementsOver } from '../graph/bodies.js';
import { Edges, LINK } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { lowestBit } from '../grid/bits.js';
import { STEP_X } from '../grid/geometry.js';
import type { Rectangle } from '../grid/types.js';
import { type AStar, SAME_SUM } from '../search/a-star.js';
import type { CellSuccessors } from '../search/cell-search.js';
import type { Goal } from '../search/goal.js';
import { type Bitboards, run } from './bitboards.js';
import { Boxes } from './boxes.js';
import { RIM, type Rims } from './rims.js';

const LONGEST_SWEEP = 255;
// Arrays that are constants of this module compile to plain loads, which imported ones and fields do not.
const stepX = Int32Array.from(STEP_X);
/** What one scan has found. Each is a sweep's direction and steps, then a run's direction and length. */
const legs = new Int32Array(4 * (8 * LONGEST_SWEEP + 4));

/**
 * The successors of jump point search (Harabor and Grastien, 2011 and 2014).
 *
 * Where all ground costs the same, some cheapest path takes its diagonals as early as it can (its vertical
 * steps, if it has no diagonals). Such a path turns off a straight run only at the end of a wall. The argument
 * looks no further than a cell's neighbours, so it holds everywhere but on the rim of a special cell, where
 * every move is tried. Opening any other cell is harmless, and is how a long run is put off until it is needed.
 */
export class Jumps implements CellSuccessors {
  readonly nodeBits = 0;
  readonly leaps = true;
  readonly bucketsPerUnit: number;
  private readonly graph: MoverGraph;
  private readonly rims: Rims;
  private readonly boards: Bitboards;
  /** The goals, and the rims of the cells that this search sees differently. */
  private readonly boxes = new Boxes();
  private readonly straightCost: number;
  private readonly sweepCost: number;
  /** The directions that sweep rather than run. */
  private readonly sweeping: number;
  private readonly cuts: boolean;
  private edges: Edges | undefined = undefined;
  private editsNoted = 0;
  /** How far runs and sweeps may go. It grows with the search, so a short one stays local on a vast map. */
  private reach = 0;
  private clearance = 0;

  constructor(graph: MoverGraph, goal: Goal, rims: Rims) {
    const { rules, geometry, patch } = graph;
    this.bucketsPerUnit = rules.diagonals ? 16 : 1;
    this.graph = graph;
    this.rims = rims;
    this.boards = rims.bitboards;
    this.straightCost = rims.ground;
    this.sweepCost = rims.ground * rules.diagonalCost;
    this.sweeping = rules.diagonals ? 0b1111_0000 : 0b0101;
    this.cuts = rules.corners !== 'avoid';
    for (const cell of goal.cells) this.boxes.add(geometry, goal.areaAround(cell));
    if (patch !== undefined)
      for (const cell of patch.avoided) this.addRim(placementsOver(geometry, cell, rules.size));
  }

  /** Stops jumps near the cells that have been edited since the search began. */
  noteEdits(): void {
    const { patch, geometry } = this.graph;
    while (patch !== undefined && this.editsNoted < patch.edited.length) {
      this.addRim(placementsOver(geometry, patch.edited[this.editsNoted++], 1));
    }
  }

  expand(search: AStar): void {
    const { current: cell, arrival, g } = search;
    const isPlain = this.flagsAt(cell) === 0 && (arrival !== LINK || this.graph.isOpen(cell));
    const end = this.scan(search, isPlain ? this.waysOn(cell, arrival) : this.leaveRim(search, cell));
    const { offsets } = this.graph.geometry;
    for (let at = 0; at < end; at += 4) {
      const steps = legs[at + 1];
      const side = legs[at + 2];
      const length = legs[at + 3];
      const next = (cell + Math.imul(steps, offsets[legs[at]]) + Math.imul(length, offsets[side])) | 0;
      search.relax(next, g + steps * this.sweepCost + length * this.straightCost, side);
    }
  }

  /** Fills `legs` with the jumps in some directions, and returns where they end. */
  private scan(search: AStar, directions: number): number {
    const { boards, sweeping } = this;
    const { width } = this.graph.geometry;
    const y = (search.current / width) | 0;
    const x = (search.current - Math.imul(y, width)) | 0;
    if (this.reach === 0)
      this.reach = (4 + Math.min(search.heuristic.estimate(search.current) / this.straightCost, 1e6)) | 0;
    const reach = (this.reach += 2);
    const clearance = (this.clearance = this.boxes.clearance(x, y));
    let end = 0;
    for (let rest = directions & sweeping; rest !== 0; rest &= rest - 1)
      end = this.sweep(search, x, y, lowestBit(rest), end);
    for (let rest = directions & ~sweeping; rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      let length = run(boards.words, boards.addressOf(direction, x, y), reach);
      if (clearance <= 0) length = this.stopAtBox(x, y, direction, length);
      // A run that ends at a wall is written and not kept, which spares a branch.
      note(end, 0, 0, direction, length);
      end += 4 & ~(length >> 31);
    }
    return end;
  }

  private stopAtBox(x: number, y: number, direction: number, length: number): number {
    const toBox = this.boxes.alongRun(x, y, direction);
    return toBox < Math.abs(length) ? toBox : length;
  }

  private addRim({ x, y, width, height }: Rectangle): void {
    this.boxes.add(this.graph.geometry, { x: x - 1, y: y - 1, width: width + 2, height: height + 2 });
  }

  private flagsAt(cell: number): number {
    const { flags } = this.rims;
    if (this.graph.patch?.touches(cell)) return RIM;
    return flags === undefined ? 0 : flags[cell];
  }

  /** The directions in which no path that avoids a cell does as well as one through it. */
  private waysOn(cell: number, arrival: number): number {
    let steps = this.graph.terrain.stepsFrom(cell);
    if (this.sweeping < 16 && arrival !== LINK) steps |= this.graph.stepsFrom(cell - stepX[arrival]) << 4;
    return this.boards.onward[(arrival << 8) | steps];
  }

  /** Takes one by one the moves that cannot be jumped, and returns the directions of the rest. */
  private leaveRim(search: AStar, cell: number): number {
    const { graph } = this;
    const edges = (this.edges ??= new Edges());
    // The bitboards know of no run that starts in a wall.
    const inWall = !graph.isOpen(cell);
    let directions = 0;
    for (let edge = graph.successors(cell, edges) - 1; edge >= 0; edge--) {
      const [next, direction] = [edges.nodes[edge], edges.directions[edge]];
      if (direction === LINK || inWall || this.flagsAt(next) & RIM)
        search.relax(next, search.g + edges.costs[edge], LINK);
      else directions |= 1 << direction;
    }
    return inWall || this.flagsAt(cell) & RIM ? directions : directions & this.waysOn(cell, search.arrival);
  }

  /** Walks a diagonal (or a vertical), and from each of its cells runs in two directions. */
  private sweep(search: AStar, x: number, y: number, direction: number, end: number): number {
    const { boards, reach } = this;
    const { words, alerts } = boards;
    const diagonal = direction >= 4;
    const firstSide = diagonal ? direction & 3 : 1;
    const secondSide = diagonal ? (direction + 1) & 3 : 3;
    let first = boards.addressOf(firstSide, x, y);
    let second = boards.addressOf(secondSide, x, y);
    const firstStep = boards.strides[8 * firstSide + direction];
    const secondStep = boards.strides[8 * secondSide + direction];
    const most = Math.min(reach, LONGEST_SWEEP);
    let longest = Math.min(most, this.clearance);
    // A wall right beside a diagonal shuts its next step.
    const shut = diagonal && !this.cuts ? -1 : 0;
    for (let steps = 1; ; steps++) {
      first = (first + firstStep) | 0;
      second = (second + secondStep) | 0;
      if (((alerts[first >> 5] << first) | (alerts[second >> 5] << second)) >= 0 && steps < longest) continue;
      if (steps >= longest) longest = Math.min(most, this.boxes.alongSweep(x, y, direction));
      const firstStops = words[(first >> 5) << 1] << first;
      const secondStops = words[(second >> 5) << 1] << second;
      if ((firstStops | secondStops) < 0 || steps === longest) {
        // Walls and rims stop both runs. A corner stops one, and only a path that cuts it turns there.
        if ((firstStops & secondStops) < 0 || this.cuts || steps === longest) {
          note(end, direction, steps, direction, 0);
          return words[((first >> 5) << 1) | 1] << first < 0 ? end + 4 : end;
        }
        if (this.isBeaten(search, direction, steps)) return end;
      }
      const firstLength = alerts[first >> 5] << first < 0 ? run(words, first, reach) : -2;
      const secondLength = alerts[second >> 5] << second < 0 ? run(words, second, reach) : -2;
      if (firstLength > 0) end = note(end, direction, steps, firstSide, firstLength);
      if (secondLength > 0) end = note(end, direction, steps, secondSide, secondLength);
      if (firstLength === shut || secondLength === shut) return end;
    }
  }

  /** Whether a cell on a sweep is already reached as cheaply. If so, the rest of the sweep is another's work. */
  private isBeaten({ nodes, g, current }: AStar, direction: number, steps: number): boolean {
    return (
      nodes.costTo(current + steps * this.graph.geometry.offsets[direction]) <=
      (g + steps * this.sweepCost) * SAME_SUM
    );
  }
}

function note(end: number, direction: number, steps: number, side: number, length: number): number {
  legs[end] = direction;
  legs[end + 1] = steps;
  legs[end + 2] = side;
  legs[end + 3] = length;
  return end + 4;
}
