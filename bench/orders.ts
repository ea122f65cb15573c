import { type Cell, Chase, FreeMover, type Grid, type IntentOf, Pathfinder, Swarm } from 'gridchase';
import type { Report, Settings } from './support/case.js';
import { generateMap, mainRegion } from './support/generate.js';
import { FLOOR, gridOf, WALL } from './support/map.js';
import { Random } from './support/random.js';
import { summarize, timeOnce, type Timing } from './support/timing.js';

const SIDE = 128;
const WARM_UP = 20;
/** A building goes up, and an older one comes down, this many times in a run. */
const BUILDINGS = 20;

/** What a member is told, given its number and where it stands. */
type Order = (
  at: number,
  home: Cell,
  anywhere: () => Cell,
) => {
  intent: IntentOf<never>;
  team?: string;
  engage?: boolean | string;
  sight?: number;
  stopAt?: number;
};

const TEAMS = ['red', 'blue', 'green'];
const PLAIN: Order = () => ({ intent: 'chase' });
/** Each side marches on where the other began, in squads of 20. */
const attackMove =
  (count: number, homes: Cell[]): Order =>
  (at) => {
    const side = at < count / 2 ? 0 : 1;
    return {
      intent: homes[count - 1 - (at - (at % 20))],
      team: TEAMS[side],
      engage: TEAMS[1 - side],
      sight: 8,
    };
  };
const ORDERS: Record<string, Order> = {
  'Patrol and engage': (_, home, anywhere) => ({
    intent: { patrol: [anywhere(), home] },
    engage: true,
    sight: 8,
  }),
  Wander: (_, home) => ({ intent: { wander: home, within: 8 } }),
  'Chase a place': (_, __, anywhere) => ({ intent: { chase: anywhere() }, stopAt: 2 }),
  'Three-way war': (at) => ({
    intent: { chase: TEAMS.filter((_, team) => team !== at % 3) },
    team: TEAMS[at % 3],
  }),
};

/** A step under each order, beside one of as many plain chasers: in three sizes, and with buildings going up. */
export function orders({ quick }: Settings): Report {
  const map = generateMap('open', SIDE);
  const cells = mainRegion(map);
  const report: Report = { tables: [], scores: [] };
  const rows: (string | number)[][] = [];
  for (const isSwarm of [false, true]) {
    const crowdName = isSwarm ? 'Swarm' : 'Chase';
    for (const count of quick ? [40] : [40, 800]) {
      const homes = homesOf(cells, count).map((cell) => placeOf(cell, isSwarm));
      const steps = quick ? 5 : isSwarm ? 900 : 100;
      const time = (order: Order): Timing => play(gridOf(map), cells, homes, order, isSwarm, steps);
      time(PLAIN);
      const plain = time(PLAIN);
      rows.push([crowdName, 'Plain chasers', count, plain.mean, plain.slowest, 1]);
      for (const [name, order] of Object.entries({ 'Attack-move': attackMove(count, homes), ...ORDERS })) {
        const timing = time(order);
        const ratio = timing.mean / plain.mean;
        rows.push([crowdName, name, count, timing.mean, timing.slowest, ratio]);
        if (name !== 'Attack-move' || count < 800) continue;
        const label = `${crowdName}, attack-move of 400 a side`;
        report.scores.push({ label, against: 'plain chasers', ratio, target: 1.5, time: timing });
      }
    }
  }
  const columns = {
    Crowd: 'text',
    Order: 'text',
    Members: 'number',
    Step: 'time',
    'Slowest 1%': 'time',
    Ratio: 'ratio',
  } as const;
  report.tables.push(
    { title: `Orders on ${SIDE} x ${SIDE}`, columns, rows },
    calls(gridOf(map), cells, quick),
  );
  return report;
}

function placeOf({ x, y }: Cell, isSwarm: boolean): Cell {
  return isSwarm ? { x: x + 0.5, y: y + 0.5 } : { x, y };
}

/** Half of them in the top third of the map, and half in the bottom third. */
function homesOf(cells: Cell[], count: number): Cell[] {
  const random = new Random(1);
  const inOrder = cells.toSorted((a, b) => a.y - b.y || a.x - b.x);
  const third = Math.floor(cells.length / 3);
  return Array.from(
    { length: count },
    (_, at) => inOrder[random.below(third) + (at < count / 2 ? 0 : 2 * third)],
  );
}

function play(
  grid: Grid,
  cells: Cell[],
  homes: Cell[],
  order: Order,
  isSwarm: boolean,
  steps: number,
): Timing {
  const random = new Random(2);
  const place = (cell: Cell): Cell => placeOf(cell, isSwarm);
  const finders = [1, 2, 3].map((size) => new Pathfinder(grid, { moves: 8, size }));
  const movers = [0.3, 0.45, 0.7].map((radius) => new FreeMover(grid, { radius }));
  const chase = new Chase(finders[0]);
  const swarm = new Swarm(movers[0]);
  homes.forEach((home, at) => {
    const kind = at % 20 === 0 ? 2 : at % 5 === 0 ? 1 : 0;
    const options = order(at, home, () => place(random.pick(cells)));
    if (isSwarm) swarm.add(home, { ...options, mover: movers[kind] });
    else
      chase.add(chase.freeCellNear(home, { finder: finders[kind] })!, { ...options, finder: finders[kind] });
  });
  const stepsToCell = isSwarm ? 12 : 1;
  const run = finders[0].findPath(cells[0], cells.at(-1)!).path!;
  const built: Cell[] = [];
  const times = Array.from({ length: WARM_UP + steps }, (_, step) => {
    if (step % Math.ceil(steps / BUILDINGS) === 0) {
      built.push(random.pick(cells));
      grid.set(built.at(-1)!, WALL);
      if (built.length > 5) grid.set(built.shift()!, FLOOR);
    }
    const player = place(run[Math.floor(step / stepsToCell) % run.length]);
    return timeOnce(() => (isSwarm ? swarm.step(1 / 60, player) : chase.step(player)));
  });
  return summarize(times.slice(WARM_UP));
}

/** The calls that only a swarm has, and `inspect`. */
function calls(grid: Grid, cells: Cell[], quick: boolean): Report['tables'][number] {
  const random = new Random(3);
  const anywhere = (): Cell => random.pick(cells);
  const rows = (quick ? [60] : [60, 2000]).flatMap((count) => {
    const swarm = new Swarm(new FreeMover(grid, { radius: 0.3 }));
    const bodies = homesOf(cells, count).map((home, at) => swarm.add(home, { team: TEAMS[at % 2] }));
    const timeOf = (times: number, work: () => unknown): Timing =>
      summarize(Array.from({ length: quick ? 1 : times }, () => timeOnce(work)));
    const steer = (): void => void (bodies[0].intent = { velocity: { x: random.next(), y: 1 } });
    const timings = {
      'swarm.order': timeOf(10, () => swarm.order(bodies, anywhere())),
      'A step of the group': timeOf(200, () => swarm.step(1 / 60)),
      'swarm.nearest': timeOf(2000, () => swarm.nearest(anywhere(), { team: 'red', within: 8 })),
      'swarm.inspect': timeOf(2000, () => swarm.inspect(random.pick(bodies))),
      'Writing a velocity': timeOf(2000, steer),
    };
    return Object.entries(timings).map(([name, { mean, slowest }]) => [name, count, mean, slowest]);
  });
  return {
    title: 'Calls on a swarm',
    columns: { Call: 'text', Bodies: 'number', Mean: 'time', 'Slowest 1%': 'time' },
    rows,
  };
}
