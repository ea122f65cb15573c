import { nearestReachable } from '../finder/nearest.js';
import { someIn, surroundings } from '../graph/bodies.js';
import { Edges, type Graph } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { regionsOf } from '../graph/regions.js';
import { leastOf } from '../grid/arrays.js';
import type { Ruler } from './ruler.js';

/** Each flood takes a byte a cell. */
const MOST_FLOODS = 16;
const MOST_ANSWERS = 4096;
// The marks of a flood: a cell can be reached from its start, and can reach it.
const AHEAD = 1;
const BEHIND = 2;

/** What can be reached where the regions cannot tell. It holds for each cell that is both ahead and behind. */
interface Flood {
  readonly start: number;
  readonly marks: Uint8Array;
  /** The cells ahead that touch one that is not. The nearest to anything outside is among them. */
  readonly border: number[];
}

/** Finds how near a pursuer with no route can get. It is a cache, for one version of the map. */
export class Closest {
  readonly version: number;
  private readonly graph: MoverGraph;
  private readonly ruler: Ruler;
  private readonly floods: Flood[] = [];
  private readonly answers = new Map<string, readonly number[]>();

  constructor(graph: MoverGraph, ruler: Ruler) {
    this.graph = graph;
    this.ruler = ruler;
    this.version = graph.version;
  }

  /**
   * Of the cells that can be reached from `start`, the nearest to a target: by moves, and then by the straight line.
   * They are on the target's floor if any can be, and otherwise on that of the start.
   */
  cellsNear(start: number, target: number): readonly number[] {
    const { graph, ruler, answers } = this;
    const flood = graph.followsRegions && graph.isOpen(start) ? undefined : this.floodOver(start);
    const { geometry } = graph;
    const below = geometry.indexAt(geometry.xOf(target), geometry.yOf(target), geometry.zOf(start));
    const key = `${flood?.start ?? ~regionsOf(graph.terrain).update().regionOf(start)} ${target} ${below}`;
    if (answers.has(key)) return answers.get(key)!;
    const candidates = flood
      ? [...new Set([...flood.border, below])].filter(
          (cell) =>
            flood.marks[cell] & AHEAD &&
            (geometry.sharesFloor(cell, target) || geometry.sharesFloor(cell, start)),
        )
      : nearestReachable(graph, start, ruler.nearestOf([target]));
    const byMoves = leastOf(candidates, (cell) => ruler.moves(cell, target));
    const cells = leastOf(byMoves, (cell) => ruler.line(cell, target)).sort((a, b) => a - b);
    if (answers.size === MOST_ANSWERS) answers.clear();
    answers.set(key, cells);
    return cells;
  }

  /** Whether an earlier flood proves that none of some cells can be reached. */
  rulesOut(start: number, cells: readonly number[]): boolean {
    return this.floods.some(
      ({ marks }) => marks[start] & AHEAD && !cells.some((cell) => marks[cell] & AHEAD),
    );
  }

  private floodOver(start: number): Flood {
    const { graph, floods } = this;
    const known = floods.find((flood) => flood.start === start || flood.marks[start] === AHEAD + BEHIND);
    if (known !== undefined) return known;
    const { geometry } = graph;
    const marks = new Uint8Array(geometry.cellCount);
    const edges = new Edges();
    const spread = (way: keyof Graph, mark: number): number[] => {
      const cells = [start];
      marks[start] |= mark;
      for (const cell of cells) {
        for (let edge = graph[way](cell, edges) - 1; edge >= 0; edge--) {
          const next = edges.nodes[edge];
          if (!(marks[next] & mark)) cells.push(next);
          marks[next] |= mark;
        }
      }
      return cells;
    };
    const border = spread('successors', AHEAD).filter((cell) =>
      someIn(geometry, surroundings(geometry, cell), (next) => marks[next] === 0),
    );
    if (graph.isOpen(start)) spread('predecessors', BEHIND);
    floods.unshift({ start, marks, border });
    floods.splice(MOST_FLOODS);
    return floods[0];
  }
}
