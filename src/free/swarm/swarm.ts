import { isList } from '../../grid/cells.js';
import { checkNumber, checkOptions, refuse } from '../../grid/checks.js';
import { checkText, openSaved, readList } from '../../grid/saved.js';
import { type Handle, SHARED_OPTIONS } from '../../pursuit/handle.js';
import { withPlainZeros } from '../../pursuit/intents.js';
import { Movers } from '../../pursuit/movers.js';
import { checkNonNegative } from '../../pursuit/pursuer.js';
import { Pursuit } from '../../pursuit/pursuit.js';
import { restorePursuit, savePursuit } from '../../pursuit/saving.js';
import type { Inspection, PursuerOptions } from '../../pursuit/types.js';
import { FreeMover } from '../free-mover.js';
import { distanceBetween, FARTHEST, lengthOf, readPoint, readPoints } from '../points.js';
import type { Point } from '../types.js';
import { checkMass } from './body.js';
import { type Group, placesRound } from './formation.js';
import { inspectBody } from './inspection.js';
import { DEFAULT_SPEED, Particle } from './particle.js';
import {
  readCongestion,
  readMotion,
  saveCongestion,
  type SavedSwarm,
  saveMotion,
  SWARM_VERSION,
} from './saving.js';
import { LONGEST_UPDATE, Simulation } from './simulation.js';
import { type SwarmUnits, Targets } from './targets.js';
import type { Body, BodyOptions, NearestOptions } from './types.js';

/** In cells a second. A harder push would take as long to die away as it pleased. */
const HARDEST_KNOCK = 2000;
/** In ticks. A body at the default speed crosses less than a cell in that time. */
const MOST_LAG = 12;

/**
 * Bodies that move freely after a moving player. They keep out of walls and apart from each other, and the same
 * calls always give the same bits.
 *
 * @example
 * ```ts
 * const swarm = new Swarm(new FreeMover(Grid.fromText('........'), { radius: 0.25 }));
 * const body = swarm.add({ x: 0.5, y: 0.5 });
 * swarm.step(0.5, { x: 7.5, y: 0.5 });
 * console.log(body.x.toFixed(1), body.state); // 2.5 moving
 * ```
 */
export class Swarm {
  private readonly mover: FreeMover;
  private readonly units: SwarmUnits;
  /** @internal */
  readonly pursuit: Pursuit<Particle>;
  private readonly simulation: Simulation;

  /** `mover` is the kind that bodies are, unless they are added with another. */
  constructor(mover: FreeMover) {
    const { space, cellSize } = (this.mover = checkMover(mover, 'mover'));
    this.units = {
      noun: 'body',
      cellSize,
      cellTime: 1 / DEFAULT_SPEED,
      mostLag: MOST_LAG,
      targets: new Targets(),
      readPlace: space.readPlace,
      cellOf: (place) => space.cellNear(place),
      checkAmount: checkNonNegative,
      checkSpeed: (value, name) => checkNumber(value, name, 0, FARTHEST),
    };
    this.pursuit = new Pursuit(mover.finder, this.units);
    this.simulation = new Simulation(this.pursuit, this.units.targets);
  }

  /** Every body, oldest first. It is safe to remove bodies while looping over it. */
  get bodies(): readonly Body[] {
    return this.pursuit.roster.handles as readonly unknown[] as readonly Body[];
  }

  /** Puts a new body at a point or, if it would overlap a wall there, at the nearest clear one. */
  add(point: Point, options: BodyOptions = {}): Body {
    checkOptions(options, ['mover', 'mass', ...SHARED_OPTIONS], 'add');
    const { mover = this.mover, mass, ...wants } = options;
    const body = this.blankBody(mover, 'mover');
    if (mass !== undefined) body.mass = checkMass(mass);
    body.configure(wants as PursuerOptions<Handle>);
    this.put(body, point);
    return this.pursuit.roster.add(body) as unknown as Body;
  }

  /** Takes a body out. Says false if it was not in this swarm. */
  remove(body: Body): boolean {
    const particle = this.pursuit.roster.find(body);
    if (particle !== undefined) this.pursuit.roster.remove(particle);
    return particle !== undefined;
  }

