import { Chase, Pathfinder } from 'gridchase';
import { finderFor, FOUR_WAY, mapFor, MODES, TERRAIN } from '../cases/modes.js';
import { joinReports, type Report, type Settings } from '../support/case.js';
import { Flood } from '../support/flood.js';
import { generateMap, mainRegion } from '../support/generate.js';
import { type BenchMap, FLOOR, gridOf, WALL } from '../support/map.js';
import { Random } from '../support/random.js';
import { overMaps } from '../support/score.js';
import { timeEach, type Timing } from '../support/timing.js';
import { huntOn, start, timeHunt, timeSteps } from './hunt.js';

/** In floods of the city. */
const SLOWEST_STEP = 8;
const COLUMNS = { Step: 'time', Slowest: 'time', Floods: 'ratio', 'Slowest, floods': 'ratio' } as const;

/** The unit of these figures, on every map: a flood of the 512 x 512 city. */
function floodOf({ maps }: Settings): number {
  const city = cityOf(maps);
  return new Flood(city).time(mainRegion(city)[0]);
}

export function cityOf(maps: BenchMap[]): BenchMap {
  return maps.find(({ name }) => name === 'Berlin_0_512') ?? maps[0];
}

function reportOf(
  title: string,
  times: [string, Timing][],
  flood: number,
  mean?: number,
  slowest?: number,
): Report {
  const rows = times.map(([name, time]) => [
    name,
    time.mean,
    time.slowest,
    time.mean / flood,
    time.slowest / flood,
  ]);
  const score = (key: 'mean' | 'slowest', target?: number): Report['scores'][number] => ({
    label: `${title}, ${key} step`,
    against: 'a flood of the city',
    ...(target === undefined ? {} : { target }),
    ...overMaps(times.map(([name, time]) => [name, time[key] / flood])),
  });
  return {
    tables: [{ title, columns: { Map: 'text', ...COLUMNS }, rows }],
    scores: [...(mean === undefined ? [] : [score('mean', mean)]), score('slowest', slowest)],
  };
}

/** The player sets off on a long walk, and moves in every step. */
export function horde(settings: Settings): Report {
  const flood = floodOf(settings);
  return joinReports(
    MODES.map((mode) => {
      const maps = mode === FOUR_WAY ? settings.maps : [cityOf(settings.maps)];
      const times = maps.map((map): [string, Timing] => {
        const cells = mainRegion(map);
        const count = Math.min(10_000, cells.length >> 2);
        const hunt = huntOn(finderFor(mode, mapFor(mode, map)), cells, count, settings.quick ? 20 : 200);
        return [`${map.name}, ${count.toLocaleString('en')}`, timeHunt(hunt, settings)];
      });
      const title = `Chase: a horde${mode === FOUR_WAY ? '' : ' in the city'}, ${mode.label.toLowerCase()}`;
      return mode === FOUR_WAY
        ? reportOf(title, times, flood, 3, SLOWEST_STEP)
        : reportOf(title, times, flood, 6);
    }),
  );
}

/** Games in which one step might do far more than the rest. */
export function slowestSteps(settings: Settings): Report {
  const flood = floodOf(settings);
  const steps = settings.quick ? 10 : 60;
  const onMaps = (
    maps: BenchMap[],
    title: string,
    time: (map: BenchMap, steps: number, settings: Settings) => Timing,
  ): Report =>
    reportOf(
      title,
      maps.map((map) => [map.name, time(map, steps, settings)]),
      flood,
      undefined,
      SLOWEST_STEP,
    );
  const caves = [1, 2, 3].map((seed): [string, Timing] => [
    `Cave ${seed}`,
    inCave(seed, 5 * steps, settings),
  ]);
  return joinReports([
    reportOf('Chase: 60 walkers, a quarter of size 2, in 30 x 30', caves, flood, undefined, SLOWEST_STEP),
    onMaps(settings.maps, 'Chase: 200 walkers on terrain, sent to the player in each step', sentAfterPlayer),
    onMaps(settings.fewMaps, 'Chase: 50 walkers on terrain, an edit in each step', amidEdits),
    onMaps(settings.fewMaps, 'Chase: one monster that flees', fleeing),
  ]);
}

function inCave(seed: number, steps: number, settings: Settings): Timing {
  const map = generateMap('caves', 30, 0, seed);
  const [grid, cells] = [gridOf(map), mainRegion(map)];
  const finders = [new Pathfinder(grid), new Pathfinder(grid, { size: 2 })];
  const setUp = (): Chase => {
    const [chase, random] = [new Chase(finders[0]), new Random(seed)];
    for (let count = 0; count < 60; count++) {
      const finder = finders[Number(count < 15)];
      const [cell, intent] = [0, 1].map(() => chase.freeCellNear(random.pick(cells), { finder }));
      if (cell !== null && intent !== null) chase.add(cell, { finder, intent });
    }
    return chase;
  };
  return timeSteps(steps, settings, setUp, (_, chase) => chase.step());
}

