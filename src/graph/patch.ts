import type { Geometry } from '../grid/geometry.js';
import { footprint, forEachIn, placementsOver, surroundings } from './bodies.js';
import type { Rules } from './rules.js';
import type { Obstacles } from './steps.js';
import type { CellState, Mark, Terrain } from './terrain.js';

/** The sieve has this many bits for each patched cell, of which it sets nine. */
const BITS_A_CELL = 256;
/** It is sized for this many more, as room for hidden edits. A full sieve is slow, but never wrong. */
const SPARE_CELLS = 32;

/**
 * The cells that one question sees differently from its terrain: those that it avoids and, if it is spread
 * over frames, those edited since it began.
 */
export class Patch implements Obstacles {
  readonly geometry: Geometry;
  readonly rules: Rules;
  readonly states = new Map<number, CellState>();
  /** The avoided cells themselves, where `states` has the placements over them. */
  readonly avoided: Set<number>;
  private readonly terrain: Terrain;
  /** Edits are hidden up to here. */
  private mark: Mark;
  /** A bit for the low bits of each cell that is in or beside the patch, which spares the rest a look-up. */
  private readonly sieve: Int32Array;

  /** Makes walls of `avoid`, except for the cells under a body at `start`. */
  constructor(terrain: Terrain, avoid: readonly number[], start: number) {
    const { geometry, rules } = terrain;
    this.terrain = terrain;
    this.geometry = geometry;
    this.rules = rules;
    this.mark = terrain.mark();
    this.avoided = new Set(avoid);
    forEachIn(geometry, footprint(geometry, start, rules.size), (cell) => this.avoided.delete(cell));
    const bits = Math.min(BITS_A_CELL * (avoid.length * rules.size ** 2 + SPARE_CELLS), geometry.cellCount);
    this.sieve = new Int32Array(1 << (32 - Math.clz32(bits >> 5)));
    const shut = (placement: number): void => {
      if (!this.states.has(placement)) this.add(placement, { ...terrain.stateOf(placement), cost: Infinity });
    };
    for (const cell of this.avoided) forEachIn(geometry, placementsOver(geometry, cell, rules.size), shut);
  }

  /** Hides the edits made since the last call. Says false if there were too many. */
  hideEdits(): boolean {
    const { terrain, mark } = this;
    this.mark = terrain.mark();
    return terrain.forEachChangeSince(mark, (cell, old) => {
      if (!this.states.has(cell)) this.add(cell, old);
    });
  }

  /** Whether the edges of a cell may differ from the terrain's. */
  touches(cell: number): boolean {
    const { sieve } = this;
    return ((sieve[(cell >> 5) & (sieve.length - 1)] >> cell) & 1) === 1;
  }

  stateOf(cell: number): CellState | undefined {
    return this.touches(cell) ? this.states.get(cell) : undefined;
  }

  isOpen(cell: number): boolean {
    const state = this.stateOf(cell);
    return state === undefined ? this.terrain.isOpen(cell) : state.cost < Infinity;
  }

  fencesAt(cell: number): number {
    return this.stateOf(cell)?.fences ?? this.terrain.fencesAt(cell);
  }

  private add(cell: number, state: CellState): void {
    const { sieve, geometry } = this;
    this.states.set(cell, state);
    forEachIn(geometry, surroundings(geometry, cell), (near) => {
      sieve[(near >> 5) & (sieve.length - 1)] |= 1 << near;
    });
  }
}
