import type { MoverGraph } from '../graph/mover-graph.js';
import { EXACTLY, Goal } from './goal.js';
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
  private readonly kinds = new Map<MoverGraph, { kind: Kind; goals: Map<string, Goal> }>();

  /** Those that the last step used. */
  *[Symbol.iterator](): Generator<Goal> {
    for (const { goals } of this.kinds.values())
      for (const goal of goals.values()) if (goal.usedAt === this.now) yield goal;
  }

  /** Begins a step, and drops what the last did not use. The `kept` kind keeps its memory even so. */
  advance(kept: MoverGraph): void {
    for (const [graph, { kind, goals }] of this.kinds) {
      for (const [key, goal] of goals) {
        if (goal.usedAt === this.now) continue;
        goal.release();
        goals.delete(key);
      }
      kind.sheets.shrink();
      if (goals.size === 0 && graph !== kept) this.kinds.delete(graph);
    }
    this.now++;
  }

  /** Forgets the state of a kind's goals. A save may leave out a kind that has no members, so none may outlast them. */
  retire(graph: MoverGraph): void {
    for (const goal of this.kinds.get(graph)?.goals.values() ?? []) goal.usedAt = -1;
  }

  /** The goal of a name, which is told its contents once in a step. */
  named(graph: MoverGraph, name: string, contents: () => Contents, key = name): Goal {
    let entry = this.kinds.get(graph);
    if (entry === undefined) this.kinds.set(graph, (entry = { kind: new Kind(graph), goals: new Map() }));
    let goal = entry.goals.get(key);
    if (goal === undefined) entry.goals.set(key, (goal = new Goal(entry.kind, name, this.patience)));
    if (goal.usedAt === this.now) return goal;
    // A goal that went unused lives on only for its memory.
    if (goal.usedAt < this.now - 1)
      Object.assign(goal, { cells: [], sources: [], anchor: [], stillFor: 0, horizon: 0 });
    goal.moveTo(...contents());
    goal.usedAt = this.now;
    return goal;
  }

  /** The goal that is known by its cells, which never change. */
  placed(graph: MoverGraph, name: typeof AT | typeof EXACTLY, cells: readonly number[]): Goal {
    return this.named(graph, name, () => [cells, []], `${name} ${cells.join()}`);
  }
}
