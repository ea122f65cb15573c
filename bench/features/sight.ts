import { type Cell, Pathfinder } from 'gridchase';
import { FOV } from 'rot-js';
import type { Report, Score, Settings } from '../support/case.js';
import { FAMILIES, generateMap } from '../support/generate.js';
import { type BenchMap, gridOf, isOpen } from '../support/map.js';
import { overMaps } from '../support/score.js';
import { timeEach, type Timing } from '../support/timing.js';
import { briefly, halves, sizesOf } from './feature.js';

const RADII = [10, 50];
const { DiscreteShadowcasting, PreciseShadowcasting, RecursiveShadowcasting } = FOV;

/** `fieldOfView` beside the quickest of rot.js's three. Both make a list of cells, and ours has no cell twice. */
export function sight(settings: Settings): Report {
  const maps = sizesOf(settings).flatMap((size) =>
    FAMILIES.map((family) => generateMap(family, size, settings.quick ? 4 : 60)),
  );
  const results = RADII.map((radius) => ({
    radius,
    races: maps.map((map) => race(map, radius, briefly(settings))),
  }));
  const rows = results.flatMap(({ radius, races }) =>
    races.map(({ name, ours, theirs }) => [
      name,
      String(radius),
      ours.mean,
      ours.slowest,
      theirs,
      theirs / ours.mean,
    ]),
  );
  const scores = results.map(({ radius, races }): Score => ({
    label: `Field of view, radius ${radius}`,
    against: 'rot.js',
    ...overMaps(races.map(({ name, ours, theirs }) => [name, theirs / ours.mean])),
    isSpeedUp: true,
    target: 2,
  }));
  const columns = {
    Map: 'text',
    Radius: 'text',
    gridchase: 'time',
    'Slowest 1%': 'time',
    'rot.js': 'time',
    'Times as fast': 'ratio',
  } as const;
  return { tables: [{ title: 'Field of view', columns, rows }], scores };
}

function race(
  map: BenchMap,
  radius: number,
  settings: Settings,
): { name: string; ours: Timing; theirs: number } {
  const finder = new Pathfinder(gridOf(map));
  const [eyes, others] = halves(map.queries.map(({ from }) => from));
  const time = (look: (eye: Cell) => Cell[]): Timing => timeEach(eyes, look, settings, undefined, others);
  const isSeen = (cell: Cell): boolean => !isOpen(map, cell.x, cell.y) || finder.lineOfSight(eyes[0], cell);
  if (!finder.fieldOfView(eyes[0], radius).cells.every(isSeen))
    throw new Error(`Wrong answer on ${map.name}: a cell in view is out of sight.`);
  const peers = [RecursiveShadowcasting, PreciseShadowcasting, DiscreteShadowcasting].map((Algorithm) => {
    const view = new Algorithm((x, y) => isOpen(map, x, y));
    return time((eye) => {
      const cells: Cell[] = [];
      view.compute(eye.x, eye.y, radius, (x, y) => void cells.push({ x, y }));
      return cells;
    }).mean;
  });
  return {
    name: map.name,
    ours: time((eye) => finder.fieldOfView(eye, radius).cells),
    theirs: Math.min(...peers),
  };
}
