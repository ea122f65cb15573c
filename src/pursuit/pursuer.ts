import type { Pathfinder } from '../finder/pathfinder.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { checkFlag, checkNumber } from '../grid/checks.js';
import { checkText } from '../grid/saved.js';
import type { Cell } from '../grid/types.js';
import type { Goal } from './goal.js';
import { Handle, type Held } from './handle.js';
import { type Aim, isSameTask, readEngage, readIntent, type Task, taskOf } from './intents.js';
import type { IntentOf, PursuerOptions, PursuerState, Units, Who } from './types.js';

const CHASE = /* @__PURE__ */ taskOf('chase');

/** What one monster or body wants, and what it has noticed. A crowd extends it with how it moves. */
export abstract class Pursuer implements Held {
  /** The crowd keeps this up to date: the cell that it is in, or the placement of a big body. */
  cell = -1;
  graph: MoverGraph;
  /** That of its task, but `'hold'` while it is stunned. */
  aim: Aim = 'chase';
  state: PursuerState = 'idle';
  /** Whether it takes its whole goal as it is, with no need to notice any of it. Most do. */
  noticesAll = true;
  /** Whether its task may change from step to step. */
  hasOrders = false;
  speed = 1;
  stopAt = 1;
  keepAway = 0;
  sight = Infinity;
  needsSight = false;
  memory = 0;
  closest = true;
  /** What it is after in this step, if anything. */
  goal: Goal | undefined = undefined;
  /** All that its task names, and all that it would engage, noticed or not. They only save a look-up. */
  wholeGoal: Goal | undefined = undefined;
  engagedGoal: Goal | undefined = undefined;
  /** Whether `goal` is only the cell where it last noticed a target. It cannot arrive at that. */
  isRemembering = false;
  lastSeen = -1;
  memoryLeft = 0;
  /** The cell of a walker's place. */
  destination = -1;

  /** What it does now: its engagement while it is engaged, or else any errand, or else what its intent says. */
  task: Task = CHASE;
  engagement: Task | undefined = undefined;
  isEngaged = false;
  errand: Task | undefined = undefined;
  intended: Task = CHASE;
  /** How many errands it has begun or passed over. Its next post or spot follows from this. */
  errandCount = 0;
  /** For how long it stays where its errand ends. */
  pauseLeft = 0;

  intent: IntentOf<Handle> = 'chase';
  engage: boolean | Who<Handle> = false;
  team: string | undefined = undefined;
  layer = 'ground';
  id = 0;
  /** False before it is added and once it is removed. */
  isPresent = false;
  handle: Handle = undefined!;
  readonly finder: Pathfinder;
  /** Each crowd has its own, which so tells its members from strangers. */
  readonly units: Units;

  constructor(finder: Pathfinder, units: Units) {
    this.finder = finder;
    this.graph = finder.graph;
    this.units = units;
  }

  /** `sight` as a path cost. Sums that are equal on paper may differ by a little. */
  get sightCost(): number {
    return (this.sight / this.units.cellSize) * (1 + 1e-9) + Number.MIN_VALUE;
  }

  /** Whether its intent is to chase a place, which it knows without noticing it. */
  get isSent(): boolean {
    return this.task.aim === 'chase' && this.task.point !== undefined && !this.isEngaged;
  }

  /** The place or the one that it is after. It is worked out when it is read, as few games ask for every one. */
  get target(): Cell | Handle | null {
    const { goal, graph, aim, task } = this;
    if (aim === 'walk' || this.isSent) return task.point!;
    if (goal === undefined || !this.isPresent) return null;
    if (task.point !== undefined) return task.point;
    graph.sync();
    const nearest = goal.nearestTo(this.cell, this.stopAt / this.units.cellSize);
    const owner = goal.owners.at(nearest);
    if (owner === undefined) return this.targetIn(goal.cells[nearest]);
    return pursuerOf(owner).isPresent ? owner : null;
  }

  /** Whether it has got as far as it will on the way to its destination. */
  abstract get isDone(): boolean;

  /** Whether it is on its destination itself, and not just against others who are. */
  abstract get isAtDestination(): boolean;

  /** The place that it holds, or else where it is. */
  abstract get post(): Cell;

  abstract newHandle(): Handle;

  /** Where it is when it stands squarely at a placement. */
  abstract placeOf(placement: number): Cell;

