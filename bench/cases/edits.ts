import { type Cell, Pathfinder, type PathOptions, type Result } from 'gridchase';
import type { Report, Settings } from '../support/case.js';
import { isClose, priceOf } from '../support/check.js';
import { Flood } from '../support/flood.js';
import { fill, scattered, withTerrain } from '../support/generate.js';
import { type BenchMap, FLOOR, gridOf, WALL } from '../support/map.js';
import { Random } from '../support/random.js';
import { ONCE, summarize, timeEach, timeOnce, type Timing } from '../support/timing.js';

const CLEARING = 16;
const SPOTS = 20;

/** Terrain with scattered walls, split by a wall that has one gate. Queries start in clearings west of it. */
interface Country {
  map: BenchMap;
  gate: Cell;
  spots: Cell[];
}

/** It sets the scene on a new grid, and returns the times of its calls. */
type Trial = (finder: Pathfinder, country: Country) => Timing;

const ROWS: [label: string, floods: number, trial: Trial, judged?: 'slowest'][] = [
  ['A far fence, then maxExpansions: 10', 0.1, farFence],
  ['A gate is shut, then canReach across it', 0.25, shutGate],
  ['One of 10,000 links, then a 5-step query', 0.1, changedLink],
  ['A goal boxed in by avoid', 0.1, boxedIn({})],
  ['The same, with turnCost', 0.1, boxedIn({ turnCost: 1 })],
  ['A goal on a ledge', 0.1, onLedge({})],
  ['The same ledge, with turnCost', 0.1, onLedge({ turnCost: 1 })],
  ['The worst advance(500), a far fence every frame', 0.5, slicedAmidEdits, 'slowest'],
];

/** The work after an edit, in floods: it should be local. Every call is timed once, at a place of its own. */
export function afterEdits({ quick }: Settings): Report {
  const [warmUp, size, huge] = quick ? [128, 256, 512] : [128, 1024, 4096];
  const [, small, large] = [warmUp, size, huge].map((side) => {
    const country = countryOf(side);
    const timings = ROWS.map(([, , trial]) => {
      const finder = new Pathfinder(gridOf(country.map));
      // A game that has been running: whatever is built once, is built.
      demand(finder.canReach(country.spots[0], country.gate), 'the gate is out of reach');
      finder.findPath(country.spots[0], east(country.spots[0], 5));
      return trial(finder, country);
    });
    return { timings, flood: new Flood(country.map).time(country.gate) };
  });
  const scores = ROWS.map(([label, target, , judged], at) => {
    const { mean, slowest } = small.timings[at];
    const ratio = (judged ? slowest : mean) / small.flood;
    return { label, against: `a flood of ${size} x ${size}`, target, ratio, time: { mean, slowest } };
  });
  const rows = scores.map(({ label, time, ratio }, at) => {
    const { mean, slowest } = large.timings[at];
    return [label, time.mean, time.slowest, ratio, mean, slowest, mean / time.mean];
  });
  const columns = {
    Call: 'text',
    [`${size} x ${size}`]: 'time',
    [`Slowest, ${size}`]: 'time',
    'In floods': 'number',
    [`${huge} x ${huge}`]: 'time',
    [`Slowest, ${huge}`]: 'time',
    Growth: 'ratio',
  } as const;
  rows.push(['A flood', small.flood, small.flood, 1, large.flood, large.flood, large.flood / small.flood]);
  return { tables: [{ title: 'After an edit, on terrain', columns, rows }], scores };
}

function farFence(finder: Pathfinder, { map, spots, gate }: Country): Timing {
  return timeSpots(spots, (spot, turn) => {
    toggleFarFence(finder, map, turn);
    const { status, expanded } = finder.findPath(spot, gate, { maxExpansions: 10 });
    return status === 'limit' && expanded <= 10;
  });
}

function shutGate(finder: Pathfinder, { spots, gate }: Country): Timing {
  const beyond = east(gate, 4);
  const reopen = (spot: Cell): void => {
    finder.grid.set(gate, FLOOR);
    demand(finder.canReach(spot, beyond), 'an open gate lets nothing through');
  };
  const shut = (spot: Cell): boolean => {
    finder.grid.set(gate, WALL);
    return !finder.canReach(spot, beyond);
  };
  return timeSpots(spots, shut, reopen);
}

