import { refuse } from '../grid/checks.js';
import { Handle } from './handle.js';
import type { Pursuer } from './pursuer.js';
import type { Units } from './types.js';

/** The members of a crowd, oldest first, and the handles that users hold of them. */
export class Roster<P extends Pursuer> {
  nextId = 1;
  private readonly units: Units;
  private readonly makeHandle: (member: P) => Handle;
  private all: P[] = [];
  private listed: Handle[] = [];
  private hasRemoved = false;
  /** By id, the handles that have left. One that the game still holds comes back if a restore brings its id back. */
  private readonly departed = new Map<number, WeakRef<Handle>>();
  private pruneAt = 0;

  constructor(units: Units, makeHandle: (member: P) => Handle) {
    this.units = units;
    this.makeHandle = makeHandle;
  }

  get members(): readonly P[] {
    this.sweep();
    return this.all;
  }

  get handles(): readonly Handle[] {
    this.sweep();
    return this.listed;
  }

  add(member: P): Handle {
    member.id = this.nextId++;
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
    const { departed } = this;
    member.leave();
    this.hasRemoved = true;
    departed.set(member.id, new WeakRef(member.handle));
    if (departed.size < this.pruneAt) return;
    for (const [id, handle] of departed) if (handle.deref() === undefined) departed.delete(id);
    this.pruneAt = 2 * departed.size + 1;
  }

  /** A way to give members that are being restored the handles that their ids have had, or else new ones. */
  reunion(): (member: P) => Handle {
    const present = new Map(this.handles.map((handle) => [handle.id, handle]));
    return (member) =>
      present.get(member.id) ?? this.departed.get(member.id)?.deref() ?? this.makeHandle(member);
  }

  /** Puts restored members in place of all that there are. */
  replace(members: P[], nextId: number): void {
    const old = this.members;
    for (const member of members) {
      member.isPresent = true;
      Handle.rebind(member.handle, member);
    }
    for (const member of old) if (Handle.heldBy(member.handle) === member) this.remove(member);
    this.all = members;
    this.hasRemoved = true;
    this.nextId = nextId;
  }

  /** Makes new lists, so that a loop over the old one is not upset. */
  private sweep(): void {
    if (!this.hasRemoved) return;
    this.all = this.all.filter(({ isPresent }) => isPresent);
    this.listed = this.all.map(({ handle }) => handle);
    this.hasRemoved = false;
  }
}
