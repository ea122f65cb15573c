import type { Cell } from 'gridchase';
import { joinReports, type Report, type Settings } from '../support/case.js';
import { isClose } from '../support/check.js';
import { generateMap } from '../support/generate.js';
import { Random } from '../support/random.js';
import { ONCE, timeEach } from '../support/timing.js';
import { mapFor, MODES } from './modes.js';
import { build, bytesPerCell } from './weighed.js';

const FINDERS = 200;
const HEIGHTMAP_BYTES = 32;

/** What grid and finders hold together, wherever that may be far more than the map seems to need. */
export function memory({ quick, fewMaps }: Settings): Report {
  const rows = fewMaps.map((map) => [
    map.name,
    ...MODES.map((mode) => bytesPerCell({ map: mapFor(mode, map), moves: mode.moves, prepared: true })),
  ]);
  const byMode = Object.fromEntries(MODES.map(({ label }) => [label, 'number' as const]));
  return joinReports([
    heightmaps(quick ? [256] : [1024, 4096]),
    manyFinders(quick ? 128 : 512),
    {
      tables: [{ title: 'Prepared maps: bytes a cell', columns: { Map: 'text', ...byMode }, rows }],
      scores: [],
    },
  ]);
}

/** A cost of its own for every cell, against the same size with three costs. */
function heightmaps(sizes: number[]): Report {
  const random = new Random(10);
  const [height, tile] = [() => 1 + 3 * random.next(), () => 1 + random.below(3)];
  for (const draw of [height, tile]) editsOn(128, draw);
  const results = sizes.map((size) => {
    const ours = editsOn(size, height);
    return { ...ours, bytes: bytesPerCell(ours), tiled: editsOn(size, tile).mean };
  });
  const columns = {
    Map: 'text',
    'Bytes a cell': 'number',
    'An edit and a 5-step query': 'time',
    'Slowest 1%': 'time',
    'The same with three costs': 'time',
  } as const;
  const rows = results.map(({ map, bytes, mean, slowest, tiled }) => [map.name, bytes, mean, slowest, tiled]);
  const scores = results.map(({ map, bytes }) => ({
    label: `A heightmap of ${map.name}`,
    against: `${HEIGHTMAP_BYTES} bytes a cell`,
    of: 'memory' as const,
    ratio: bytes / HEIGHTMAP_BYTES,
    target: 1,
  }));
  return { tables: [{ title: 'Heightmaps', columns, rows }], scores };
}

function editsOn(size: number, draw: () => number) {
  const tiles = new Float64Array(size * size).map(draw);
  const queries = [{ from: { x: 0, y: 0 }, to: { x: 100, y: 100 } }];
  const map = { name: `${size} x ${size}`, width: size, height: size, tiles, queries };
  const [finder] = build({ map });
  const random = new Random(11);
  const places = Array.from({ length: 300 }, () => ({ x: random.below(size - 5), y: random.below(size) }));
  const editAndAsk = ({ x, y }: Cell) => {
    finder.grid.set({ x: x + 2, y }, (tiles[y * size + x + 2] = draw()));
    return finder.findPath({ x, y }, { x: x + 5, y });
  };
  const { mean, slowest } = timeEach(places, editAndAsk, ONCE);
  for (const place of places) {
    const { path, cost } = editAndAsk(place);
    const price = (path ?? []).slice(1).reduce((sum, { x, y }) => sum + tiles[y * size + x], 0);
    if (!isClose(price, cost))
      throw new Error(`Wrong answer: it claims ${cost}, but its steps cost ${price}.`);
  }
  return { map, mean, slowest };
}

/** A finder for each monster, against one for all. */
function manyFinders(size: number): Report {
  const map = generateMap('rooms', size, FINDERS);
  const rows = [1, FINDERS].map((finders) => [
    finders,
    (bytesPerCell({ map, moves: 8, finders }) * size * size) / 1e6,
  ]);
  const label = `${FINDERS} equal Pathfinders on ${size} x ${size}`;
  return {
    tables: [{ title: label, columns: { Finders: 'number', 'MB, with the grid': 'number' }, rows }],
    scores: [{ label, against: 'one', of: 'memory', ratio: rows[1][1] / rows[0][1] }],
  };
}
