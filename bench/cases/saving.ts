import { isDeepStrictEqual } from 'node:util';
import { Grid, Pathfinder, type SavedGrid } from 'gridchase';
import { briefly, sizesOf } from '../features/feature.js';
import type { Report, Settings } from '../support/case.js';
import { generateMap, withTerrain } from '../support/generate.js';
import { gridOf, WALL } from '../support/map.js';
import { Random } from '../support/random.js';
import { timeEach } from '../support/timing.js';

const MARKS = 100;

/** Saving, loading and rolling back a grid with its finder, small and large. */
export function saving(settings: Settings): Report {
  const tables = sizesOf(settings).map((size) => {
    const map = withTerrain(generateMap('rooms', size, MARKS));
    const random = new Random(12);
    const heights = new Float64Array(size * size).map(() => 1 + random.next());
    const grids = {
      Terrain: gridOf(map),
      Heightmap: Grid.fromArray(heights, size, { costs: (tile) => tile }),
    };
    const rows = Object.entries(grids).flatMap(([name, grid]) => {
      const finder = new Pathfinder(grid);
      for (const { from, to } of map.queries) {
        grid.link(from, to);
        grid.blockEdge(to, { x: Math.abs(to.x - 1), y: to.y });
        finder.setPenalty(from, 3);
      }
      const [saved, penalties] = [grid.save(), finder.save()];
      const text = JSON.stringify(saved);
      const cells = map.queries.slice(0, name === 'Heightmap' ? 3 : 20).map(({ to }) => to);
      const calls: [string, () => unknown, ((cell: (typeof cells)[0]) => void)?][] = [
        ['grid.save', () => grid.save()],
        ['Grid.fromSaved', () => Grid.fromSaved(saved)],
        ['grid.restore, one edit back', () => grid.restore(saved), (cell) => grid.set(cell, WALL)],
        ['finder.save', () => finder.save()],
        [
          'finder.restore, one penalty back',
          () => finder.restore(penalties),
          (cell) => finder.setPenalty(cell, 9),
        ],
      ];
      const timed = calls.map(([call, work, before]) => {
        const { mean, slowest } = timeEach(cells, work, briefly(settings), before);
        return [name, call, mean, slowest, call === 'grid.save' ? text.length / (size * size) : null];
      });
      const copy = Grid.fromSaved(JSON.parse(text) as SavedGrid);
      if (isDeepStrictEqual([grid.save(), copy.save(), finder.save()], [saved, saved, penalties]))
        return timed;
      throw new Error(`Wrong answer: ${name} did not come back as it was saved.`);
    });
    const columns = {
      Map: 'text',
      Call: 'text',
      Mean: 'time',
      Slowest: 'time',
      'JSON bytes a cell': 'number',
    } as const;
    return {
      title: `Saving ${size} x ${size}, with ${MARKS} each of links, fences and penalties`,
      columns,
      rows,
    };
  });
  return { tables, scores: [] };
}
