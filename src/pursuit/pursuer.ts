import type { MoverGraph } from '../graph/mover-graph.js';
import { checkFlag, checkNumber, refuse } from '../grid/checks.js';
import { checkText } from '../grid/saved.js';
import type { Cell } from '../grid/types.js';
import type { Goal } from './goal.js';
import { Handle, type Held } from './handle.js';
import type { IntentOf, PursuerOptions, PursuerState, Units } from './types.js';

export type Aim = 'chase' | 'flee' | 'hold' | 'walk';

const INTENTS = '"chase", "flee", "hold", a place to go to, { chase: who } or { flee: who }';
/** How each option is checked, but for the intent and those whose units are the crowd's. */
const CHECKS = {
  sight: (value: unknown, name: string): number => checkNumber(value, name, 0),
  needsSight: checkFlag,
  closest: checkFlag,
  layer: checkText,
  team: checkText,
};

/** What one monster or body wants, and what it has noticed. A crowd extends it with how it moves. */
export class Pursuer implements Held {
  /** The crowd keeps this up to date: the cell that it is in, or the placement of a big body. */
  cell = -1;
  graph: MoverGraph;
  aim: Aim = 'chase';
  state: PursuerState = 'idle';
  /** Whether it notices any target at all, as most do. */
  noticesAll = true;
  stopAt = 1;
  keepAway = 0;
  sight = Infinity;
  needsSight = false;
  memory = 0;
  closest = true;
  /** What it is after in this step, if anything. */
  goal: Goal | undefined = undefined;
  /** All that its intent names, noticed or not. It only saves a look-up. */
  wholeGoal: Goal | undefined = undefined;
  /** Whether `goal` is only the cell where it last noticed a target. It cannot arrive at that. */
  isRemembering = false;
  lastSeen = -1;
  memoryLeft = 0;
  /** The cell of a walker's place. */
  destination = -1;
  /** The team, or the one, that it chases or flees in place of the step's targets. */
  whom: string | Handle | undefined = undefined;
  intent: IntentOf<Handle> = 'chase';
  team: string | undefined = undefined;
  layer = 'ground';
  id = 0;
  /** False before it is added and once it is removed. */
  isPresent = false;
  handle: Handle = undefined!;
  /** Each crowd has its own, which so tells its members from strangers. */
  readonly units: Units;

  constructor(graph: MoverGraph, units: Units) {
    this.graph = graph;
    this.units = units;
  }

  /** `sight` as a path cost. Sums that are equal on paper may differ by a little. */
  get sightCost(): number {
    return (this.sight / this.units.cellSize) * (1 + 1e-9) + Number.MIN_VALUE;
  }

  /** The cell or the one that it is after. It is worked out when it is read, as few games ask for every one. */
  get target(): Cell | Handle | null {
    const { goal, graph } = this;
    if (this.aim === 'walk') return this.intent as Cell;
    if (goal === undefined || !this.isPresent) return null;
    graph.sync();
    const nearest = goal.nearestTo(this.cell, this.stopAt / this.units.cellSize);
    const owner = goal.owners.at(nearest);
    if (owner === undefined) return graph.geometry.cellAt(goal.cells[nearest]);
    return pursuerOf(owner).isPresent ? owner : null;
  }

  /** Takes on the options that are given, or none of them if one is bad. */
  configure(options: PursuerOptions<Handle>): void {
    const { checkAmount } = this.units;
    const checks = { stopAt: checkAmount, keepAway: checkAmount, memory: checkAmount, ...CHECKS };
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
    if (options.intent !== undefined) this.intend(options.intent);
    Object.assign(this, checked);
    this.memoryLeft = Math.min(this.memoryLeft, this.memory);
    this.noticesAll = this.sight === Infinity && !this.needsSight && this.memory === 0;
    this.wholeGoal = undefined;
  }

  /** Called when it comes to want something else. A crowd drops its plans here. */
  forget(): void {
    this.goal = undefined;
    this.isRemembering = false;
    this.memoryLeft = 0;
  }

  /** Lets go of all others: those that have left would otherwise hold each other in a chain that never ends. */
  leave(): void {
    this.isPresent = false;
    this.wholeGoal = undefined;
    this.forget();
  }

  private intend(intent: IntentOf<Handle>): void {
    const [aim, whom] = this.readIntent(intent);
    const place = aim === 'walk' ? this.units.readPlace(intent as Cell, 'intent') : undefined;
    const { x, y } = this.intent as Partial<Cell>;
    if (aim === this.aim && whom === this.whom && place?.x === x && place?.y === y) return;
    if (aim === 'walk') this.intent = Object.freeze({ x: place!.x + 0, y: place!.y + 0 });
    else if (whom === undefined) this.intent = aim;
    else this.intent = Object.freeze(aim === 'chase' ? { chase: whom } : { flee: whom });
    this.aim = aim;
    this.whom = whom;
    this.destination = place === undefined ? -1 : this.units.cellOf(place);
    this.forget();
  }

  private readIntent(intent: IntentOf<Handle>): [Aim, Pursuer['whom']] {
    if (intent === 'chase' || intent === 'flee' || intent === 'hold') return [intent, undefined];
    if (typeof intent !== 'object' || intent === null) return refuse('intent', intent, INTENTS, 'string');
    if ('x' in intent || 'y' in intent) return ['walk', undefined];
    const [[aim, whom] = [], ...more] = Object.entries<string | Handle>(intent);
    if ((aim !== 'chase' && aim !== 'flee') || more.length > 0) return refuse('intent', intent, INTENTS);
    if (typeof whom === 'string') return [aim, whom];
    const { noun } = this.units;
    const other = Handle.heldBy(whom) ?? refuse(`intent.${aim}`, whom, `the name of a team, or a ${noun}`);
    if (other !== this && (other as Pursuer).units === this.units) return [aim, whom];
    throw new RangeError(`intent.${aim} must be another ${noun} of the same crowd.`);
  }
}

export function pursuerOf(handle: Handle): Pursuer {
  return Handle.heldBy(handle) as Pursuer;
}
