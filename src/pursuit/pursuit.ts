// Who is after whom, for any crowd. It thinks in cells, so a crowd of points keeps each member's `cell` up to date.
//
// A crowd extends `Pursuer` with how a member moves, and `Handle` with what users see of that. To add a member,
// `configure` it and give it to `add`. Then, in each step:
//
// 1. `choose` gives each member its task, and its `goal`: none if it holds, steers or has noticed nothing.
// 2. If `goal.isShared`, a chaser or walker goes down a field, and otherwise it searches. If there is no route, it
//    makes for `standIn(member)`. `goal.nearestTo` says which target is its own.
// 3. Call `prepareFlight` for all who flee, and only then `nextAway` for each.
//
// `saving.ts` saves and restores all of this, and has room for what the crowd adds.
import type { Pathfinder } from '../finder/pathfinder.js';
import { footprint, forEachIn, placementsOver, someIn } from '../graph/bodies.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { Cell, Rectangle } from '../grid/types.js';
import { lineOfSight } from '../sight/line-of-sight.js';
import { runErrands } from './errands.js';
import { Fields } from './fields.js';
import { DESTINATION, type Goal } from './goal.js';
import { AT, type Contents, Goals, TARGETS } from './goals.js';
import type { Handle } from './handle.js';
import { type Aim, type Task, taskOf } from './intents.js';
import { type Pursuer, pursuerOf } from './pursuer.js';
import { Roster } from './roster.js';
import { Ruler } from './ruler.js';
import type { Units } from './types.js';

export class Pursuit<P extends Pursuer> {
  readonly roster: Roster<P>;
  readonly fields: Fields;
  readonly goals: Goals;
  /** The crowd's own kind of mover. */
  readonly finder: Pathfinder;
  readonly graph: MoverGraph;
  /** How many members there are of each kind. */
  readonly kinds = new Map<MoverGraph, number>();
  private targets: readonly number[] = [];
  private teams: Map<string | undefined, P[]> | undefined = undefined;

  constructor(finder: Pathfinder, units: Units, makeHandle: (member: P) => Handle) {
    this.finder = finder;
    this.graph = finder.graph;
    this.fields = new Fields(finder.graph.geometry.cellCount);
    this.goals = new Goals(this.fields);
    this.roster = new Roster(units, makeHandle);
  }

  add(member: P): Handle {
    const handle = this.roster.add(member);
    this.count(member, 1);
    return handle;
  }

  remove(member: P): void {
    this.roster.remove(member);
    this.count(member, -1);
  }

  /** Puts restored members in place of all that there are. */
  replace(members: P[], nextId: number): void {
    this.roster.replace(members, nextId);
    this.kinds.clear();
    for (const member of members) this.count(member, 1);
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
    this.targets = targets;
    this.teams = undefined;
    const { members } = this.roster;
    // An iterator here would be most of a horde's garbage.
    for (let at = 0; at < members.length; at++) {
      const member = members[at];
      const engaged = member.hasOrders && member.speed > 0 ? this.obey(member, elapsed) : undefined;
      visit?.(member);
      if (member.aim === 'hold' || member.aim === 'steer') continue;
      member.isRemembering = false;
      member.goal = member.isEngaged
        ? this.notice(member, engaged, elapsed)
        : this.ownGoalOf(member, elapsed);
      member.goal?.addPursuer(member.cell);
    }
    // Goals that took turns with a field would spread it again for each pursuer, so only those that save most get one.
    // One that moves needs two.
    const worthy = [...goals]
      .filter(({ workSaved }) => workSaved > 0)
      .sort((a, b) => b.workSaved - a.workSaved);
    for (const goal of worthy.slice(0, this.fields.capacity / 2)) goal.isShared = true;
  }

  /** For a member with no route to its goal: the cells, among those that it can reach, that are nearest to it. */
  standIn({ cell, graph, goal }: P): Goal {
    const cells = goal!.kind.closest.cellsNear(cell, goal!.nearestBy(cell, Infinity));
    const standIn = this.goals.placed(graph, DESTINATION, cells);
    standIn.addPursuer(cell);
    standIn.isShared = standIn.workSaved > 0;
    return standIn;
  }

