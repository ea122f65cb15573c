import { type Body, type BodyOptions, type Cell, FreeMover, type Pathfinder, Swarm } from 'gridchase';
import type { Point } from '../draw/canvas.js';
import { distance, middleOf } from '../ui/cells.js';
import type { Random } from '../ui/random.js';
import type { Arena } from './arena.js';
import {
  BAT_COSTS,
  COWARD_SIGHT,
  Horde,
  type Kind,
  KINDS,
  type Member,
  type Quarry,
  STEPS_A_SECOND,
} from './horde.js';

/** The radius of a body one cell wide: that of its sprite. */
const RADIUS = 0.4;
const OGRE_MASS = 4;
export const SHOVE_REACH = 5;
/** In cells a second, for a body of mass 1 beside the player. It falls to half at the edge of the reach. */
const SHOVE_SPEED = 44;

/** Monsters that move freely, and can be knocked back: a `Swarm`. */
export class FreeHorde extends Horde<Body> {
  readonly crowd: Swarm;
  readonly walker: Pathfinder;
  private readonly mover: FreeMover;
  private readonly options: Partial<Record<Kind, BodyOptions>>;

  constructor(arena: Arena, random: Random) {
    super(arena, random);
    const { grid } = arena;
    this.mover = new FreeMover(grid, { radius: RADIUS });
    this.walker = this.mover.finder;
    this.options = {
      bat: { mover: new FreeMover(grid, { radius: RADIUS, costs: BAT_COSTS }), layer: 'air' },
      ogre: { mover: new FreeMover(grid, { radius: RADIUS * KINDS.ogre.size }), mass: OGRE_MASS },
      coward: { sight: COWARD_SIGHT },
    };
    this.crowd = new Swarm(this.mover);
  }

  override muster(count: number): void {
    super.muster(count);
    // With no target, they only move apart.
    this.crowd.step(0.25);
    for (const member of this.members) this.settle(member);
  }

  /** Throws back those near a point, unless a wall or a shut door shelters them. */
  shove(from: Point): void {
    const centre = middleOf(from);
    for (const body of this.crowd.within(centre, SHOVE_REACH)) {
      const away = distance(body, centre);
      // The bats' mover is the one to which water is no wall.
      if (this.options.bat!.mover!.raycast(centre, body)) continue;
      const angle = Math.atan2(body.y - centre.y, body.x - centre.x);
      const speed = (SHOVE_SPEED * (1 - away / SHOVE_REACH / 2)) / Math.sqrt(body.mass);
      this.crowd.push(body, { x: speed * Math.cos(angle), y: speed * Math.sin(angle) });
    }
  }

  protected add(kind: Kind, cell: Cell): Body {
    // Off the middles of their cells, they are a crowd from the first frame.
    const stray = (): number => (this.random(61) - 30) / 100;
    const { x, y } = middleOf(cell, KINDS[kind].size);
    return this.crowd.add({ x: x + stray(), y: y + stray() }, { stopAt: RADIUS, ...this.options[kind] });
  }

  protected place({ monster, size }: Member<Body>, cell: Cell): void {
    this.crowd.place(monster, middleOf(cell, size));
  }

  protected setSpeed(body: Body, cellsASecond: number): void {
    body.speed = cellsASecond;
  }

  protected advance({ position }: Quarry): void {
    this.crowd.step(1 / STEPS_A_SECOND, middleOf(position));
  }

  protected locate({ monster: { x, y } }: Member<Body>, point: Point): void {
    point.x = x - 0.5;
    point.y = y - 0.5;
  }

  /** Bodies that are put on one spot push each other apart. */
  protected holds(): boolean {
    return false;
  }
}
