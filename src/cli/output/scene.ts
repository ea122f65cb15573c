import type { Pathfinder } from '../../finder/pathfinder.js';
import type { Geometry } from '../../grid/geometry.js';
import type { Cell } from '../../grid/types.js';
import { footprint, forEachIn } from '../../graph/bodies.js';
import type { MoverGraph } from '../../graph/mover-graph.js';
import type { Question } from '../input/question.js';
import { type Look, lookOfGround, LOOKS } from './looks.js';

/** A map as one mover sees it, with marks on some cells. */
export class Scene {
  readonly graph: MoverGraph;
  readonly geometry: Geometry;
  /** By cell index. */
  readonly marks = new Map<number, Look>();

  constructor(finder: Pathfinder) {
    this.graph = finder.graph.sync();
    this.geometry = this.graph.geometry;
    for (const { from, to } of this.graph.world.links.all())
      this.marks.set(from, LOOKS.link).set(to, LOOKS.link);
  }

  /** Marks cells, or the `size` x `size` bodies that stand on them, over any earlier mark. */
  mark(cells: Iterable<Cell>, look: Look, size = 1): this {
    const { geometry, marks } = this;
    for (const cell of cells) {
      const body = footprint(geometry, this.indexOf(cell), size);
      forEachIn(geometry, body, (index) => marks.set(index, look));
    }
    return this;
  }

  indexOf(cell: Cell): number {
    return this.geometry.indexOf(cell, 'cell');
  }

  /** From a cell's centre to its neighbour's, where a unit of `u` is `across` long and one of `v` is `down`. */
  stride(direction: number, { across, down }: { across: number; down: number }): [x: number, y: number] {
    const { stepU, stepV } = this.graph.world.compass;
    return [stepU[direction] * across, stepV[direction] * down];
  }

  /** The directions in which a cell may not be left, and whether it may be entered from there. */
  *fencesAt(index: number): Generator<[direction: number, isTwoWay: boolean]> {
    const { fences } = this.graph.world;
    for (let direction = 0; fences.at(index) >> direction !== 0; direction++) {
      if (fences.blocks(index, direction)) yield [direction, fences.isTwoWay(index, direction)];
    }
  }

  costAt(index: number): number {
    return this.graph.terrain.ground.at(index);
  }

  lookAt(index: number): Look {
    return this.marks.get(index) ?? lookOfGround(this.costAt(index));
  }
}

/** A question with its answer on it. A big body is shown whole at the start. */
export function sceneOf(
  question: Question,
  path: readonly Cell[] = [],
  waypoints: readonly Cell[] = [],
): Scene {
  const { finder, from, to, options } = question;
  const scene = new Scene(finder);
  const linkEnds = path.filter((cell) => scene.marks.has(scene.indexOf(cell)));
  return scene
    .mark(path, LOOKS.path)
    .mark(waypoints, LOOKS.waypoint)
    .mark(linkEnds, LOOKS.link)
    .mark(options.avoid, LOOKS.avoided)
    .mark([from], LOOKS.start, scene.graph.rules.size)
    .mark(path.length > 1 ? path.slice(-1) : [], LOOKS.end)
    .mark(to, LOOKS.goal);
}