  /** Notes a member that flees, and gives what it is to flee from: nothing if that has no route and it does not care. */
  prepareFlight(member: P): Goal | undefined {
    const { cell, goal } = member;
    const threat = goal!.leadsFrom(cell) ? goal! : member.closest ? this.standIn(member) : undefined;
    threat?.addFleer(threat.costFrom(cell));
    return threat;
  }

  private count({ graph }: P, change: number): void {
    const count = (this.kinds.get(graph) ?? 0) + change;
    this.kinds.set(graph, count);
    if (count > 0) return;
    this.kinds.delete(graph);
    this.goals.retire(graph);
  }

  /** Chooses the task of a member that has orders, and returns whom it notices to engage. */
  private obey(member: P, elapsed: number): Goal | undefined {
    const { engagement } = member;
    if (engagement !== undefined && member.engagedGoal?.usedAt !== this.goals.now)
      member.engagedGoal = this.wholeGoalOf(member, engagement);
    const seen = engagement && this.look(member, member.engagedGoal!);
    member.isEngaged = seen !== undefined || (member.isEngaged && member.memoryLeft > 0);
    if (!member.isEngaged) runErrands(member, elapsed);
    else if (member.intent === 'hold') member.errand ??= taskOf(member.post);
    member.takeUpTask();
    return seen;
  }

  private ownGoalOf(member: P, elapsed: number): Goal | undefined {
    const { task } = member;
    let goal = member.wholeGoal;
    if (goal?.usedAt !== this.goals.now)
      goal = member.wholeGoal = member.isSent
        ? this.goalRound(member, task.point!)
        : this.wholeGoalOf(member, task);
    if (!member.noticesAll) return this.notice(member, this.look(member, goal), elapsed);
    return goal.cells.length > 0 ? goal : undefined;
  }

  private wholeGoalOf(member: P, { aim, whom, teams, point }: Task): Goal {
    const { graph } = member;
    const { goals } = this;
    if (aim === 'walk') return goals.placed(graph, DESTINATION, [member.destination]);
    if (point !== undefined) return goals.placed(graph, AT, [member.units.cellOf(point)]);
    if (whom === undefined) return goals.named(graph, TARGETS, () => [this.targets, []]);
    if (typeof whom !== 'string') return this.goalOn(graph, whom);
    const all = (): P[] => teams.flatMap((name) => this.team(name));
    if (!teams.includes(member.team!)) return goals.named(graph, `team ${whom}`, () => bodiesOf(all()));
    return goals.named(graph, `mates ${member.id} ${aim} ${whom}`, () =>
      bodiesOf(this.matesOf(member, aim, all())),
    );
  }

  /** No route leads into a wall, so one that is sent to a wall, or must see its place, makes for the cells in range. */
  private goalRound(member: P, place: Cell): Goal {
    const { graph, units, stopAt, keepAway, needsSight } = member;
    const { geometry, rules } = graph;
    const cell = units.cellOf(place);
    const over = placementsOver(geometry, cell, rules.size);
    const cells = new Set<number>();
    if (needsSight || !someIn(geometry, over, (at) => graph.isOpen(at))) {
      const reach = Math.ceil(stopAt / units.cellSize);
      const area = widened(over, Math.min(reach, geometry.width), Math.min(reach, geometry.height));
      forEachIn(geometry, area, (at) => {
        const isInRange = graph.isOpen(at) && member.isInRangeAt(at, place);
        if (isInRange && (!needsSight || sees(graph, at, cell))) cells.add(at);
      });
    }
    // The name holds all that the cells follow from, so that a member may keep the goal while any other uses it.
    const name = `${member.task.whom as string} ${stopAt} ${keepAway} ${needsSight}`;
    if (cells.size === 0) return this.goals.named(graph, `place ${name}`, () => [[cell], []]);
    return this.goals.named(graph, `${DESTINATION} ${name}`, () => [[...cells], []]);
  }

