import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { loadMap, loadTiled } from 'gridchase/maps';

export const FIXTURES = fileURLToPath(new URL('../fixtures', import.meta.url));

export const fixture = (name) => readFileSync(join(FIXTURES, name), 'utf8');

export const readerFor = (path) => (relative) => readFileSync(join(dirname(path), relative), 'utf8');

export const loadFile = (path, options = {}) =>
  loadMap(readFileSync(path, 'utf8'), { name: path, read: readerFor(path), ...options });

export const loadFixture = (name, options = {}) => loadFile(join(FIXTURES, name), options);

export function cellsOf({ width, height, origin }) {
  return Array.from({ length: width * height }, (_, at) => ({
    x: origin.x + (at % width),
    y: origin.y + Math.floor(at / width),
  }));
}

/** The costs of a grid as the rows of a text map, joined by spaces. */
export function draw(grid) {
  const symbols = cellsOf(grid).map((cell) => {
    const cost = grid.costAt(cell);
    const symbol = cost === 1 ? '.' : cost === Infinity ? '#' : `${cost}`;
    return cell.x === grid.origin.x ? ` ${symbol}` : symbol;
  });
  return symbols.join('').trim();
}

export const edgesOf = (grid) =>
  grid.blockedEdges().map(({ from, to }) => `${from.x},${from.y}>${to.x},${to.y}`);

export const properties = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));

export const tileLayer = (name, data, more = {}) => ({ type: 'tilelayer', name, data, ...more });

export const objectLayer = (name, objects, more = {}) => ({ type: 'objectgroup', name, objects, ...more });

/** A tileset in which gid n has the properties `described[n]`. */
export const tilesWith = (described) => [
  {
    firstgid: 1,
    name: 'set',
    tiles: Object.entries(described).map(([gid, values]) => ({
      id: +gid - 1,
      properties: properties(values),
    })),
  },
];

/** A Tiled map in JSON, with tiles of 10 x 10 pixels. */
export const tiled = (width, height, layers, more = {}) =>
  JSON.stringify({
    type: 'map',
    width,
    height,
    tilewidth: 10,
    tileheight: 10,
    tilesets: [],
    layers,
    ...more,
  });

export const drawTiled = async (text, options = {}) => draw((await loadTiled(text, options)).grid);

/** Each set of options that a refusal advises, as a user would paste it into code. */
export async function adviceOf(loading) {
  const { message } = await loading.then(
    () => ({ message: '' }),
    (error) => error,
  );
  const option = String.raw`costs: \{.*?\}|(?:ignore|alsoWalls): \[.*?\]|empty: ".*?"|cost: \(\) => 1`;
  const found = message.match(new RegExp(`(?:${option})(?:, (?:${option}))*`, 'g')) ?? [];
  return found.map((text) =>
    text.startsWith('cost:') ? { cost: () => 1 } : JSON.parse(runInNewContext(`JSON.stringify({ ${text} })`)),
  );
}
