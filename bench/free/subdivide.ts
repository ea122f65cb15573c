import { FreeMover, type Point, Swarm } from 'gridchase';
import { loadTiled } from 'gridchase/maps';
import type { Report, Settings } from '../support/case.js';
import { Random } from '../support/random.js';
import { mean, timeOnce } from '../support/timing.js';
import { FRAME } from './crowds.js';

/** In pixels, and pixels a second. */
const TILE = 32;
const RADIUS = 10;
const SPEED = 80;
/** The first frames plan for every body at once, so they are left out of the mean. */
const FIRST_FRAMES = 30;

type Scene = readonly [columns: number, rows: number, bodies: number];

const SCENES: Scene[] = [
  [40, 30, 30],
  [40, 30, 300],
  [64, 64, 1000],
  [128, 128, 50],
  [128, 128, 1000],
];

/** A step of a swarm after a running player, on a Tiled map of crates and round pillars, with whole and finer cells. */
export async function subdividedSteps({ quick, passes }: Settings): Promise<Report> {
  const rows = [];
  for (const scene of quick ? SCENES.slice(0, 1) : SCENES) {
    let [whole, fine] = [Infinity, Infinity];
    for (let pass = 0; pass < passes; pass++) {
      whole = Math.min(whole, await meanStep(scene, 1));
      fine = Math.min(fine, await meanStep(scene, 4));
    }
    rows.push([`${scene[0]} x ${scene[1]}`, scene[2], whole, fine, fine / whole]);
  }
  const columns = {
    Tiles: 'text',
    Bodies: 'number',
    'Whole tiles': 'time',
    'subdivide: 4': 'time',
    Ratio: 'number',
  } as const;
  const notes = ['The target is a ratio of 2 at most.'];
  return { tables: [{ title: 'A step of a swarm on a subdivided map', columns, rows, notes }], scores: [] };
}

async function meanStep([width, height, bodies]: Scene, subdivide: number): Promise<number> {
  const random = new Random(7);
  const anywhere = (): Point => ({ x: random.next() * width * TILE, y: random.next() * height * TILE });
  const objects = Array.from({ length: (width * height) / 40 }, (_, at) =>
    at % 2 === 0
      ? { ...anywhere(), width: 1.5 * TILE, height: 1.5 * TILE, ellipse: true }
      : {
          x: TILE * random.below(width),
          y: TILE * random.below(height),
          width: TILE * (1 + random.below(4)),
          height: TILE,
        },
  );
  const layers = [{ type: 'objectgroup', name: 'Collisions', objects }];
  const { grid, cellSize } = await loadTiled(
    { width, height, tilewidth: TILE, tileheight: TILE, layers },
    { subdivide },
  );
  const mover = new FreeMover(grid, { radius: RADIUS, cellSize });
  const swarm = new Swarm(mover);
  for (let count = 0; count < bodies; count++) swarm.add(anywhere(), { speed: SPEED });

  const clearAt = (share: number): Point =>
    mover.slide({ x: share * width * TILE, y: share * height * TILE }, { x: 0, y: 0 });
  const flow = mover.flow(clearAt(0.9));
  const stride = 1.25 * SPEED * FRAME;
  let player = clearAt(0.25);
  const times = Array.from({ length: FIRST_FRAMES + 240 }, () => {
    const { x, y } = flow.direction(player) ?? { x: 0, y: 0 };
    player = { x: player.x + stride * x, y: player.y + stride * y };
    return timeOnce(() => swarm.step(FRAME, player));
  });
  return mean(times.slice(FIRST_FRAMES));
}