function changedLink(finder: Pathfinder, { map, spots }: Country): Timing {
  const random = new Random(8);
  const anywhere = (): Cell => ({ x: random.below(map.width), y: random.below(map.height) });
  const links = Array.from({ length: 10_000 }, () => [anywhere(), anywhere()]);
  for (const [from, to] of links) finder.grid.link(from, to);
  finder.findPath(spots[0], east(spots[0], 4));
  return timeSpots(spots, (spot, turn) => {
    const [from, to] = links[turn];
    if (turn % 2 === 0) finder.grid.unlink(from, to);
    else finder.grid.link(from, anywhere());
    const straight = Array.from({ length: 6 }, (_, steps) => east(spot, steps));
    return finder.findPath(spot, straight[5]).cost <= priceOf(map, straight, 4);
  });
}

function boxedIn(options: PathOptions): Trial {
  return (finder, { spots }) =>
    timeSpots(spots, (spot) => {
      const goal = east(spot, 8);
      return finder.findPath(spot, goal, { ...options, avoid: sidesOf(goal) }).status === 'unreachable';
    });
}

function onLedge(options: PathOptions): Trial {
  return (finder, { spots }) =>
    timeSpots(spots, (spot) => {
      const goal = east(spot, 8);
      for (const side of sidesOf(goal)) finder.grid.blockEdge(side, goal, { oneWay: true });
      return finder.findPath(spot, goal, options).status === 'unreachable';
    });
}

function slicedAmidEdits(finder: Pathfinder, { map, spots, gate }: Country): Timing {
  const frames: number[] = [];
  for (const spot of spots.slice(0, 3)) {
    const search = finder.search(spot, gate);
    let result: Result | undefined;
    for (let frame = 0; result === undefined; frame++) {
      demand(frame < map.tiles.length / 50, 'a sliced search does not finish');
      toggleFarFence(finder, map, frames.length);
      frames.push(timeOnce(() => (result = search.advance(500))));
    }
    demand(isClose(result.cost, finder.findPath(spot, gate).cost), 'a sliced search gave a dearer path');
  }
  return { ...summarize(frames), slowest: Math.max(...frames) };
}

/** Times a call at each spot. It says whether its answer was right. */
function timeSpots(
  spots: Cell[],
  call: (spot: Cell, turn: number) => boolean,
  before?: (spot: Cell) => void,
): Timing {
  let turn = 0;
  return timeEach(spots, (spot) => demand(call(spot, turn++), `at (${spot.x}, ${spot.y})`), ONCE, before);
}

export function toggleFarFence({ grid }: Pathfinder, { width, height }: BenchMap, turn: number): void {
  const cell = { x: width - CLEARING / 2, y: height - CLEARING / 2 };
  if (turn % 2 === 0) grid.blockEdge(cell, east(cell, 1));
  else grid.unblockEdge(cell, east(cell, 1));
}

export function countryOf(size: number): Country {
  const map = { name: `${size} x ${size}`, width: size, height: size, tiles: new Uint8Array(size * size) };
  const random = new Random(9);
  scattered(map, random, 0.1);
  const gate = { x: size / 2, y: size / 2 };
  // They lie as far from the gate on a huge map as on a large one, so that only the map's area differs.
  const reach = Math.min(size, 1024) / 2 - 2 * CLEARING;
  const spots = Array.from({ length: SPOTS }, (_, at) => ({
    x: gate.x - CLEARING - 4 - random.below(reach - 4),
    y: gate.y - reach + Math.floor((2 * reach * at) / SPOTS),
  }));
  for (const { x, y } of spots) fill(map, { x: x - 2, y: y - CLEARING / 2 }, CLEARING, CLEARING, FLOOR);
  fill(map, { x: size - CLEARING, y: size - CLEARING }, CLEARING, CLEARING, FLOOR);
  fill(map, { x: gate.x, y: 0 }, 1, size, WALL);
  fill(map, east(gate, -CLEARING / 2), CLEARING, 1, FLOOR);
  return { map: withTerrain({ ...map, queries: [] }), gate, spots };
}

function east({ x, y }: Cell, steps: number): Cell {
  return { x: x + steps, y };
}

function sidesOf({ x, y }: Cell): Cell[] {
  return [-1, 1].flatMap((step) => [
    { x: x + step, y },
    { x, y: y + step },
  ]);
}

function demand(isRight: boolean, fault: string): void {
  if (!isRight) throw new Error(`Wrong answer: ${fault}.`);
}
