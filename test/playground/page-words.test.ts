import { Grid, Pathfinder } from 'gridchase';
import { explain } from 'gridchase/explain';
import { loadMap } from 'gridchase/maps';
import { expect, test } from 'vitest';
import { answersIn, labelOf, questionIn } from '../../playground/sandbox/advice.js';
import { CHINESE } from '../../playground/sandbox/chinese.js';
import { ENGLISH } from '../../playground/sandbox/english.js';
import { inPageWords } from '../../playground/sandbox/problem.js';
import { mapFileOf, readMap } from '../../playground/sandbox/map-file.js';
import { parseCosts } from '../../playground/sandbox/typed-costs.js';

const tiled = (properties = '') => `
  <map width="1" height="1" tilewidth="8" tileheight="8">
    <layer name="Ground">${properties}<data encoding="csv">1</data></layer>
  </map>`;
const layerInstances = ['Rock', 'Ice'].map((name) => ({
  __identifier: name,
  __type: 'IntGrid',
  __cWid: 2,
  __cHei: 1,
  __gridSize: 8,
  intGridCsv: [1, 0],
}));
const [from, to] = [0, 2].map((x) => ({ x, y: 0 }));

const jump = (text: string, options = {}) => [
  ...explain(new Pathfinder(Grid.fromText(text, options)), from, to, { algorithm: 'jump' }),
];
const told = (fail: () => unknown, words: typeof ENGLISH) =>
  (async () => fail())().then(
    () => 'No error',
    (error) => inPageWords(error, words),
  );

test.each([
  [
    'Choose one in “Layer”.',
    '“图层”',
    () => loadMap(JSON.stringify({ levels: [{ identifier: 'A', layerInstances }] })),
  ],
  ['Type ~=1 or ~=wall in “Tile costs”.', '~=1 或 ~=wall', () => loadMap('.~.')],
  ['Type 7=1 or 7=wall in “Tile costs”.', '7=1 或 7=wall', () => loadMap('0,7\n0,0')],
  ['type 0=1, 1=wall in “Tile costs”.', '0=1, 1=wall', () => Grid.fromText('01\n00')],
  ['as in -1=1 or -1=wall', '-1=1 或 -1=wall', () => loadMap(`-1${',3'.repeat(29)}\n3${',4'.repeat(29)}`)],
  ['above 0', '大于 0', () => loadMap('.~.', { costs: { '~': 0 } })],
  [
    'The cost of T must be a number above 0, or “wall”',
    '大于 0',
    () => loadMap('.T.', { name: 'wood.txt', costs: parseCosts('T=abc') }),
  ],
  [
    'The cost of T must be at most',
    '不能超过',
    () => loadMap('.T.', { name: 'wood.txt', costs: parseCosts('T=1e300') }),
  ],
  ['column 2 has no cost', '7=1', () => loadMap('[[0,7]]')],
  [
    'There is no value "T" on layer "Ice"',
    '没有 "T"',
    () =>
      loadMap(JSON.stringify({ levels: [{ identifier: 'A', layerInstances }] }), {
        layer: 'Ice',
        costs: { T: 2 },
      }),
  ],
  ['ragged at line 2', '第 2 行', () => loadMap('...\n..')],
  ['empty', '空的', () => loadMap('')],
  ['UTF-8', '二进制', () => loadMap('a\0b')],
  ['web page', '网页', () => loadMap('<html>')],
  ['not from Tiled', '不是地图', () => loadMap('<svg/>')],
  [
    'drop it here too',
    't.tsx',
    async () =>
      readMap(
        await mapFileOf(
          'a',
          tiled().replace('<layer', '<tileset firstgid="1" source="t.tsx"/><layer'),
          new Map(),
        ),
      ),
  ],
  ['even height', '行数', () => Grid.fromText('...', { layout: 'hex-odd-r', wrap: 'y' })],
  ['even width', '列数', () => Grid.fromText('...', { layout: 'hex-odd-q', wrap: 'x' })],
  ['Jump search cannot be used on hexes. Choose A*.', '六边形', () => jump('...', { layout: 'hex-odd-r' })],
  ['terrain costs', '代价相同', () => jump('.3.')],
  ['(0, 0) and (2, 0) share no edge.', '(0, 0) 和 (2, 0)', () => Grid.fromText('...').blockEdge(from, to)],
])("the library's error reads: %s", async (english, chinese, fail) => {
  expect(await told(fail, ENGLISH)).toContain(english);
  expect(await told(fail, ENGLISH)).not.toMatch(/[{[]|costs names|Infinity|NaN/);
  expect(await told(fail, CHINESE)).toContain(chinese);
  expect(await told(fail, CHINESE)).not.toMatch(/[a-z]{2} [a-z]{2}/);
});

const layer = (name: string, tiles: string) =>
  `<layer name="${name}"><data encoding="csv">${tiles}</data></layer>`;
const [lawn, walls] = [layer('Lawn', '1,1,1,1'), layer('Walls', '0,2,0,0')];
const objects = (object: string) =>
  `<objectgroup name="Things"><object id="1" x="16" y="0" width="8" height="8" ${object}/></objectgroup>`;

test.each([
  [lawn + layer('ignore: [1]', '0,2,0,0'), ['It has no walls']],
  [lawn + walls + objects('template="rock.tx"'), ['Ignore rock.tx']],
])('each answer to a question about walls opens the map (%#)', async (parts, labels) => {
  const text = `<map width="4" height="1" tilewidth="8" tileheight="8">${parts}</map>`;
  const file = await mapFileOf('park.tmx', text, new Map());
  const message: string = await readMap(file).then(String, (error) => error.message);
  const answers = answersIn(message);
  expect(answers.map((answer) => labelOf(answer, ENGLISH))).toEqual(labels);
  for (const options of answers) expect((await readMap({ ...file, options })).world.width).toBe(4);
  expect(questionIn(message)).not.toMatch(/pass /i);
  expect(inPageWords(questionIn(message), CHINESE)).not.toMatch(/[a-z]{2} [a-z]{2}/);
});
