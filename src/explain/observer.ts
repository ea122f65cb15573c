import type { Geometry } from '../grid/geometry.js';
import { AStar, type Frontier, type Plan, Workspace } from '../search/a-star.js';
import { type Entry, History } from './history.js';
import { Ranking } from './ranking.js';
import type { Algorithm, Choice, Step } from './types.js';

/** Runs the library's own A*, and as its open list takes note of everything that it opens and closes. */
export class Observer implements Frontier {
  readonly search: AStar;
  isFound = false;
  private readonly geometry: Geometry;
  private readonly algorithm: Algorithm;
  private readonly ranking: Ranking;
  private readonly history = new History();
  /** What the step under way has closed and opened. */
  private chosen: [Entry, Choice] | undefined = undefined;
  private readonly opened = new Map<number, Entry>();
  private cellsSeen = 0;

  /** `unit` is the cost of a cheapest move. */
  constructor(geometry: Geometry, algorithm: Algorithm, unit: number, plan: Plan, start: number) {
    this.geometry = geometry;
    this.algorithm = algorithm;
    this.ranking = new Ranking(algorithm, unit);
    this.search = new AStar(plan, new Workspace(this));
    this.search.start(start);
    this.ranking.put(this.opened.get(start)!);
  }

  get isOver(): boolean {
    return this.isFound || this.ranking.isEmpty;
  }

  /** Closes one cell. The search must not be over. */
  step(): Step {
    const { history } = this;
    this.opened.clear();
    this.isFound = this.search.advance(1) === 'found';
    const [closed, choice] = this.chosen!;
    const opened = [...this.opened.values()];
    for (const entry of opened) this.ranking.put(entry);
    const number = history.add(closed, opened);
    return {
      number,
      current: closed.node,
      choice,
      isGoal: this.isFound,
      opened: opened.map(({ node }) => node),
      improved: opened.flatMap(({ node, replaces }) =>
        replaces ? { before: replaces.node, after: node } : [],
      ),
      openList: () => history.openAfter(number),
      closedList: () => history.closedAfter(number),
    };
  }

  push(cell: number): void {
    const { geometry, search } = this;
    const g = search.nodes.costTo(cell);
    const h = search.heuristic.estimate(cell);
    const parent = search.expanded === 0 ? null : geometry.cellAt(search.current);
    const node = { ...geometry.cellAt(cell), g, h, f: this.algorithm === 'greedy' ? h : g + h, parent };
    const replaces = this.ranking.get(cell);
    const rank = (replaces ?? this.opened.get(cell))?.rank ?? this.cellsSeen++;
    this.opened.set(cell, { cell, node, rank, replaces });
  }

  pop(): number {
    this.chosen = this.ranking.take();
    return this.chosen[0].cell;
  }
}
