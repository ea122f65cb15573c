import { readFileSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { faultIn, nameOf } from '../oracle/index.js';
import { forSeeds, randomEdit, randomQuery, randomSetup, Twins } from '../support/index.js';
import { fixture } from '../maps/support.js';
import { folderOf, gridchase, json, refusal, tiledMap, TILESET } from './harness.js';

const flagOf = (option) => `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;

function flagsFor(options, costsFlag = '--costs') {
  return Object.entries<never>(options ?? {}).flatMap(([name, value]) => {
    if (value === undefined || value === false) return [];
    if (name === 'costs') return Object.entries(value).flatMap((pair) => [costsFlag, pair.join('=')]);
    if (name === 'opaque')
      return Object.entries(value).flatMap(([tile, blocks]) => [blocks ? '--opaque' : '--transparent', tile]);
    if (typeof value === 'object') return [value].flat().flatMap((cell) => [flagOf(name), nameOf(cell)]);
    return value === true ? [flagOf(name)] : [flagOf(name), String(value)];
  });
}

function flagsForEdit([kind, from, to, { oneWay = false, cost = 1 } = {}]) {
  if (kind === 'setPenalty') return ['--penalty', `${nameOf(from)}=${to}`];
  const ends = `${nameOf(from)}:${nameOf(to)}`;
  return kind === 'link'
    ? [oneWay ? '--one-way-link' : '--link', `${ends}=${cost}`]
    : [oneWay ? '--ledge' : '--fence', ends];
}

test('any world, mover and question can be put in flags, and gets the answer of the oracle', async () => {
  const cases = [];
  forSeeds(25, (random) => {
    const setup = { ...randomSetup(random, 8), edits: [] };
    if (typeof setup.mover?.costs === 'function') delete setup.mover.costs;
    if (typeof setup.mover?.opaque === 'function') delete setup.mover.opaque;
    const twins = new Twins(setup);
    const edits = ['link', 'blockEdge', 'setPenalty'].map((kind) => randomEdit(random, twins.world, [kind]));
    const chosen = edits.filter(
      ([kind], at) => kind === ['link', 'blockEdge', 'setPenalty'][at] && random.chance(0.5),
    );
    for (const edit of chosen) twins.apply(edit);
    const query = randomQuery(random, twins.mover);
    if ([query.to].flat().length === 0) return;
    if (Array.isArray(query.to) && query.to.length === 1) query.to = query.to[0];
    const flags = [
      ...flagsFor({
        ...setup.grid,
        from: query.from,
        to: query.to,
        ...query.options,
        prepare: random.chance(0.2),
      }),
      ...flagsFor(setup.mover, '--mover-costs'),
      ...chosen.flatMap(flagsForEdit),
    ];
    cases.push({ line: `find - ${flags.join(' ')}`, input: setup.rows.join('\n'), twins, query });
  });
  const svg = join(folderOf(), 'path.svg');
  for (const { line, input, twins, query } of cases) {
    const result = await json(line, { input });
    expect(faultIn({ ...result, cost: result.cost ?? Infinity }, twins.mover, query), line).toBeUndefined();
    const { status, out } = await gridchase(`${line} --smooth --svg ${svg}`, { input });
    expect(status, line).toBe(['found', 'closest'].includes(result.status) ? 0 : 1);
    expect(out + readFileSync(svg, 'utf8'), line).not.toMatch(/NaN|undefined|Infinity/);
  }
});

test('with no arguments it solves the built-in map', async () => {
  expect(await json('find')).toMatchObject({ status: 'found', cost: 8 });
});

test('links with different tags can join the same cells', async () => {
  const line = 'find - --from 0,0 --to 2,0 --link 0,0:2,0=2@fly --link 0,0:2,0=3@jump';
  const costOf = async (flags) => (await json(line + flags, { input: '.#.' })).cost;
  expect([await costOf(''), await costOf(' --links jump')]).toEqual([2, 3]);
});

test('no path is status 1, with null for its cost', async () => {
  const { status, out } = await gridchase('find --to 3,3 --json');
  expect([status, out]).toEqual([1, '{"status":"unreachable","path":null,"cost":null,"expanded":0}\n']);
});

test('a smoothed path does not cut across a cell to avoid', async () => {
  const line = 'find - --from 0,1 --to 4,1 --avoid 2,1 --smooth';
  const { waypoints } = await json(line, { input: '.....\n.....\n.....' });
  expect(waypoints).toEqual((await json(line, { input: '.....\n..#..\n.....' })).waypoints);
  expect(waypoints.length).toBeGreaterThan(2);
});

test('any character can be given a cost', async () => {
  const args = [
    'find',
    '-',
    '--from',
    '0,0',
    '--to',
    '5,0',
    '--json',
    '--costs',
    ',=2,==3, 水=4',
    '--costs',
    '🌲=5, =6',
  ];
  const { out } = await gridchase(args, { input: '.,=水🌲 ' });
  expect(JSON.parse(out).cost).toBe(20);
});

test.each([
  ['level.CSV', '\ufeff0;1;0\r\n0;0;0\r\n'],
  ['level.json', '[[0,1,0],[0,0,0]]'],
  ['level.map', 'type octile\nheight 2\nwidth 3\nmap\n.@.\n...'],
  ['level.tmj', tiledMap()],
])('it opens %s', async (name, text) => {
  const folder = folderOf({ [name]: text, 'sets/ground.tsx': TILESET });
  expect((await json(`find ${join(folder, name)} --from 0,0 --to 2,0`)).cost).toBe(4);
});

test('objects stand for cells, by name or class', async () => {
  const map = join(folderOf({ 'a.tmj': tiledMap(), 'sets/ground.tsx': TILESET }), 'a.tmj');
  expect((await json(`find ${map} --from Hero --to coin`)).path.map(nameOf)).toEqual([
    '0,0',
    '0,1',
    '1,1',
    '2,1',
  ]);
  expect(await refusal(`find ${map} --from coin --to hero`)).toMatch(/fits 2 objects.*2,0 or 2,1/);
  expect(await refusal(`find ${map} --from ghost --to hero`)).toMatch(
    /objects "hero", "coin", but it is "ghost"/,
  );
  expect(await refusal(`find ${map}`)).toMatch(/Give --from and --to on this 3 x 2 map/);
});

test('names from a file cannot steer the terminal or a shell', async () => {
  const input = tiledMap({
    layer: `\x1b[2J\x9b$(it's) layer: "x"`,
    tileset: { name: 'plain', tilecount: 2 },
  });
  expect(await refusal('find -', { input })).toContain(String.raw`\u001b[2J\u009b$(it's) layer: \"x\"`);
  const needsTemplate = JSON.parse(input);
  needsTemplate.layers.push({
    type: 'objectgroup',
    objects: [{ template: `\x1b[2J\x9b$(it's) empty: "wall"` }],
  });
  expect(await refusal('find -', { input: JSON.stringify(needsTemplate) })).toContain(
    String.raw`--ignore '\u001b[2J\u009b$(it'\''s) empty: "wall"'`,
  );
  expect(await refusal(['find', 'no\x1b[2J\nsuch'])).toMatch(/no such file/);
  expect(await refusal(['find', '--\x1b[2J\nx'])).toMatch(/unknown option/);
});