  /** The placement at which it stands on a place. */
  abstract placementFor(place: Cell): number;

  /** The placements in which it has got to a destination. */
  endsFor(destination: number): number[] {
    return [destination];
  }

  /** A place that is at most a vector away from another, by a straight walk. A monster has none but that one. */
  placeBeside(place: Cell, _by: Cell): Cell {
    return place;
  }

  /** Whether it could arrive, at an open placement, at the place that a task chases, by distance alone. */
  abstract isInRangeAt(placement: number, place: Cell): boolean;

  /** Takes on the options that are given, or none of them if one is bad. */
  configure(options: PursuerOptions<Handle>): void {
    const { checkAmount, checkSpeed } = this.units;
    const checks = {
      speed: checkSpeed,
      stopAt: checkAmount,
      keepAway: checkAmount,
      memory: checkAmount,
      sight: checkNonNegative,
      needsSight: checkFlag,
      closest: checkFlag,
      layer: checkText,
      team: checkText,
    };
    const checked: Record<string, unknown> = {};
    for (const name of Object.keys(checks) as (keyof typeof checks)[])
      if (options[name] !== undefined) checked[name] = checks[name](options[name], name);
    // Only a team can be taken away.
    if ('team' in options) checked.team = options.team;
    const { stopAt = this.stopAt, keepAway = this.keepAway } = options;
    if (keepAway > stopAt) {
      throw new RangeError(
        `keepAway (${keepAway}) must be at most stopAt (${stopAt}). Raise stopAt, or lower keepAway, first.`,
      );
    }
    if (options.engage !== undefined) checked.engage = readEngage(options.engage, this);
    if (options.intent !== undefined) this.intend(readIntent(options.intent, this));
    Object.assign(this, checked);
    const { engage } = this;
    if ('engage' in checked)
      this.engagement = engage === false ? undefined : taskOf(engage === true ? 'chase' : { chase: engage });
    this.isEngaged &&= engage !== false;
    this.memoryLeft = Math.min(this.memoryLeft, this.memory);
    this.wholeGoal = this.engagedGoal = undefined;
    this.takeUpTask();
  }

  /** Call it when anything changes that its task follows from. */
  takeUpTask(): void {
    const task = this.isEngaged ? this.engagement! : (this.errand ?? this.intended);
    const isNew = task !== this.task && !isSameTask(task, this.task);
    this.task = task;
    this.aim = this.speed === 0 ? 'hold' : task.aim;
    if (this.speed === 0) this.goal = undefined;
    this.noticesAll =
      task.aim === 'walk' ||
      this.isSent ||
      (this.sight === Infinity && !this.needsSight && this.memory === 0);
    this.hasOrders = this.engagement !== undefined || this.errand !== undefined || isRoaming(this.intent);
    if (!isNew) return;
    this.destination = task.aim === 'walk' ? this.placementFor(task.point!) : -1;
    this.wholeGoal = undefined;
    this.forget();
  }

  /** Called when it comes to want something else. A crowd drops its plans here. */
  forget(): void {
    this.goal = undefined;
    this.isRemembering = false;
    this.memoryLeft = 0;
    this.lastSeen = -1;
  }

  /** Lets go of all others: those that have left would otherwise hold each other in a chain that never ends. */
  leave(): void {
    this.isPresent = false;
    this.wholeGoal = this.engagedGoal = undefined;
    this.forget();
  }

  /** The step's target that lies in a cell, or what it remembers there. */
  protected targetIn(cell: number): Cell {
    return this.placeOf(cell);
  }

  /** A game may write the same intent in every frame, so that keeps its errand. */
  private intend(intent: IntentOf<Handle>): void {
    const isSame = isRoaming(intent)
      ? JSON.stringify(intent) === JSON.stringify(this.intent)
      : intent === this.intent;
    if (isSame) return;
    this.intent = intent;
    this.intended = taskOf(intent);
    this.errand = undefined;
    this.errandCount = this.pauseLeft = 0;
  }
}

export function checkNonNegative(value: unknown, name: string): number {
  return checkNumber(value, name, 0);
}

function isRoaming(intent: IntentOf<Handle>): boolean {
  return typeof intent === 'object' && ('patrol' in intent || 'wander' in intent);
}

export function pursuerOf(handle: Handle): Pursuer {
  return Handle.heldBy(handle) as Pursuer;
}
