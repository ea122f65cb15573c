import type { MoverGraph } from '../graph/mover-graph.js';
import { getOrAdd } from '../grid/get-or-add.js';
import { Fields } from './fields.js';
import { DESTINATION, Goal } from './goal.js';
import type { Handle } from './handle.js';
import { Kind } from './kind.js';

/** The name of a goal that is one target's cell. */
export const AT = 'at';
/** The name of the goal that is the step's targets. */
export const TARGETS = 'targets';

export type Contents = readonly [cells: readonly number[], owners: readonly Handle[]];

/** The goals in use, each made once for all the pursuers of a kind who share it. */
export class Goals {
  /** Counts the steps. Only differences in it matter. */
  now = 1;
  private readonly fields: Fields;
  /** Those of this step, in the order in which it came to them, so equal crowds list them alike. */
  private current = new Map<string, Goal>();
  private previous = this.current;
  private readonly kinds = new WeakMap<MoverGraph, Kind>();

  constructor(fields: Fields) {
    this.fields = fields;
  }

  /** Those that the last step used. */
  [Symbol.iterator](): Iterator<Goal> {
    return this.current.values();
  }

  /** Begins a step, and drops what the last did not use. */
  advance(): void {
    this.previous = this.current;
    this.current = new Map();
    this.now++;
  }

  /** Forgets a kind's goals. A save may leave out a kind that has no members, so none may outlast them. */
  retire(graph: MoverGraph): void {
    for (const [key, goal] of this.current) if (goal.graph === graph) this.current.delete(key);
  }

  /** The goal of a name, which is told its contents once in a step. A place is known by its cells as well. */
  named(graph: MoverGraph, name: string, contents: (last?: Goal) => Contents): Goal {
    const kind = getOrAdd(this.kinds, graph, () => new Kind(graph, this.fields));
    const key = `${kind.id} ${name} ${name === AT || name === DESTINATION ? contents()[0].join() : ''}`;
    let goal = this.current.get(key);
    if (goal !== undefined) return goal;
    goal = this.previous.get(key) ?? new Goal(kind, name);
    goal.moveTo(...contents(goal));
    goal.usedAt = this.now;
    this.current.set(key, goal);
    return goal;
  }

  /** The goal that is known by its cells, which never change. */
  placed(graph: MoverGraph, name: typeof AT | typeof DESTINATION, cells: readonly number[]): Goal {
    return this.named(graph, name, () => [cells, []]);
  }
}
