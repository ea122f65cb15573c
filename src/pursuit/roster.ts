import type { MoverGraph } from '../graph/mover-graph.js';
import { checkCount, refuse } from '../grid/checks.js';
import type { Goals } from './goals.js';
import { Handle } from './handle.js';
import type { Pursuer } from './pursuer.js';
import type { Units } from './types.js';

export const MOST_ID = Number.MAX_SAFE_INTEGER;

/** The members of a crowd, oldest first, and the handles that users hold of them. */
export class Roster<P extends Pursuer> {
  nextId = 1;
  readonly units: Units;
  /** How many members there are of each kind. */
  readonly kinds = new Map<MoverGraph, number>();
  private readonly goals: Goals;
  private all: P[] = [];
  private listed: Handle[] = [];
  /** How many have left, but are still listed. */
  private leftCount = 0;
  /** By id, the handles that saves name. One that the game still holds comes back if a restore brings its id back. */
  private readonly remembered = new Map<number, WeakRef<Handle>>();
  private pruneAt = 0;

  constructor(units: Units, goals: Goals) {
    this.units = units;
    this.goals = goals;
  }

  get members(): readonly P[] {
    this.sweep();
    return this.all;
  }

  /** A list that has been given out never loses a member, so a loop over it is not upset. */
  get handles(): readonly Handle[] {
    this.sweep();
    return this.listed;
  }

  add(member: P): Handle {
    member.id = checkCount(this.nextId, 'The next id', 1, MOST_ID - 1);
    this.nextId++;
    member.isPresent = true;
    this.count(member, 1);
    this.all.push(member);
    this.listed.push((member.handle = member.newHandle()));
    return member.handle;
  }

  /** The member behind a user's handle: `undefined` if it has left, or is another crowd's. */
  find(handle: unknown): P | undefined {
    const { noun } = this.units;
    const member = (Handle.heldBy(handle) ?? refuse(noun, handle, `a ${noun} that add returned`)) as P;
    return member.isPresent && member.units === this.units ? member : undefined;
  }

  /** The same, where it must be present. */
  present(handle: unknown): P {
    const { noun } = this.units;
    const member = this.find(handle);
    if (member !== undefined) return member;
    const crowd = noun === 'body' ? 'swarm' : 'chase';
    throw new RangeError(
      `${noun} is not in this ${crowd}: it was removed, or added to another. Add a new one.`,
    );
  }

  remove(member: P): void {
    member.leave();
    this.count(member, -1);
    this.leftCount++;
    if (2 * this.leftCount > this.all.length) this.sweep();
  }

  /** Notes that the game has a save of the present. A `WeakRef` holds until the task ends, so no others get one. */
  remember(): void {
    const { remembered } = this;
    // One that is present comes last, as one that has left may have had its id.
    for (const handle of [
      ...this.members.flatMap(({ intended, engage }) => [intended.whom, engage]),
      ...this.handles,
    ])
      if (handle instanceof Handle && remembered.get(handle.id)?.deref() !== handle)
        remembered.set(handle.id, new WeakRef(handle));
    if (remembered.size < this.pruneAt) return;
    for (const [id, handle] of remembered) if (handle.deref() === undefined) remembered.delete(id);
    this.pruneAt = 2 * remembered.size + 1;
  }

  /** A way to give members that are being restored the handles that their ids have had, or else new ones. */
  reunion(): (member: P) => Handle {
    const present = new Map(this.handles.map((handle) => [handle.id, handle]));
    return (member) =>
      present.get(member.id) ?? this.remembered.get(member.id)?.deref() ?? member.newHandle();
  }

  /** Puts restored members in place of all that there are. */
  replace(members: P[], nextId: number): void {
    for (const member of this.members) member.leave();
    this.kinds.clear();
    for (const member of members) {
      member.isPresent = true;
      this.count(member, 1);
      Handle.rebind(member.handle, member);
    }
    this.list(members);
    this.nextId = nextId;
    this.remember();
  }

  private count({ graph }: P, change: number): void {
    const count = (this.kinds.get(graph) ?? 0) + change;
    this.kinds.set(graph, count);
    if (count > 0) return;
    this.kinds.delete(graph);
    this.goals.retire(graph);
  }

  private sweep(): void {
    if (this.leftCount > 0) this.list(this.all.filter(({ isPresent }) => isPresent));
  }

  private list(members: P[]): void {
    this.all = members;
    this.listed = members.map(({ handle }) => handle);
    this.leftCount = 0;
  }
}
