import type { MoverGraph } from '../graph/mover-graph.js';
import { isObject } from '../grid/checks.js';
import type { Cell } from '../grid/types.js';
import type { PursuerOptions, PursuerState, Wants } from './types.js';

/** The options that may be written later. */
const WANTS = [
  'intent',
  'engage',
  'speed',
  'team',
  'stopAt',
  'keepAway',
  'sight',
  'needsSight',
  'memory',
  'closest',
] as const;

/** The options that monsters and bodies share. */
export const SHARED_OPTIONS = ['layer', ...WANTS] as const;

type Show = (value: unknown, options: object) => string;

/** What a handle needs of the state behind it. */
export interface Held extends Readonly<Wants<Handle>> {
  readonly id: number;
  readonly graph: MoverGraph;
  readonly isPresent: boolean;
  readonly layer: string;
  readonly state: PursuerState;
  readonly target: Cell | Handle | null;
  configure(options: PursuerOptions<Handle>): void;
}

/**
 * What users hold of a monster or a body. It has no state of its own, so `restore` can put other state behind it.
 */
export class Handle {
  declare readonly id: number;

  #held: Held;

  /** `own` are the properties that a copy of it has. Of those, `z` is left out unless the grid is stacked. */
  constructor(held: Held, own: PropertyDescriptorMap) {
    this.#held = held;
    for (const name in own)
      if (name !== 'z' || held.graph.geometry.isStacked) Object.defineProperty(this, name, own[name]);
    Object.preventExtensions(this);
  }

  /** The state behind a value, if it is a handle. */
  static heldBy(value: unknown): Held | undefined {
    return isObject(value) && #held in value ? value.#held : undefined;
  }

  /** The state behind a handle that is about to be written to. */
  static toChange(handle: Handle, name: string): Held {
    if (handle.#held.isPresent) return handle.#held;
    throw new TypeError(
      `${name} cannot be written, as member ${handle.id} has left its crowd. Add a new one.`,
    );
  }

  static rebind(handle: Handle, held: Held): void {
    handle.#held = held;
  }

  /** What Node's `console.log` shows, in place of a list of getters. */
  [Symbol.for('nodejs.util.inspect.custom')](_depth: number, options: object, show?: Show): unknown {
    const { id, state, intent, target } = this.#held;
    // Two may be after each other, so another is shown by its id alone.
    const briefly = (_: string, value: unknown): unknown =>
      value instanceof Handle ? { id: value.id } : value;
    const shown = Object.assign({ id, state }, this, JSON.parse(JSON.stringify({ intent, target }, briefly)));
    return show?.(shown, { ...options, depth: null }) ?? shown;
  }

  static {
    for (const name of ['id', 'layer', 'state', 'target'] as const)
      Object.defineProperty(
        this.prototype,
        name,
        readOnly(name, (held) => held[name]),
      );
    for (const name of WANTS) {
      Object.defineProperty(this.prototype, name, {
        get(this: Handle): unknown {
          return this.#held[name];
        },
        set(this: Handle, value: unknown): void {
          // Elsewhere `undefined` asks for the default, but here only a team can be left out.
          Handle.toChange(this, name).configure({ [name]: name === 'team' ? value : (value ?? null) });
        },
      });
    }
  }
}

/** A property that throws when it is written, in sloppy mode too. */
export function readOnly<H extends Held>(
  name: string,
  read: (held: H) => unknown,
  cure = '',
): PropertyDescriptor {
  return {
    enumerable: true,
    get(this: Handle): unknown {
      return read(Handle.heldBy(this) as H);
    },
    set(): void {
      throw new TypeError(`${name} cannot be written.${cure}`);
    },
  };
}