  /** Puts a body at a point at once, as `add` would, and ends any knockback and memory. */
  place(body: Body, point: Point): void {
    const particle = this.pursuit.roster.present(body);
    this.put(particle, point);
    particle.halt();
    particle.forget();
  }

  /**
   * Adds knockback, whatever the body's mass. It dies away, and carries a free body a sixth of `velocity`.
   *
   * @example
   * ```ts
   * const swarm = new Swarm(new FreeMover(Grid.fromText('........'), { radius: 0.25 }));
   * const body = swarm.add({ x: 3.5, y: 0.5 });
   * for (const hit of swarm.within({ x: 3, y: 0.5 }, 1)) swarm.push(hit, { x: 12, y: 0 });
   * swarm.step(2);
   * console.log(body.x.toFixed(1)); // 5.5
   * ```
   */
  push(body: Body, velocity: Point): void {
    const particle = this.pursuit.roster.present(body);
    const { x, y } = readPoint(velocity, 'velocity');
    particle.knockX += x;
    particle.knockY += y;
    const scale = Math.min(
      1,
      (HARDEST_KNOCK * this.mover.cellSize) / lengthOf(particle.knockX, particle.knockY),
    );
    particle.knockX *= scale;
    particle.knockY *= scale;
  }

  /** The bodies whose centres are at most a distance from a point on its floor, walls aside, oldest first. */
  within(point: Point, distance: number): Body[] {
    const near = this.simulation.within(
      this.units.readPlace(point, 'point'),
      checkNumber(distance, 'distance', 0),
    );
    return near.sort((a, b) => a.id - b.id).map(({ handle }) => handle as unknown as Body);
  }

  /** The body whose centre is nearest to a point on its floor, walls aside, or `null`. Of two that tie, it is the older. */
  nearest(point: Point, options: NearestOptions = {}): Body | null {
    const from = this.units.readPlace(point, 'point');
    checkOptions(options, ['team', 'within'], 'nearest');
    const { team, within = Infinity } = options;
    const teams = team === undefined ? undefined : readList([team].flat(), 'team', checkText);
    checkNumber(within, 'within', 0);
    // The circle doubles, so the work follows the distance to the answer.
    for (let reach = 2 * this.mover.cellSize; ; reach *= 2) {
      const near = this.simulation.withinOnAnyFloor(from, Math.min(reach, within));
      const wanted = near.filter((body) => body.z === (from.z ?? 0) && (teams?.includes(body.team!) ?? true));
      const [best] = wanted.sort(
        (a, b) => distanceBetween(a, from) - distanceBetween(b, from) || a.id - b.id,
      );
      if (best !== undefined) return best.handle as unknown as Body;
      if (reach >= within || near.length === this.bodies.length) return null;
    }
  }

  /**
   * Moves some bodies as a group. Each gets a point of its own round `point` as its `intent`, in the arrangement that
   * they have now, closed up. They go at the pace of the slowest. Writing an `intent` takes a body out of the group.
   *
   * @example
   * ```ts
   * const swarm = new Swarm(new FreeMover(Grid.fromText('........\n........'), { radius: 0.25 }));
   * const squad = [0.5, 1.5].map((y) => swarm.add({ x: 0.5, y }));
   * swarm.order(squad, { x: 6, y: 1 });
   * swarm.step(3);
   * console.log(squad.map(({ x, state }) => `${x.toFixed(1)} ${state}`)); // [ '6.0 arrived', '6.0 arrived' ]
   * ```
   */
  order(bodies: Iterable<Body>, point: Point): void {
    if (!isList(bodies)) refuse('bodies', bodies, 'a list of bodies');
    const members = [...new Set(bodies)].map((body) => this.pursuit.roster.present(body));
    const group = { speed: 0, wayLeft: 0 };
    const places = placesRound(members, this.units.readPlace(point, 'point'), this.pursuit.roster.members);
    for (const body of members) {
      body.configure({ intent: places.get(body) });
      body.group = group;
    }
  }

  /** What a body is doing, and why. It changes nothing. */
  inspect(body: Body): Inspection<Body> {
    const particle = this.pursuit.roster.present(body);
    return inspectBody(this.pursuit, this.simulation, particle) as Inspection<unknown> as Inspection<Body>;
  }

