import { readFileSync } from 'node:fs';
import { deflateSync, inflateSync } from 'node:zlib';
import { Grid } from 'gridchase';
import { expect, test } from 'vitest';
import { FIRST_SCENE } from '../../playground/sandbox/first-scene.js';
import { generate } from '../../playground/sandbox/generate.js';
import { gridOf, type Scene, worldFrom } from '../../playground/sandbox/scene.js';
import { decodeScene, encodeScene, packScene, unpackScene } from '../../playground/sandbox/share-link.js';
import { seeded } from '../../playground/ui/random.js';
import { forSeedsAsync } from '../support/index.js';
import { randomScene } from './scenes.js';

/** Never regenerate these files: they stand for the links that people have already sent. */
const fixture = (name: string) =>
  readFileSync(`test/fixtures/playground/${name}.txt`, 'utf8').trim().split('#sandbox/')[1];
const VERSION_1 = fixture('version-1');
const saved = JSON.parse(inflateSync(Buffer.from(VERSION_1.slice(2), 'base64url')).toString());
const linkTo = (json: unknown) => `1.${deflateSync(JSON.stringify(json)).toString('base64url')}`;

/** What a scene means, whatever the order of its palette and lists. */
function meaningOf({ world, ...settings }: Scene) {
  const { name, width, origin, layout, wrap, tiles, costs } = world;
  const grid = gridOf(world);
  const cells = Array.from(tiles, (tile) => costs[tile]);
  return {
    name,
    width,
    origin,
    layout,
    wrap,
    cells,
    links: grid.links(),
    edges: grid.blockedEdges(),
    ...settings,
  };
}

test('a version-1 link opens whole', async () => {
  const wall = Infinity;
  expect(meaningOf(await decodeScene(VERSION_1))).toEqual({
    name: 'Keep 城堡',
    width: 4,
    origin: { x: -1, y: 2 },
    layout: 'hex-odd-r',
    wrap: 'x',
    cells: [1, 1, wall, 1, 3, 0.5, wall, 12, 1, 1, 1, 1],
    links: [{ from: { x: 0, y: 3 }, to: { x: 2, y: 2 }, cost: 2.5 }],
    edges: [{ from: { x: 0, y: 4 }, to: { x: 1, y: 4 } }],
    start: { x: 0, y: 2 },
    goal: { x: 1, y: 4 },
    moves: 8,
    corners: 'cut',
    size: 2,
    algorithms: ['dijkstra', 'findPath'],
    smooth: true,
    field: true,
    range: 3,
    sight: 0,
    radius: 0,
  });
});

test('a version-1 link with every optional field opens whole', async () => {
  expect(await decodeScene(fixture('version-1-optional'))).toMatchObject({
    world: { width: 5, idleEdges: [{ from: { x: 0, y: 1 }, to: { x: 1, y: 0 } }] },
    shape: 'line',
    sight: 3,
    radius: 0.4,
  });
});

test('any scene comes back as it went', async () => {
  await forSeedsAsync(80, async (_, seed) => {
    const scene = randomScene(seed);
    expect(meaningOf(await decodeScene(encodeScene(scene)))).toEqual(meaningOf(scene));
  });
});

test('edges that another layout set aside travel with the scene', async () => {
  const scene = await decodeScene(VERSION_1);
  const idleEdges = [{ from: { x: -1, y: 2 }, to: { x: -1, y: 4 } }];
  const opened = await decodeScene(encodeScene({ ...scene, world: { ...scene.world, idleEdges } }));
  expect([opened.world.idleEdges, opened.world.edges]).toEqual([idleEdges, scene.world.edges]);
});

test('a 1024 x 1024 maze fits in a link', async () => {
  const world = generate('Maze', 1024, 1);
  const opened = (await decodeScene(encodeScene({ ...FIRST_SCENE, world }))).world;
  expect(opened.tiles.every((tile, at) => opened.costs[tile] === world.costs[world.tiles[at]])).toBe(true);
  expect(opened.tiles.length).toBe(1024 * 1024);
});

test('a link that could not be opened is never made, though the browser can keep its map', async () => {
  const random = seeded(1);
  const noise = new Uint16Array(1024 * 512).map(() => 1 + random(4000));
  const world = worldFrom(Grid.fromArray(noise, 1024, { costs: (tile) => tile }), 'Noise');
  expect(() => encodeScene({ ...FIRST_SCENE, world })).toThrow('at most 1,000,000 characters');
  expect((await unpackScene(packScene({ ...FIRST_SCENE, world }))).world.height).toBe(512);
});

test('a link cut short anywhere is refused', async () => {
  for (let length = 2; length < VERSION_1.length; length += 3) {
    await expect(decodeScene(VERSION_1.slice(0, length))).rejects.toThrow('damaged or cut short');
  }
});

test.each([
  ['no version', 'abc', 'version number'],
  ['a later version', `2${VERSION_1.slice(1)}`, 'in format 2'],
  ['too many characters', `1.${'A'.repeat(1_000_000)}`, 'at most 1,000,000'],
  ['too much inside', linkTo(' '.repeat(33 * 2 ** 20)), 'more than 32 MiB'],
  ['nothing inside', linkTo(null), '"rows"'],
  ['too many cells', linkTo({ ...saved, rows: Array(2049).fill('.'.repeat(2048)) }), 'at most 4,194,304'],
  ['too many links', linkTo({ ...saved, links: Array(2001).fill(saved.links[0]) }), 'at most 2,000'],
  ['ragged rows', linkTo({ ...saved, rows: ['..', '.'] }), 'ragged'],
  ['a start off the map', linkTo({ ...saved, start: { x: 9, y: 9 } }), '"start"'],
  ['an unknown algorithm', linkTo({ ...saved, algorithms: ["'); alert('"] }), '"algorithms"'],
  ['an idle edge with no ends', linkTo({ ...saved, idleEdges: [{}] }), '"idleEdges"'],
  ['an unknown shape', linkTo({ ...saved, shape: 'wavy' }), '"shape"'],
  ['a radius that is text', linkTo({ ...saved, radius: '1' }), '"radius"'],
  ['a sight below 0', linkTo({ ...saved, sight: -1 }), '"sight"'],
  ['a huge body', linkTo({ ...saved, size: 200 }), '"size"'],
  ['a cost that is not a number', linkTo({ ...saved, costs: { a: 'x', b: 1 } }), 'costs'],
])('a link with %s is refused', async (_, link, message) => {
  await expect(decodeScene(link)).rejects.toThrow(message);
});
