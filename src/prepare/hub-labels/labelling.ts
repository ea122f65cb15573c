import { Heap } from '../../search/heap.js';
import type { PointGraph } from '../core.js';
import { LENGTH, type Lists, STRIDE } from '../lists.js';
import { areInLine } from '../runs.js';
import { repeat, type Work } from '../work.js';
import { Forest } from './forest.js';

/** In expansions: a turn of the heap, and a read of a number in a label. */
const WORK_TO_POP = 8;
const WORK_TO_READ = 1 / 15;

/**
 * Pruned labelling (Akiba, Iwata and Yoshida, 2013). Each point in turn becomes a hub, and enters the label
 * of every point to which no earlier hub gives as short a way. In the end any two joined points share a
 * hub on a shortest path between them: the earliest that lies on one.
 */
export class Labelling {
  readonly graph: PointGraph;
  /** By end, like the edges. Hubs are numbered as they come, and an entry's tag is its node among the trails. */
  readonly labels: readonly Lists[];
  /** The runs towards the hubs. Only a turn takes a node, so all the points along a run share one. */
  readonly trails = new Forest();
  hubCount = 0;
  entryCount = 0;
  private readonly rootToHub: Float64Array;
  private readonly heap = new Heap();
  /** For the search under way, by point: the best way there, and what that way's last edge leaves behind. */
  private readonly distances: Float64Array;
  private readonly parentOf: Int32Array;
  private readonly turns: Int32Array;
  private readonly edgeInto: Int32Array;
  /** By end and edge, once it has been needed. */
  private readonly waysBack: number[][][];

  constructor(graph: PointGraph, labels: readonly Lists[]) {
    const count = labels[0].length;
    this.graph = graph;
    this.labels = labels;
    this.rootToHub = new Float64Array(graph.points.length).fill(Infinity);
    this.distances = new Float64Array(count).fill(Infinity);
    this.parentOf = new Int32Array(count);
    this.turns = new Int32Array(count);
    this.edgeInto = new Int32Array(count);
    this.waysBack = graph.edges.map(({ tags }) => new Array<number[]>(tags.length));
  }

  *addHub(root: number): Work<void> {
    for (const end of this.labels.keys()) yield* this.grow(end, root);
    this.hubCount++;
    // It covers every path through itself, so no later search need enter it.
    this.distances[root] = -Infinity;
  }

  /** Finds the shortest paths from `root` that no hub covers yet, and adds them to a `sample` or else to the labels. */
  *grow(end: number, root: number, sample?: Forest): Work<void> {
    const { rootToHub, heap, distances, parentOf } = this;
    if (distances[root] < 0) return;
    const own = this.labels[end][root];
    const labels = this.labels.at(end - 1)!;
    const closed: number[] = [];
    const closeNext = (): number => {
      const distance = heap.leastKey;
      const point = heap.pop();
      if (distance > distances[point]) return WORK_TO_POP;
      closed.push(point);
      const label = labels[point];
      // The latest hubs are tried first, since they are the nearest.
      let at = label.length - STRIDE;
      while (at >= 0 && rootToHub[label[at]] + label[at + LENGTH] > distance) at -= STRIDE;
      if (at < 0)
        this.relax(
          end,
          point,
          sample ? sample.add(point, parentOf[point]) : this.enter(end, point, label),
          !sample,
        );
      return WORK_TO_POP + WORK_TO_READ * (label.length - at);
    };
    for (let at = 0; at < own.length; at += STRIDE) rootToHub[own[at]] = own[at + LENGTH];
    distances[root] = parentOf[root] = this.turns[root] = 0;
    heap.push(root, 0, 0);
    yield* repeat(() => heap.size > 0, closeNext);
    for (const point of closed) distances[point] = Infinity;
    for (let at = 0; at < own.length; at += STRIDE) rootToHub[own[at]] = Infinity;
  }

  /** Puts the new hub in a point's label, and returns the trail to it. */
  private enter(end: number, point: number, label: number[]): number {
    const distance = this.distances[point];
    const runs = this.waysBack[end][this.edgeInto[point]];
    let trail = this.parentOf[point];
    for (let at = distance > 0 ? runs.length - 1 : -1; at >= 0; at--)
      if (this.isTurn(runs[at], trail)) trail = this.trails.add(runs[at], trail);
    label.push(this.hubCount, distance, trail);
    this.entryCount++;
    return trail;
  }

  private isTurn(run: number, trail: number): boolean {
    return trail === 0 || !areInLine(run, this.trails.items[trail]);
  }

  /** Of equally short ways to a hub, it keeps one with few turns. */
  private relax(end: number, point: number, node: number, isHub: boolean): void {
    const { distances, turns, graph } = this;
    const { firsts, targets, lengths } = graph.edges[end];
    for (let edge = firsts[point]; edge < firsts[point + 1]; edge++) {
      const next = targets[edge];
      const distance = distances[point] + lengths[edge];
      const isShorter = distance < distances[next];
      if (isHub && distance <= distances[next]) {
        const runs = (this.waysBack[end][edge] ??= graph.wayBack(end, point, edge));
        const turnCount = turns[point] + runs.length - Number(!this.isTurn(runs[runs.length - 1], node));
        if (!isShorter && turnCount >= turns[next]) continue;
        turns[next] = turnCount;
        this.edgeInto[next] = edge;
      } else if (!isShorter) continue;
      distances[next] = distance;
      this.parentOf[next] = node;
      if (isShorter) this.heap.push(next, distance, 0);
    }
  }
}