function sentAfterPlayer(map: BenchMap, steps: number, settings: Settings): Timing {
  const hunt = huntOn(finderFor(TERRAIN, mapFor(TERRAIN, map)), mainRegion(map), 200, steps);
  const chase = new Chase(hunt.finder);
  return timeSteps(
    steps,
    settings,
    () => start(hunt, chase),
    (step) => {
      for (const monster of chase.monsters) monster.intent = hunt.walk[step];
      chase.step();
    },
  );
}

/** The first step, in which all 50 search, is not timed. Each edit walls a random cell, or makes the last floor. */
function amidEdits(map: BenchMap, steps: number, settings: Settings): Timing {
  const cells = mainRegion(map);
  const { finder, starts } = huntOn(finderFor(TERRAIN, mapFor(TERRAIN, map)), cells, 100 + steps, 1);
  const untouched = finder.grid.save();
  const setUp = (): Chase => {
    finder.grid.restore(untouched);
    const chase = new Chase(finder);
    for (let at = 0; at < 50; at++) chase.add(starts[at], { intent: starts[50 + at] });
    chase.step();
    return chase;
  };
  return timeSteps(steps, settings, setUp, (step, chase) => {
    finder.grid.set(starts[100 + (step >> 1)], step % 2 === 0 ? WALL : FLOOR);
    chase.step();
  });
}

/** It starts as far from the player as the map allows, which is the dearest case. */
function fleeing(map: BenchMap, steps: number, settings: Settings): Timing {
  const hunt = huntOn(finderFor(FOUR_WAY, map), mainRegion(map), 1, steps);
  const flood = new Flood(map);
  flood.run(hunt.walk[0]);
  const far = { ...hunt, starts: flood.cells().slice(-1) };
  const chase = new Chase(hunt.finder);
  return timeSteps(
    steps,
    settings,
    () => start(far, chase, { intent: 'flee' }),
    (step) => chase.step(hunt.walk[step]),
  );
}

/** Two armies beside as many chasers on the same cells, and a save and restore. */
export function teams(map: BenchMap, settings: Settings): Report {
  const cells = mainRegion(map);
  const count = Math.min(2000, cells.length >> 4) & ~1;
  const hunt = huntOn(finderFor(FOUR_WAY, map), cells, count, settings.quick ? 20 : 100);
  const chase = new Chase(hunt.finder);
  const flood = new Flood(map);
  flood.run(cells.at(-1)!);
  const far = flood.cells().at(-1)!;
  const camps = [cells.at(-1)!, far].flatMap((camp) => (flood.run(camp), flood.cells().slice(0, count / 2)));
  const layouts = {
    'in two camps': camps,
    'all over their halves': hunt.starts.toSorted((a, b) => a.x - b.x),
  };
  const results = Object.entries(layouts).map(([layout, starts]) => {
    const muster = (): Chase => {
      start({ ...hunt, starts }, chase).monsters.forEach((monster, at) => {
        const [team, enemy] = at < count / 2 ? ['red', 'blue'] : ['blue', 'red'];
        Object.assign(monster, { team, intent: { chase: enemy } });
      });
      return chase;
    };
    const armies = timeSteps(hunt.walk.length, settings, muster, () => chase.step());
    return {
      label: `Two armies of ${count / 2}, ${layout}`,
      armies,
      chasers: timeHunt({ ...hunt, starts }, settings),
    };
  });
  start({ ...hunt, starts: hunt.starts.slice(0, 200) }, chase);
  const rollback = timeEach(
    hunt.walk,
    () => chase.restore(chase.save()),
    settings,
    (cell) => chase.step(cell),
  );
  const rows = results.flatMap(({ label, armies, chasers }) => [
    [label, armies.mean, armies.slowest],
    ['The same, as chasers', chasers.mean, chasers.slowest],
  ]);
  rows.push(['Saving and restoring 200', rollback.mean, Math.max(...rollback.each)]);
  const columns = { Call: 'text', Mean: 'time', Slowest: 'time' } as const;
  return {
    tables: [{ title: `Chase: teams and saving on ${map.name}`, columns, rows }],
    scores: results.map(({ label, armies, chasers }) => ({
      label: `Chase: ${label.toLowerCase()}`,
      against: 'as many chasers',
      ratio: armies.mean / chasers.mean,
      target: 2,
    })),
  };
}
