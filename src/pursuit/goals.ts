import type { MoverGraph } from '../graph/mover-graph.js';
import { Fields } from './fields.js';
import { DESTINATION, Goal } from './goal.js';
import type { Handle } from './handle.js';
import { Kind } from './kind.js';

/** The name of a goal that is one target's cell. */
export const AT = 'at';

export type Contents = readonly [cells: readonly number[], owners: readonly Handle[]];

/** The goals in use, each made once for all the pursuers of a kind who share it. */
export class Goals {
  /** Counts the steps. Only differences in it matter. */
  now = 1;
  /** For how many steps a target may stay in its cell and still count as on the move. */
  patience = 0;
  readonly fields = new Fields();
  private readonly kinds = new Map<MoverGraph, { kind: Kind; goals: Map<string, Goal> }>();

  /** Those that the last step used. */
  *[Symbol.iterator](): Generator<Goal> {
    for (const { goals } of this.kinds.values())
      for (const goal of goals.values()) if (goal.usedAt === this.now) yield goal;
  }

  /** Begins a step, and drops what the last did not use. The `kept` kind keeps its memory even so. */
  advance(kept: MoverGraph): void {
    const keys = new Set<readonly number[]>();
    for (const [graph, { goals }] of this.kinds) {
      for (const [key, goal] of goals) {
        if (goal.usedAt !== this.now) goals.delete(key);
        else
          keys
            .add(goal.sources)
            .add(goal.anchor)
            .add(goal.escapeKey ?? goal.sources);
      }
      if (goals.size === 0 && graph !== kept) this.kinds.delete(graph);
    }
    this.fields.sweep(keys);
    this.now++;
  }

  /** Forgets the state of a kind's goals. A save may leave out a kind that has no members, so none may outlast them. */
  retire(graph: MoverGraph): void {
    for (const goal of this.kinds.get(graph)?.goals.values() ?? []) goal.usedAt = -1;
  }

  /** The goal of a name, which is told its contents once in a step. */
  named(graph: MoverGraph, name: string, contents: () => Contents, key = name): Goal {
    let entry = this.kinds.get(graph);
    if (entry === undefined)
      this.kinds.set(graph, (entry = { kind: new Kind(graph, this.fields), goals: new Map() }));
    let goal = entry.goals.get(key);
    if (goal?.usedAt === this.now) return goal;
    if (goal?.usedAt !== this.now - 1)
      entry.goals.set(key, (goal = new Goal(entry.kind, name, this.patience)));
    goal.moveTo(...contents());
    goal.usedAt = this.now;
    return goal;
  }

  /** The goal that is known by its cells, which never change. */
  placed(graph: MoverGraph, name: typeof AT | typeof DESTINATION, cells: readonly number[]): Goal {
    return this.named(graph, name, () => [cells, []], `${name} ${cells.join()}`);
  }
}
