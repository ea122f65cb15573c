// Rule 1. Bodies that are getting nowhere make their cell expensive, and those that cannot be moved bar it. Routes
// then surround a target, take a second door, and go round a prop.
import { Planner } from '../../finder/planner.js';
import { MoverGraph } from '../../graph/mover-graph.js';
import { Terrain } from '../../graph/terrain.js';
import { STEP_X } from '../../grid/geometry.js';
import { getOrAdd } from '../../grid/get-or-add.js';
import type { Particle } from './particle.js';
import { STANDING } from './resting.js';

/** The extra cost of a cell that is full of bodies which are getting nowhere, and of one that is barred. */
export const FULL = 4;
export const BARRED = 1000;
/** Costs move this share of the way at each update. Any quicker, and a crowd would swing between two doors. */
const FOLLOWING = 0.3;
/** A smaller load is none. */
const LEAST_LOAD = 0.1;
/** For how many updates a graph that nobody plans on is kept. */
const KEPT_FOR = 40;

export interface CellLoad {
  load: number;
  /**
   * Who stands here: `false` for any that give way, the name of each team that does not, and `true` for one that
   * gives way to nobody.
   */
  blockers: (string | boolean)[];
}

export type Loads = Map<number, CellLoad>;

/** A copy of a terrain with the penalties that some bodies see. It is only a cache. */
interface Copy {
  readonly planner: Planner;
  /** The update, and the version of the original, that it shows. */
  update: number;
  version: number;
}

export class Congestion {
  /** By layer. */
  layers = new Map<string, Loads>();
  private updates = 0;
  private readonly copies = new Map<Terrain, Map<string, Copy>>();

  update(bodies: readonly Particle[]): void {
    for (const loads of this.layers.values()) {
      for (const entry of loads.values()) {
        entry.load *= 1 - FOLLOWING;
        entry.blockers = [false];
      }
    }
    for (const body of bodies) if (body.heldUp > LEAST_LOAD) this.add(body);
    for (const [layer, loads] of this.layers) {
      for (const [cell, { load, blockers }] of loads)
        if (load < LEAST_LOAD && blockers.length === 1) loads.delete(cell);
      if (loads.size === 0) this.layers.delete(layer);
    }
    this.replace(this.layers);
  }

  replace(layers: Map<string, Loads>): void {
    this.layers = layers;
    this.updates++;
    for (const [terrain, copies] of this.copies) {
      for (const [key, { update }] of copies) if (this.updates - update > KEPT_FOR) copies.delete(key);
      if (copies.size === 0) this.copies.delete(terrain);
    }
  }

  /** The map as a body should plan on it. Its own team does not bar it, and nor does a team that it is after. */
  plannerFor({ mover, graph, layer, team, task: { teams } }: Particle): Planner {
    const loads = this.layers.get(layer);
    if (loads === undefined) return mover.finder.plainPlanner;
    const { terrain } = graph;
    const passable = [false, team, ...teams];
    const key = `${layer}\n${passable.join('\n')}`;
    const copies = getOrAdd(this.copies, terrain, () => new Map<string, Copy>());
    const copy = getOrAdd(copies, key, () => {
      const own = new Terrain(terrain.world, terrain.rules, terrain.prices.copy());
      return { planner: new Planner(new MoverGraph(own)), update: -1, version: -1 };
    });
    const { terrain: own } = copy.planner.graph.sync();
    if (copy.update === this.updates && copy.version === terrain.edits.version) return copy.planner;
    const wanted = new Map(terrain.prices.penalties);
    for (const [cell, { load, blockers }] of loads) {
      const extra = blockers.every((blocker) => passable.includes(blocker)) ? Math.round(load) : BARRED;
      if (extra > 0) wanted.set(cell, extra + (wanted.get(cell) ?? 0));
    }
    for (const cell of own.prices.penalties.keys()) if (!wanted.has(cell)) own.setPenalty(cell, 0);
    for (const [cell, extra] of wanted)
      if (extra !== own.prices.penalties.get(cell)) own.setPenalty(cell, extra);
    copy.update = this.updates;
    copy.version = terrain.edits.version;
    return copy.planner;
  }

  private add(body: Particle): void {
    const { space, layer, heldUp } = body;
    const { radius } = space;
    const middle = space.toCells(body);
    const isStanding = body.state !== 'moving' && heldUp > STANDING;
    const blocker = isStanding && (body.mass === Infinity || (body.team ?? false));
    const loads = getOrAdd(this.layers, layer, () => new Map());
    const entryAt = (cell: number): CellLoad => getOrAdd(loads, cell, () => ({ load: 0, blockers: [false] }));
    const load = FOLLOWING * FULL * heldUp * Math.min(4 * radius * radius, 1);
    space.forEachNear(middle, Math.max(0, radius - 0.5), (cell) => (entryAt(cell).load += load));
    if (blocker === false) return;
    const bar = (cell: number): void => {
      const { blockers } = entryAt(cell);
      if (!blockers.includes(blocker)) blockers.push(blocker);
    };
    space.forEachNear(middle, 0.9 * radius, (cell) => {
      bar(cell);
      // A route could slip between two barred cells that meet at a corner, where a body may not.
      for (let diagonal = 4; diagonal < 8; diagonal++) {
        const across = space.graph.geometry.beside(cell, diagonal);
        if (!loads.get(across)?.blockers.includes(blocker)) continue;
        bar(cell + STEP_X[diagonal]);
        bar(across - STEP_X[diagonal]);
      }
    });
  }
}
