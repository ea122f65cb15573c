// Plays a scene through the public interface, and says what a player would find wrong with it.
import { type Body, type BodyOptions, FreeMover, type Grid, type Point, Swarm } from 'gridchase';
import { sameFloor } from '../oracle/index.js';
import { distance as distanceFromAbove, Plane, point } from './plane.js';

export type Entrant = Point & Omit<BodyOptions, 'mover'> & { radius: number };

export interface Scene {
  grid: Grid;
  /** Each wave is added after so many seconds. */
  waves: { after?: number; bodies: Entrant[] }[];
  /** Where the player is. It stands still from `quietAfter` on, when the last edit has been made too. */
  target?: (seconds: number) => Point;
  quietAfter?: number;
  onFrame?: (frame: number, bodies: readonly Body[]) => void;
  /** How long the swarm has to come to rest. */
  seconds: number;
  /** Whether some may fail to get there, because others have taken their place or shut the way. */
  isContested?: boolean;
  /** What else is wrong at the end, if anything. */
  demand?: (bodies: readonly Body[]) => string | false;
}

const RATE = 60;
const FRAMES_BETWEEN_LOOKS = 30;
/** Longer than any plan of a small swarm lasts, and than congestion takes to settle. */
const FRAMES_AT_REST = 90;

const distance = (a, b) => (sameFloor(a, b) ? distanceFromAbove(a, b) : Infinity);
const overlapOf = (a, b) => (a.radius + b.radius - distance(a, b)) / (2 * Math.min(a.radius, b.radius));

/** Those at their goal, and those that stand against them, directly or through others with the same goal. */
function atHome(entries) {
  const home = new Set(entries.filter((entry) => distance(entry, entry.goal) <= entry.reach));
  for (const inner of home) {
    for (const outer of entries) {
      const touches = distance(inner, outer) < 1.5 * (inner.radius + outer.radius);
      if (touches && distance(inner.goal, outer.goal) === 0) home.add(outer);
    }
  }
  return home;
}

export function play(scene: Scene) {
  const { grid, waves, target = () => point(0, 0) } = scene;
  const movers = new Map<number, FreeMover>();
  const moverOf = (radius) =>
    movers.get(radius) ?? movers.set(radius, new FreeMover(grid, { radius })).get(radius)!;
  const swarm = new Swarm(moverOf(0.3));
  const members = [];
  const add = ({ x, y, z, radius, ...options }: Entrant) => {
    const body = swarm.add({ x, y, z }, { ...options, mover: moverOf(radius) });
    const { intent = 'chase', stopAt = 2 * radius } = options;
    const place = intent === 'hold' ? { ...body } : intent === 'chase' ? undefined : intent;
    members.push({
      body,
      place,
      reach: intent === 'chase' ? stopAt + 0.05 : radius,
      lies: 0,
      move: point(0, 0),
    });
  };

  const faults = new Set<string>();
  const counts = { moves: 0, shivers: 0, walking: 0, squeezed: 0 };
  const quietAfter = Math.max(scene.quietAfter ?? 0, ...waves.map(({ after = 0 }) => after));
  let framesAtRest = 0;
  for (let frame = 0; ; frame++) {
    for (const { after = 0, bodies } of waves) if (frame === Math.round(after * RATE)) bodies.forEach(add);
    const player = target(frame / RATE);
    swarm.step(1 / RATE, player);
    scene.onFrame?.(frame, swarm.bodies);
    framesAtRest = frame > quietAfter * RATE ? framesAtRest + 1 : 0;
    for (const member of members) {
      const { velocity, radius, state } = member.body;
      const visible = 0.03 * radius * RATE;
      if (state === 'moving' || distance(velocity, point(0, 0)) > 0.01) framesAtRest = 0;
      if (distance(velocity, point(0, 0)) > visible) counts.moves++;
      if (velocity.x * member.move.x + velocity.y * member.move.y < -visible * visible) counts.shivers++;
      member.move = velocity;
    }
    const isOver = framesAtRest > FRAMES_AT_REST || frame > scene.seconds * RATE + FRAMES_AT_REST;
    if (!isOver && (frame + 1) % FRAMES_BETWEEN_LOOKS !== 0) continue;

    const planes = Array.from({ length: grid.floors }, (_, z) => new Plane(grid, 1, z));
    const entries = members.map((member) => {
      const { x, y, z, radius, state, mass, team } = member.body;
      return {
        member,
        x,
        y,
        z,
        radius,
        state,
        mass,
        team,
        reach: member.reach,
        goal: member.place ?? player,
      };
    });
    const home = atHome(entries.filter(({ goal }) => 'x' in goal));
    for (const entry of entries) {
      const { member, state, goal, radius } = entry;
      const near = entries.filter((other) => other !== entry && Math.abs(other.x - entry.x) < 2);
      const deepest = Math.max(0, ...near.map((other) => overlapOf(entry, other)));
      const isSolid = (other) =>
        other.mass === Infinity || (other.team && entry.team && other.team !== entry.team);
      if (near.some((other) => isSolid(other) && overlapOf(entry, other) > 0.2) && frame > RATE)
        faults.add('squeezes into a solid body');
      member.lies = 'x' in goal && state === 'arrived' && !home.has(entry) ? member.lies + 1 : 0;
      if (member.lies > (isOver ? 0 : 1)) faults.add("falsely 'arrived'");
      if (planes[entry.z ?? 0].clearance(entry) < radius - 1e-4) faults.add('in a wall');
      if (state === 'moving' && frame > RATE) counts.walking++;
      if (state === 'moving' && frame > RATE && deepest > 1 / 3) counts.squeezed++;
      if (!isOver) continue;
      if (deepest > 0.2) faults.add('overlaps at rest');
      const isMissing = !scene.isContested && !home.has(entry);
      if (isMissing && member.body.mover.findRoute(entry, goal).status === 'found')
        faults.add('does not get there');
    }
    if (isOver) break;
  }
  if (framesAtRest <= FRAMES_AT_REST) faults.add('never rests');
  const unmet = scene.demand?.(swarm.bodies);
  if (unmet) faults.add(unmet);
  return { faults: [...faults], counts };
}