  /** Some teams, less a member of one. Each has a goal of its own, so a chaser leaves out those who cannot be its nearest. */
  private matesOf(member: P, aim: Aim, all: readonly P[]): P[] {
    const { cell, graph, sightCost } = member;
    const mates = all.filter((other) => other !== member);
    if (mates.length < 2 || aim !== 'chase') return mates;
    const ruler = new Ruler(graph);
    const gaps = mates.map((other) => ruler.moves(cell, other.cell) - 2 * (other.graph.rules.size - 1));
    const nearest = mates[gaps.indexOf(gaps.reduce((least, gap) => Math.min(least, gap)))];
    const cost = member.needsSight ? Infinity : this.goalOn(graph, nearest.handle).costFrom(cell, sightCost);
    const range = Math.max(rangeOf(graph, Math.min(cost, sightCost)), member.stopAt / member.units.cellSize);
    return mates.filter((_, at) => gaps[at] <= Math.ceil(range));
  }

  private goalOn(graph: MoverGraph, handle: Handle): Goal {
    const other = pursuerOf(handle);
    // After a rollback, one that has left may have the id of one that is present.
    if (!other.isPresent) return this.goals.placed(graph, AT, []);
    return this.goals.named(graph, `one ${other.id}`, () => bodiesOf([other]));
  }

  private team(name: string): P[] {
    if (this.teams === undefined) {
      this.teams = new Map();
      for (const member of this.roster.members) {
        if (!this.teams.has(member.team)) this.teams.set(member.team, []);
        this.teams.get(member.team)!.push(member);
      }
    }
    return this.teams.get(name) ?? [];
  }

  /** What a member has seen, or else what it remembers. */
  private notice(member: P, seen: Goal | undefined, elapsed: number): Goal | undefined {
    if (seen !== undefined) {
      member.memoryLeft = member.memory;
      if (member.memory > 0) member.lastSeen = seen.cells[seen.nearestTo(member.cell, 0)];
      return seen;
    }
    if (member.memoryLeft === 0) return undefined;
    member.memoryLeft = Math.max(0, member.memoryLeft - elapsed);
    member.isRemembering = true;
    return this.goals.placed(member.graph, AT, [member.lastSeen]);
  }

  /** The part of a goal that a member notices. */
  private look(member: P, whole: Goal): Goal | undefined {
    const { cell, graph, needsSight, sightCost } = member;
    const range = rangeOf(graph, sightCost);
    if (whole.nearestBy(cell, range) < 0) return undefined;
    const isNear = (goal: Goal): boolean =>
      sightCost === Infinity || goal.costFrom(cell, sightCost) < Infinity;
    if (!needsSight && isNear(whole)) return whole;
    const isNoticed = (target: number): boolean => {
      if (needsSight && !sees(graph, cell, target)) return false;
      const one = this.partOf(whole, target);
      if (needsSight && isNear(one)) return true;
      return member.closest && whole.kind.ruler.moves(cell, target) <= sightCost && !one.leadsFrom(cell);
    };
    const target = whole.nearestBy(cell, needsSight ? range : sightCost, isNoticed);
    return target < 0 ? undefined : this.partOf(whole, target);
  }

  /** The goal that is the one target on a cell of another. */
  private partOf(goal: Goal, target: number): Goal {
    if (goal.cells.length === 1) return goal;
    if (goal.owners.length === 0) return this.goals.placed(goal.graph, AT, [target]);
    return this.goalOn(goal.graph, goal.owners[goal.cells.indexOf(target)]);
  }
}

/** Whether a line of sight joins a cell to any part of a body. */
export function sees(graph: MoverGraph, placement: number, cell: number): boolean {
  const { geometry, rules } = graph;
  return someIn(geometry, footprint(geometry, placement, rules.size), (at) => lineOfSight(graph, at, cell));
}

/** The most moves that a cost may cover. No path is cheaper than its moves on the cheapest ground, unless it takes a link. */
export function rangeOf(graph: MoverGraph, cost: number): number {
  return graph.terrain.links.size > 0 ? Infinity : cost / Math.min(1, graph.cheapest);
}

function widened({ x, y, width, height }: Rectangle, across: number, down: number): Rectangle {
  return { x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down };
}

function bodiesOf(members: readonly Pursuer[]): Contents {
  const cells: number[] = [];
  const owners: Handle[] = [];
  for (const { cell, graph, handle } of members) {
    forEachIn(graph.geometry, footprint(graph.geometry, cell, graph.rules.size), (at) => {
      cells.push(at);
      owners.push(handle);
    });
  }
  return [cells, owners];
}
