import { checkCount, refuse } from '../grid/checks.js';
import { Handle } from './handle.js';
import type { Pursuer } from './pursuer.js';
import type { Units } from './types.js';

export const MOST_ID = Number.MAX_SAFE_INTEGER;
/** Up to this many are quicker to cut out of a copy of the list than it is to look at every member. */
const MOST_SPLICES = 16;

/** The members of a crowd, oldest first, and the handles that users hold of them. */
export class Roster<P extends Pursuer> {
  nextId = 1;
  private readonly units: Units;
  private readonly makeHandle: (member: P) => Handle;
  private all: P[] = [];
  private listed: Handle[] = [];
  /** Those who have left but are still in `all`, and how many of them have been cut out of `listed`. */
  private left: Handle[] = [];
  private splicedCount = 0;
  /** By id, the handles that saves name. One that the game still holds comes back if a restore brings its id back. */
  private readonly remembered = new Map<number, WeakRef<Handle>>();
  private pruneAt = 0;

  constructor(units: Units, makeHandle: (member: P) => Handle) {
    this.units = units;
    this.makeHandle = makeHandle;
  }

  get members(): readonly P[] {
    this.sweep();
    return this.all;
  }

  /** A list that has been given out never loses a member, so a loop over it is not upset. */
  get handles(): readonly Handle[] {
    if (this.left.length - this.splicedCount > MOST_SPLICES) this.sweep();
    if (this.splicedCount < this.left.length) this.listed = this.listed.slice();
    for (; this.splicedCount < this.left.length; this.splicedCount++)
      this.listed.splice(this.listed.indexOf(this.left[this.splicedCount]), 1);
    return this.listed;
  }

  add(member: P): Handle {
    member.id = checkCount(this.nextId, 'The next id', 1, MOST_ID - 1);
    this.nextId++;
    member.isPresent = true;
    this.all.push(member);
    this.listed.push((member.handle = this.makeHandle(member)));
    return member.handle;
  }

  /** The member behind a user's handle: `undefined` if it has left, or is another crowd's. */
  find(handle: unknown): P | undefined {
    const { noun } = this.units;
    const member = (Handle.heldBy(handle) ?? refuse(noun, handle, `a ${noun} that add returned`)) as P;
    return member.isPresent && member.units === this.units ? member : undefined;
  }

  remove(member: P): void {
    member.leave();
    this.left.push(member.handle);
    if (2 * this.left.length > this.all.length) this.sweep();
  }

  /** Notes that the game has a save of the present. A `WeakRef` holds until the task ends, so no others get one. */
  remember(): void {
    const { remembered } = this;
    const note = (handle: Handle): void => {
      if (remembered.get(handle.id)?.deref() !== handle) remembered.set(handle.id, new WeakRef(handle));
    };
    for (const { whom } of this.members) if (whom instanceof Handle) note(whom);
    for (const { handle } of this.members) note(handle);
    if (remembered.size < this.pruneAt) return;
    for (const [id, handle] of remembered) if (handle.deref() === undefined) remembered.delete(id);
    this.pruneAt = 2 * remembered.size + 1;
  }

  /** A way to give members that are being restored the handles that their ids have had, or else new ones. */
  reunion(): (member: P) => Handle {
    const present = new Map(this.handles.map((handle) => [handle.id, handle]));
    return (member) =>
      present.get(member.id) ?? this.remembered.get(member.id)?.deref() ?? this.makeHandle(member);
  }

  /** Puts restored members in place of all that there are. */
  replace(members: P[], nextId: number): void {
    for (const member of this.members) member.leave();
    for (const member of members) {
      member.isPresent = true;
      Handle.rebind(member.handle, member);
    }
    this.list(members);
    this.nextId = nextId;
    this.remember();
  }

  private sweep(): void {
    if (this.left.length > 0) this.list(this.all.filter(({ isPresent }) => isPresent));
  }

  private list(members: P[]): void {
    this.all = members;
    this.listed = members.map(({ handle }) => handle);
    this.left = [];
    this.splicedCount = 0;
  }
}
