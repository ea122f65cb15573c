import { FreeMover, type Point } from 'gridchase';
import { cityOf } from '../chase/spikes.js';
import type { Report, Settings } from '../support/case.js';
import { Flood } from '../support/flood.js';
import { mainRegion } from '../support/generate.js';
import { type BenchMap, evenlySpaced, gridOf } from '../support/map.js';
import { bytesInUse } from '../support/memory.js';
import { Random } from '../support/random.js';
import { mean, summarize, timeOnce, type Timing } from '../support/timing.js';
import {
  AVOIDANCE,
  detourCrowdOf,
  FRAME,
  type Horde,
  navMeshOf,
  RADIUS,
  SEPARATION,
  SPEED,
  swarmOf,
} from './crowds.js';
import { middleOf } from './routes.js';

/** The first frames plan for every body at once, so they are left out of the mean. */
const FIRST_FRAMES = 30;

interface Outcome extends Timing {
  first: number;
  /** How much nearer the mean body is to where the player ends, in cells along its path. */
  advance: number;
}

/** Steps of a swarm after a player who runs through a city, beside a flood of that city and beside DetourCrowd. */
export async function swarmSteps(settings: Settings): Promise<Report> {
  const map = cityOf(settings.maps);
  const cells = mainRegion(map);
  const run = runOn(map, FIRST_FRAMES + (settings.quick ? 15 : 210));
  const [many, some] = [10_000, 4000].map((count) => Math.min(count, cells.length >> 3));
  const spread = (count: number): Point[] => evenlySpaced(cells, count).map(middleOf);
  const field = new FreeMover(gridOf(map), { radius: RADIUS }).finder.field(cellOf(run.at(-1)!));
  const meanWay = (horde: Horde): number =>
    mean(
      horde
        .places()
        .map((place) => field.costFrom(cellOf(place)))
        .filter(Number.isFinite),
    );
  const race = (horde: Horde): Outcome => {
    const before = meanWay(horde);
    const times = run.map((player, frame) => {
      horde.aim(player, frame);
      return timeOnce(() => horde.step(player));
    });
    const advance = Math.max(0, before - meanWay(horde));
    horde.free();
    return { ...summarize(times.slice(FIRST_FRAMES)), first: times[0], advance };
  };

  // This run also gets the code compiled, as it would be some seconds into a game.
  const growth = growthOf(swarmOf(map, spread(many)), run);
  const large = race(swarmOf(map, spread(many)));
  const flood = new Flood(map).time(cells[0]);
  const ours = race(swarmOf(map, spread(some)));
  const packed = race(swarmOf(map, crowdedRound(map, run[0], some)));
  const navMesh = await navMeshOf(map);
  const separating = race(detourCrowdOf(navMesh, spread(some), SEPARATION));
  const avoiding = race(detourCrowdOf(navMesh, spread(some), SEPARATION | AVOIDANCE));
  const theirsPacked = race(detourCrowdOf(navMesh, crowdedRound(map, run[0], some), SEPARATION | AVOIDANCE));
  navMesh.destroy();
  const outcomes: [string, number, Outcome][] = [
    ['Swarm', many, large],
    ['Swarm', some, ours],
    ['Swarm, packed round the player', some, packed],
    ['DetourCrowd, separation', some, separating],
    ['DetourCrowd, avoidance', some, avoiding],
    ['DetourCrowd, avoidance, packed', some, theirsPacked],
  ];
  const table = {
    title: `Swarm: ${run.length} frames on ${map.name}`,
    columns: {
      Crowd: 'text',
      Bodies: 'number',
      Step: 'time',
      'Slowest 1%': 'time',
      'First step': 'time',
      'Cells advanced': 'number',
    } as const,
    rows: outcomes.map(([name, count, { mean, slowest, first, advance }]) => [
      name,
      count,
      mean,
      slowest,
      first,
      advance,
    ]),
    notes: [
      `A body that nothing holds up advances ${(run.length * FRAME * SPEED).toFixed(1)} cells.`,
      `Over as many frames again, the memory that the largest swarm holds grows by ${growth} bytes a body.`,
    ],
  };
  const against = (label: string, theirs: Outcome, target: number) => ({
    label: `Swarm of ${some}`,
    against: label,
    ratio: theirs.mean / ours.mean,
    isSpeedUp: true,
    target,
    time: ours,
  });
  return {
    tables: [table],
    scores: [
      { label: `Swarm of ${many}`, against: 'one flood', ratio: large.mean / flood, target: 5, time: large },
      against('DetourCrowd, avoidance', avoiding, 12),
      against('DetourCrowd, separation', separating, 5),
    ],
  };
}

function cellOf({ x, y }: Point): Point {
  return { x: Math.floor(x), y: Math.floor(y) };
}

/** Where a player, a little quicker than the bodies, is in each frame. */
function runOn(map: BenchMap, frames: number): Point[] {
  const [cells, random] = [mainRegion(map), new Random(4)];
  const flow = new FreeMover(gridOf(map), { radius: RADIUS }).flow(middleOf(random.pick(cells)));
  const run = [middleOf(random.pick(cells))];
  const stride = 1.25 * SPEED * FRAME;
  while (run.length < frames) {
    const at = run[run.length - 1];
    const { x, y } = flow.direction(at) ?? { x: 0, y: 0 };
    run.push({ x: at.x + stride * x, y: at.y + stride * y });
  }
  return run;
}

function crowdedRound(map: BenchMap, player: Point, count: number): Point[] {
  const flood = new Flood(map);
  flood.run(cellOf(player));
  return flood.cells().slice(0, count).map(middleOf);
}

/** The player runs back, so that the second half is as much work as the first. */
function growthOf(horde: Horde, run: Point[]): number {
  for (const player of run) horde.step(player);
  const before = bytesInUse();
  for (const player of run.toReversed()) horde.step(player);
  return Math.round((bytesInUse() - before) / horde.places().length);
}
