import { ask } from '../finder/ask.js';
import { readQuestion } from '../finder/question.js';
import type { Result } from '../finder/types.js';
import { rangeOf } from '../pursuit/noticing.js';
import { Course } from '../shape/course.js';
import type { Goal } from '../pursuit/goal.js';
import { type Agent, ROUNDING } from './agent.js';
import { NO_ROUTE, Route } from './route.js';
import type { Stage } from './stage.js';

/** On even ground a search costs about so much for each cell of its route. On terrain it costs their square. */
const WORK_TO_JUMP = 8;
/** How much a step spends on writing routes out of fields, and on looking for better ones: in cells, roughly. */
const WORK_A_STEP = 8192;

/** Gives routes to those who need their own, and keeps them cheapest as the map and the targets change. */
export class Routing {
  private readonly stage: Stage;
  private written = 0;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  /** Searches for an agent alone, and says whether there is a route. */
  search(agent: Agent, goal: Goal): boolean {
    const { finder, graph, cell } = agent;
    const { geometry } = graph;
    const searchTo = (ends: number[]): Result => {
      const goals = ends.map((end) => geometry.cellAt(end));
      // As if `prepare` had never been called, so that ties are broken alike for every player.
      return ask(finder.plainPlanner, readQuestion(geometry, geometry.cellAt(cell), goals, undefined));
    };
    // One end is far quicker to search for than many, and the way to the nearest rules out most of the others.
    const nearest = goal.nearestBy(cell, Infinity);
    const first = searchTo([nearest]);
    const range = rangeOf(graph, first.cost);
    const rivals = goal.sources.filter(
      (end) => end !== nearest && goal.kind.ruler.between(cell, end) < range,
    );
    const { path } = rivals.length === 0 ? first : searchTo([nearest, ...rivals]);
    if (path === null) return false;
    const cells = path.slice(1).map((next) => geometry.indexOf(next, 'path'));
    agent.route = cells.length === 0 ? NO_ROUTE : new Route(cells.reverse()).prove(goal);
    return true;
  }

  /** Writes a walker's route out of a shared field, if this step has time left, so that edits need not restart that. */
  copy(agent: Agent, goal: Goal): void {
    if (this.written >= WORK_A_STEP) return;
    agent.route = new Route(descend(agent, goal, Infinity)).prove(goal);
    this.written += agent.route.cells.length;
  }

  /**
   * Takes routes in turn, and swaps each for any that is cheaper. Whose turn it is does not depend on the edits, as
   * a restored chase knows nothing of those. A route that is proven costs no search.
   */
  review(agents: readonly Agent[]): void {
    const { ledger } = this.stage;
    this.written = 0;
    for (let seen = 0, work = 0; seen < agents.length && work < WORK_A_STEP; seen++) {
      const agent = agents[(ledger.reviewer = (ledger.reviewer + 1) % agents.length)];
      const { route, goal, cell, graph } = agent;
      const { length } = route.cells;
      if (goal === undefined || (route.isDetour && agent.waited === 0)) continue;
      const effort = length * (graph.terrain.costs.uniform ? WORK_TO_JUMP : length);
      work += effort;
      if (graph.isOpen(cell) && route.isProven(cell, goal)) continue;
      // With no way to its goal, it is on its way to a stand-in or, rather than stop the game for a long search,
      // it walks on to what has cut it off.
      const isCutOff = !graph.isOpen(cell) || goal.rulesOut(cell) || !this.search(agent, goal);
      const price = route.priceFrom(cell, graph);
      if (isCutOff) {
        const isKept = agent.closest && graph.isOpen(cell) && (price < Infinity || effort > WORK_A_STEP);
        agent.route = isKept ? route : NO_ROUTE;
      } else if (
        goal.sources.includes(route.cells[0]) &&
        price <= agent.route.priceFrom(cell, graph) * (1 + ROUNDING)
      )
        agent.route = route.prove(goal);
    }
  }
}

/** The cell that an agent's straight line leads to: -1 if its shape needs none. */
export function aimOf({ graph, cell, aim }: Agent, goal: Goal): number {
  return graph.rules.shape === 'line' && aim !== 'flee' ? goal.nearestBy(cell, Infinity) : -1;
}

/** Up to so many cells of the way down a goal's field, last first. */
export function descend(agent: Agent, goal: Goal, most: number, field = goal.field): number[] {
  const cells: number[] = [];
  const aim = aimOf(agent, goal);
  const course = new Course();
  course.origin = agent.origin;
  for (
    let at = agent.cell;
    cells.length < most && (at = goal.kind.descent.next(field, at, aim, course)) >= 0;
  )
    cells.push(at);
  return cells.reverse();
}
