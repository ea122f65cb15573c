import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Chase, Pathfinder } from 'gridchase';
import { parseMovingAi, parseScenarios } from 'gridchase/maps';
import { countryOf, toggleFarFence } from '../cases/edits.js';
import type { Report, Settings } from '../support/case.js';
import { Flood } from '../support/flood.js';
import { FLOOR, gridOf, WALL } from '../support/map.js';
import { mean, timeOnce } from '../support/timing.js';
import { checkApart, timeSteps } from './hunt.js';

/** The step of 20 walkers that follows an edit. Each is bound for a cell of its own beyond the gate. */
export function walkersAfterEdits(settings: Settings): Report {
  const size = settings.quick ? 256 : 1024;
  const { map, gate, spots } = countryOf(size);
  const flood = new Flood(map).time(gate);
  const finder = new Pathfinder(gridOf(map));
  const chase = new Chase(finder);
  spots.forEach((spot) => {
    const beyond = finder.findPath(gate, { x: size - spot.x, y: spot.y }, { closest: true }).path!.at(-1)!;
    chase.add(spot, { intent: beyond });
  });
  chase.step();
  const saved = chase.save();
  const setUp = (): Chase => {
    finder.grid.set(gate, FLOOR);
    chase.restore(saved);
    // A game that has been running: each route has been looked at again since the restore.
    for (const _ of spots) chase.step();
    return chase;
  };
  const edits: [string, (turn: number) => void][] = [
    ['A far fence is toggled', (turn) => toggleFarFence(finder, map, turn)],
    [
      'A gate that splits the map is shut, or opened again',
      (turn) => finder.grid.set(gate, turn % 2 ? FLOOR : WALL),
    ],
  ];
  const scores = edits.map(([edit, apply]) => {
    const time = timeSteps(20, { ...settings, milliseconds: 0 }, setUp, (turn) => {
      apply(turn);
      chase.step();
    });
    const label = `${edit}, then a step of 20 walkers`;
    return { label, against: `a flood of ${size} x ${size}`, ratio: time.mean / flood, target: 0.1, time };
  });
  const rows = scores.map(({ label, time, ratio }) => [
    label,
    time.mean,
    time.slowest,
    ratio,
    time.slowest / flood,
  ]);
  const columns = {
    Call: 'text',
    Step: 'time',
    Slowest: 'time',
    Floods: 'number',
    'Slowest, floods': 'number',
  } as const;
  return { tables: [{ title: `Chase: after an edit, on ${size} x ${size} terrain`, columns, rows }], scores };
}

/** How many get home on the multi-agent scenarios: the first 100, and all that there are. */
export function ownGoals({ folder, quick }: Settings): Report {
  const files = folder ? readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort() : [];
  const rows = files.flatMap((file) => {
    const mapFile = join(folder!, file.replace(/-(random|even)-\d+\.scen$/, '.map'));
    if (!file.endsWith('.scen') || !mapFile.endsWith('.map') || !existsSync(mapFile)) return [];
    const all = parseScenarios(readFileSync(join(folder!, file), 'utf8'));
    return (quick ? [100] : [100, all.length]).map((count) => {
      const agents = all.slice(0, count);
      const chase = new Chase(new Pathfinder(parseMovingAi(readFileSync(mapFile, 'utf8'))));
      for (const { from, to } of agents) chase.add(from, { intent: to });
      const home = (): number => chase.monsters.filter(({ state }) => state === 'arrived').length;
      const times: number[] = [];
      while (times.length < 1000 && home() < agents.length) {
        times.push(timeOnce(() => chase.step()));
        checkApart(chase);
      }
      return [file, `${home()} of ${agents.length}`, String(times.length), mean(times), Math.max(...times)];
    });
  });
  const columns = {
    Scenario: 'text',
    Arrived: 'text',
    Steps: 'text',
    Step: 'time',
    Slowest: 'time',
  } as const;
  const title = 'Chase: monsters with their own goals, 4-way';
  return { tables: rows.length > 0 ? [{ title, columns, rows }] : [], scores: [] };
}