  /**
   * Lets some time pass: at most 5 seconds, however many are given, so divide a frame's milliseconds by 1,000. The
   * targets may be one, several or none.
   */
  step(seconds: number, target: Point | Iterable<Point> = []): void {
    if (!(Number.isFinite(seconds) && seconds >= 0))
      refuse('seconds', seconds, 'a finite number of 0 or more', 'number');
    this.units.targets.set(this.mover.space, readPoints(target, 'target', this.mover.space.readPlace));
    this.simulation.run(seconds);
  }

  /**
   * The whole state of the swarm as plain data. `movers` names every kind of body but the swarm's own, as in `{
   * ogre, bat }`. The grid and each finder's penalties are saved by their own `save`.
   *
   * @example
   * ```ts
   * const swarm = new Swarm(new FreeMover(Grid.fromText('........'), { radius: 0.25 }));
   * const body = swarm.add({ x: 0.5, y: 0.5 });
   * const saved = swarm.save();
   * swarm.step(1, { x: 7.5, y: 0.5 });
   * swarm.restore(saved);
   * console.log(body.x); // 0.5
   * ```
   */
  save(movers: Readonly<Record<string, FreeMover>> = {}): SavedSwarm {
    const targets = this.units.targets.points.map(withPlainZeros);
    const groups = [...new Set(this.pursuit.roster.members.flatMap(({ group }) => group ?? []))];
    const pursuit = savePursuit(this.pursuit, this.named(movers), (body, saveFields) =>
      saveMotion(body, groups, saveFields),
    );
    this.pursuit.roster.remember();
    const congestion = saveCongestion(this.simulation.congestion.layers, this.pursuit.graph.geometry);
    return {
      kind: 'swarm',
      version: SWARM_VERSION,
      targets,
      updateIn: this.simulation.updateIn,
      congestion,
      ...pursuit,
    } as SavedSwarm;
  }

  /** Goes back to a saved state. Bodies keep their objects and ids. Give `movers` the names that `save` had. */
  restore(saved: SavedSwarm, movers: Readonly<Record<string, FreeMover>> = {}): void {
    const fields = openSaved(saved, 'swarm', SWARM_VERSION);
    const targets = readList(fields.targets, 'saved.targets', this.mover.space.readPlace);
    const planning = fields.version === 1 ? { updateIn: 0, congestion: [] } : fields;
    const updateIn = checkNumber(planning.updateIn, 'saved.updateIn', 0, LONGEST_UPDATE);
    const congestion = readCongestion(planning.congestion, this.pursuit.graph.geometry);
    const groups: Group[] = [];
    restorePursuit(this.pursuit, fields, this.named(movers), (body, record, name) =>
      readMotion(body, record, name, fields.version, groups),
    );
    for (const body of this.pursuit.roster.members) body.plannedFor = body.goal;
    this.units.targets.set(this.mover.space, targets);
    this.simulation.updateIn = updateIn;
    this.simulation.congestion.replace(congestion);
    this.simulation.noteMoved();
  }

  private put(body: Particle, point: Point): void {
    const wanted = this.units.readPlace(point, 'point');
    body.graph.sync();
    const clear = body.mover.settle(wanted);
    if (clear === undefined) {
      throw new RangeError(
        `A body of radius ${body.mover.radius} fits nowhere on this ${wanted.z === undefined ? 'grid' : 'floor'}. If that is in pixels, give its mover a cellSize.`,
      );
    }
    body.placeAt(clear);
    this.simulation.notePlaced(body);
  }

  private named(movers: unknown): Movers<Particle> {
    return new Movers(this.mover, movers, 'movers', (mover, name) => this.blankBody(mover, name));
  }

  private blankBody(given: unknown, name: string): Particle {
    const mover = checkMover(given, name);
    if (mover.finder.grid !== this.mover.finder.grid)
      throw new RangeError(
        `${name} is on another grid. Make it with new FreeMover(grid) on the swarm's own.`,
      );
    if (mover.cellSize !== this.mover.cellSize)
      refuse(`${name}.cellSize`, mover.cellSize, `the swarm's own, ${this.mover.cellSize}`, 'number');
    mover.space.graph.sync();
    return new Particle(mover, this.units);
  }
}

function checkMover(mover: unknown, name: string): FreeMover {
  return mover instanceof FreeMover ? mover : refuse(name, mover, 'a FreeMover');
}
