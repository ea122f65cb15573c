import { type Area, footprint, forEachIn, placementsOver } from '../graph/bodies.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { getOrAdd } from '../grid/get-or-add.js';
import type { Cell } from '../grid/types.js';
import { DESTINATION, type Goal, roomOver } from './goal.js';
import { AT, type Contents, type Goals, TARGETS } from './goals.js';
import type { Handle } from './handle.js';
import type { Aim, Task } from './intents.js';
import { rangeOf, sees } from './noticing.js';
import { type Pursuer, pursuerOf } from './pursuer.js';
import { Ruler } from './ruler.js';

/** For each so many cells that a team covers, its goal may lag a step more. */
const CELLS_A_STEP = 32;

/** Finds the goal that a task names, as things stand in one step. */
export class Naming {
  private readonly goals: Goals;
  private readonly targets: readonly number[];
  private readonly members: readonly Pursuer[];
  private teams: Map<string | undefined, Pursuer[]> | undefined = undefined;

  constructor(goals: Goals, targets: readonly number[], members: readonly Pursuer[]) {
    this.goals = goals;
    this.targets = targets;
    this.members = members;
  }

  /** All that a task names, noticed or not. */
  wholeGoalOf(member: Pursuer, { aim, whom, teams, point }: Task): Goal {
    const { graph, destination } = member;
    const { goals } = this;
    if (aim === 'walk')
      return goals.named(graph, `${DESTINATION} ${destination}`, () => [member.endsFor(destination), []]);
    if (point !== undefined) return goals.placed(graph, AT, [member.units.cellOf(point)]);
    if (whom === undefined) return goals.named(graph, TARGETS, () => [this.targets, []]);
    if (typeof whom !== 'string') return this.goalOn(graph, whom);
    const all = (): Pursuer[] => ([] as Pursuer[]).concat(...teams.map((name) => this.team(name)));
    if (!teams.includes(member.team!))
      return goals.named(graph, `team ${whom}`, (last) =>
        last && isRecent(last, member.units.mostLag) ? [last.cells, last.owners] : bodiesOf(all()),
      );
    return goals.named(graph, `mates ${member.id} ${aim} ${whom}`, () =>
      bodiesOf(this.matesOf(member, aim, all())),
    );
  }

  /** No route leads into a wall, so one that is sent to a wall, or must see its place, makes for the cells in range. */
  goalRound(member: Pursuer, place: Cell): Goal {
    const { graph, units, stopAt, keepAway, needsSight } = member;
    const { geometry, rules } = graph;
    const cell = units.cellOf(place);
    const cells = new Set<number>();
    if (needsSight || roomOver(graph, cell).length === 0) {
      const reach = Math.ceil(stopAt / units.cellSize);
      const area = widened(
        placementsOver(geometry, cell, rules.size),
        Math.min(reach, geometry.width),
        Math.min(reach, geometry.height),
      );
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
  private matesOf(member: Pursuer, aim: Aim, all: readonly Pursuer[]): Pursuer[] {
    const { cell, graph, sightCost } = member;
    const mates = all.filter((other) => other !== member);
    if (mates.length < 2 || aim !== 'chase') return mates;
    const ruler = new Ruler(graph);
    const gaps = mates.map((other) => ruler.moves(cell, other.cell) - 2 * (other.graph.rules.size - 1));
    const nearest = mates[gaps.indexOf(Math.min(...gaps))];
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

  private team(name: string): Pursuer[] {
    if (this.teams === undefined) {
      this.teams = new Map();
      for (const member of this.members) getOrAdd(this.teams, member.team, () => []).push(member);
    }
    return this.teams.get(name) ?? [];
  }

  /** The goal that is the one target on a cell of another. */
  partOf(goal: Goal, target: number): Goal {
    if (goal.cells.length === 1) return goal;
    if (goal.owners.length === 0) return this.goals.placed(goal.graph, AT, [target]);
    return this.goalOn(goal.graph, goal.owners[goal.cells.indexOf(target)]);
  }
}

/** Some body of a large team changes cells in every tick, and each change would start its fields again. */
function isRecent({ cells, owners, stillFor }: Goal, mostLag: number): boolean {
  const lag = Math.min(mostLag, Math.floor(cells.length / CELLS_A_STEP));
  return stillFor < lag && owners.every((owner) => pursuerOf(owner).isPresent);
}

function widened({ x, y, z, width, height }: Area, across: number, down: number): Area {
  return { x: x - across, y: y - down, z, width: width + 2 * across, height: height + 2 * down };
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
