// Who is after whom, for any crowd. It thinks in cells, so a crowd of points keeps each member's `cell` up to date.
//
// A crowd extends `Pursuer` with how a member moves, and `Handle` with what users see of that. To add a member,
// `configure` it and give it to `roster.add`. Then, in each step:
//
// 1. `choose` gives each member its task, and its `goal`: none if it holds, steers or has noticed nothing.
// 2. If `goal.isShared`, a chaser or walker goes down a field, and otherwise it searches. If there is no route, it
//    makes for `standIn(member)`. `goal.nearestTo` says which target is its own.
// 3. Call `prepareFlight` for all who flee, and only then `nextAway` for each.
//
// `saving.ts` saves and restores all of this, and has room for what the crowd adds.
import type { Pathfinder } from '../finder/pathfinder.js';
import { OTHER_FLOOR } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { addPursuer, workSavedBy } from './demand.js';
import { runErrands } from './errands.js';
import { Fields } from './fields.js';
import { addFleer } from './flight.js';
import { DESTINATION, type Goal } from './goal.js';
import { Goals } from './goals.js';
import { taskOf } from './intents.js';
import { Naming } from './naming.js';
import { isStillThere, look, notice } from './noticing.js';
import type { Pursuer } from './pursuer.js';
import { Roster } from './roster.js';
import type { Units } from './types.js';

export class Pursuit<P extends Pursuer> {
  readonly roster: Roster<P>;
  readonly fields: Fields;
  readonly goals: Goals;
  /** The crowd's own kind of mover. */
  readonly finder: Pathfinder;
  readonly graph: MoverGraph;

  constructor(finder: Pathfinder, units: Units) {
    this.finder = finder;
    this.graph = finder.graph;
    this.fields = new Fields(finder.graph.geometry.cellCount);
    this.goals = new Goals(this.fields);
    this.roster = new Roster(units, this.goals);
  }

  /**
   * Begins a step that lasts `elapsed`, in the units of `memory`. Sync every member's graph first. `visit` sees
   * each member, which spares a horde one more trip through memory.
   */
  choose(targets: readonly number[], elapsed: number, visit?: (member: P) => void): void {
    const { goals } = this;
    const lastGoals = [...goals];
    this.fields.sweep((key) => lastGoals.some(({ sources, anchor }) => key === sources || key === anchor));
    goals.advance();
    const { members } = this.roster;
    const naming = new Naming(goals, targets, members);
    // An iterator here would be most of a horde's garbage.
    for (let at = 0; at < members.length; at++) {
      const member = members[at];
      const engaged = member.hasOrders && member.speed > 0 ? this.obey(naming, member, elapsed) : undefined;
      visit?.(member);
      if (member.aim === 'hold' || member.aim === 'steer') continue;
      member.isRemembering = false;
      member.goal = member.isEngaged
        ? notice(goals, member, engaged, elapsed)
        : this.ownGoalOf(naming, member, elapsed);
      if (member.goal !== undefined) addPursuer(member.goal, member.cell);
    }
    // Goals that took turns with a field would spread it again for each pursuer, so only those that save most get one.
    // One that moves needs two.
    for (const goal of goals) goal.workSaved = workSavedBy(goal);
    const worthy = [...goals]
      .filter(({ workSaved }) => workSaved > 0)
      .sort((a, b) => b.workSaved - a.workSaved);
    for (const goal of worthy.slice(0, this.fields.capacity / 2)) goal.isShared = true;
  }

  /** For a member with no route to its goal: the cells, among those that it can reach, that are nearest to it. */
  standIn({ cell, graph, goal }: P): Goal {
    const cells = goal!.kind.closest.cellsNear(cell, goal!.nearestBy(cell));
    const standIn = this.goals.placed(graph, DESTINATION, cells);
    addPursuer(standIn, cell);
    standIn.isShared ||= workSavedBy(standIn) > 0;
    return standIn;
  }

  /** Notes a member that flees, and gives what it is to flee from: nothing if that has no route and is no concern. */
  prepareFlight(member: P): Goal | undefined {
    const { cell, goal } = member;
    const hasRoute = goal!.leadsFrom(cell);
    // A stand-in for a threat on another floor would follow it up and down the stairs.
    if (!hasRoute && !(member.closest && goal!.nearestBy(cell, OTHER_FLOOR - 1) >= 0)) return undefined;
    const threat = hasRoute ? goal! : this.standIn(member);
    addFleer(threat, cell);
    return threat;
  }

  /** Chooses the task of a member that has orders, and returns whom it notices to engage. */
  private obey(naming: Naming, member: P, elapsed: number): Goal | undefined {
    const { engagement } = member;
    if (engagement !== undefined && member.engagedGoal?.usedAt !== this.goals.now)
      member.engagedGoal = naming.wholeGoalOf(member, engagement);
    let seen = engagement && look(naming, member, member.engagedGoal!, true);
    // One that gave up on the way would go back, see the target again, and so pace for ever.
    if (member.isEngaged && seen === undefined && isStillThere(naming, member, member.engagedGoal!)) {
      if (member.needsSight) member.memoryLeft ||= elapsed;
      else seen = naming.partOf(member.engagedGoal!, member.lastSeen);
    }
    member.isEngaged = seen !== undefined || (member.isEngaged && member.memoryLeft > 0);
    if (!member.isEngaged) runErrands(member, elapsed);
    else if (member.intent === 'hold') member.errand ??= taskOf(member.post);
    member.takeUpTask();
    return seen;
  }

  private ownGoalOf(naming: Naming, member: P, elapsed: number): Goal | undefined {
    const { task } = member;
    let goal = member.wholeGoal;
    if (goal?.usedAt !== this.goals.now)
      goal = member.wholeGoal = member.isSent
        ? naming.goalRound(member, task.point!)
        : naming.wholeGoalOf(member, task);
    if (member.noticesAll) return goal.cells.length > 0 ? goal : undefined;
    const part = notice(this.goals, member, look(naming, member, goal), elapsed);
    // One that fled only what it saw would run from each of two threats into the sight of the other, for ever.
    const fleesAll =
      task.aim === 'flee' && part !== undefined && part !== goal && goal.cells.includes(part.cells[0]);
    return fleesAll && part.leadsFrom(member.cell) ? goal : part;
  }
}