test.each([
  ['fnd', /Did you mean find/],
  ['find --form 1,1', /Did you mean --from/],
  ['find --from 1.5,2', /--from must be two whole numbers/],
  ['find --to 9,1', /--to \(9, 1\) is outside/],
  ['find --moves 8 --diagonal-cost 3', /--diagonal-cost must be a number from 1 to 2/],
  ['find --max-cost 0x10', /Give a number/],
  ['find --corners cut', /Add --moves 8/],
  ['find --in-sight', /needs --within/],
  ['find --costs .=0', /above 0/],
  ['find --link 1,1', /colon/],
  ['find --level One', /--level .* none is named/],
  ['explain --algorithm jump --wrap x', /--algorithm "jump" cannot be used on a map that wraps/],
  ['chase --monsters 1000', /room for only/],
  ['play --port 70000', /from 0 to 65535/],
])('%s is refused', async (line, message) => {
  expect(await refusal(line)).toMatch(message);
});

test('an oversized file is refused by its size', async () => {
  const file = join(folderOf({ 'huge.txt': '' }), 'huge.txt');
  truncateSync(file, 2 ** 28 + 1);
  expect(await refusal(`find ${file}`)).toMatch(/huge\.txt: it is above the limit of 256 MiB/);
});

test('--svg follows a link only to a picture', async () => {
  const folder = folderOf({ 'level.txt': '..', 'old.svg': 'old' });
  symlinkSync('level.txt', join(folder, 'a.svg'));
  symlinkSync('a.svg', join(folder, 'b.svg'));
  symlinkSync('old.svg', join(folder, 'c.svg'));
  for (const line of ['find', 'explain']) {
    expect(await refusal(`${line} --svg ${join(folder, 'b.svg')}`)).toMatch(/would overwrite .*level\.txt/);
  }
  await gridchase(`find --svg ${join(folder, 'c.svg')}`);
  const [level, picture] = ['level.txt', 'old.svg'].map((name) => readFileSync(join(folder, name), 'utf8'));
  expect([level, picture.slice(0, 4)]).toEqual(['..', '<svg']);
});

test.each([
  ['', '.#.#.'],
  ['--walls house-collisions --walls forest-collisions', '.#.#.'],
  ['--walls house-collisions', '.#...'],
  ['--walls-tiles 2-3 --walls-tiles 9,8', '.#.#.'],
  ['--ignore house-collisions', '...#.'],
])('with the flags "%s" the walls are %s', async (flags, expected) => {
  const input = fixture('misread/two-collision-layers.tmx');
  const { out } = await gridchase(`find - --from 0,0 --to 0,0 ${flags}`.trim(), { input });
  expect(out.split('\n')[1].replaceAll(' ', '').slice(2)).toBe(expected.slice(1));
});

test.each([
  ['--layer a --layer b', /given already/],
  ['--level a --level b', /given already/],
  ['--walls-tiles 0', /gids from 1 up/],
  ['--walls-tiles 5-2', /gids from 1 up/],
  ['--also-walls a', /--also-walls says how to read a map file/],
])('%s is refused', async (flags, message) => {
  expect(await refusal(`find ${flags}`)).toMatch(message);
});

test('--svg never writes over a map', async () => {
  const file = join(folderOf({ 'level.txt': '...' }), 'level.txt');
  expect(await refusal(`find --svg ${file}`)).toMatch(/would overwrite/);
  expect(await refusal('find --svg --json')).toMatch(/needs a file name/);
  expect(readFileSync(file, 'utf8')).toBe('...');
});
