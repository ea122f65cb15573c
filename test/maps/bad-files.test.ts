import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadMap, loadTiled } from 'gridchase/maps';
import { forSamples } from '../support/samples.js';
import { fixture, objectLayer, tiled, tileLayer } from './support.js';

const packedMap = (compression, bytes, size = 4) =>
  tiled(size, size, [
    tileLayer('walls', Buffer.from(bytes).toString('base64'), { encoding: 'base64', compression }),
  ]);
const ZSTD = [0x28, 0xb5, 0x2f, 0xfd];
/** A Zstandard block that repeats one byte. */
const run = (length, last) => [((length << 3) & 255) | 2 | last, (length >> 5) & 255, length >> 13, 0];
/** A Zstandard block of 9 bytes that asks for 98,047 copies of over 64 KiB each. */
const OVERRUN = [(9 << 3) | 5, 0, 0, 0, 255, 255, 255, 0x54, 35, 0, 52, 1];
const chunk = (x, y) => ({ x, y, width: 1, height: 1, data: [1] });
const chunked = (...chunks) =>
  tiled(1, 1, [{ type: 'tilelayer', name: 'walls', chunks }], { infinite: true });
const nestedXml = (depth) => `<map>${'<group>'.repeat(depth)}${'</group>'.repeat(depth)}</map>`;
const nestedJson = (depth) =>
  tiled(1, 1, ['here']).replace('"here"', '{"type":"group","layers":['.repeat(depth) + ']}'.repeat(depth));
const zeros = Buffer.alloc(2 ** 24);
const changed = (pack) => pack(zeros.subarray(0, 64), { level: 0 }).fill(1, 30, 31);

test.each([
  ['a huge header', tiled(1e5, 1e5, []), /above the limit of 2\^26/],
  ['far-apart chunks', chunked(chunk(0, 0), chunk(1e6, 1e6)), /above the limit of 2\^26/],
  ['a huge chunk', chunked({ ...chunk(0, 0), width: 2 ** 30 }), /above the limit of 2\^26/],
  ['many huge layers', tiled(8192, 8192, Array(5).fill(tileLayer('a', ''))), /2\^28.*tiles on all layers/],
  ['a zlib bomb', packedMap('zlib', deflateSync(zeros)), /more tiles than the layer has cells/],
  ['a small zlib bomb', packedMap('zlib', deflateSync(zeros.subarray(0, 68))), /more tiles/],
  ['a gzip bomb', packedMap('gzip', gzipSync(zeros)), /more tiles/],
  ['a zstd bomb', packedMap('zstd', [...ZSTD, 0, 0, ...run(1e5, 0), ...run(1e5, 1)]), /more tiles/],
  ['a huge zstd size', packedMap('zstd', [...ZSTD, 0xa0, 0, 0, 0, 0x70, ...run(64, 1)]), /more tiles/],
  ['endless zstd blocks', packedMap('zstd', [...ZSTD, 0, 13 << 3, ...Array(3e4).fill(0)]), /not valid zstd/],
  [
    'a zstd block that overruns itself',
    packedMap('zstd', [...ZSTD, 0, 7 << 3, ...OVERRUN], 512),
    /not valid zstd/,
  ],
  ['a wrong zstd checksum', packedMap('zstd', [...ZSTD, 4, 0, ...run(64, 1), 1, 2, 3, 4]), /not valid zstd/],
  ['short data', packedMap('zlib', deflateSync(zeros.subarray(0, 60))), /15 tiles.*need 16/],
  ['a changed byte in zlib', packedMap('zlib', changed(deflateSync)), /checksum/],
  ['a changed byte in gzip', packedMap('gzip', changed(gzipSync)), /checksum/],
  ['an unknown compression', packedMap('lzma', [1]), /"lzma"/],
  [
    'an unknown type of layer',
    tiled(1, 1, [tileLayer('a', [1], { type: 'TileLayer' })]),
    /"type" of layer "a"/,
  ],
  ['deep XML', nestedXml(70), /levels of nesting/],
  ['very deep XML', nestedXml(1e5), /levels of nesting/],
  ['deep JSON', nestedJson(1e4), /levels of nesting/],
  ['millions of arrays', `[${'[],'.repeat(2 ** 22)}[]]`, /JSON arrays and objects/],
  ['an XML entity', '<!DOCTYPE map [<!ENTITY a "b">]><map>&a;</map>', /entity/],
  [
    'endless overlap',
    tiled(200, 200, [objectLayer('walls', Array(1000).fill({ width: 1e4, height: 1e4 }))]),
    /limit of work/,
  ],
])('%s is refused', (_, text, message) => expect(loadMap(text)).rejects.toThrow(message));

test.each([
  ['levels/keep.tmx', /"levels\/keep.tmx" is the name of a file/],
  ['C:\\My maps\\地图 (2).JSON', /is the name of a file/],
  ['\n<!DOCTYPE html>\n<html></html>', /is a web page/],
  ['<html lang="en"></html>', /is a web page/],
])('%j, passed in place of a map, is named for what it is', async (text, message) => {
  await expect(loadMap(text)).rejects.toThrow(message);
  await expect(loadTiled(text)).rejects.toThrow(message);
});

test('files that refer to themselves are refused', async () => {
  const template = () => '<template><object template="a.tx"/></template>';
  await expect(
    loadTiled(tiled(1, 1, [objectLayer('a', [{ template: 'a.tx' }])]), { read: template }),
  ).rejects.toThrow(/^a.tx: .*another template/);
  const text = tiled(1, 1, [tileLayer('a', [1])], { tilesets: [{ firstgid: 1, source: 'a.tsx' }] });
  await expect(loadTiled(text, { read: () => '<tileset source="a.tsx"/>' })).rejects.toThrow(
    /another tileset/,
  );
  await expect(loadTiled(text, { read: () => text })).rejects.toThrow(/map, not a tileset/);
});

test.each([
  '/a.tsx',
  'C:\\a.tsx',
  '//maps.invalid/a.tsx',
  'https://maps.invalid/a.tsx',
  './https://maps.invalid/a.tsx',
])('%s is not passed to read', async (source) => {
  const text = tiled(1, 1, [tileLayer('a', [1])], { tilesets: [{ firstgid: 1, source }] });
  await expect(loadTiled(text, { read: () => '' })).rejects.toThrow(/only paths relative to the map/);
});

test('names from a file cannot steer a terminal', async () => {
  const name = '\x1b[2J\x9b\n\u202e';
  const error = await loadMap(tiled(1, 1, [tileLayer(name, [1])]), { name }).catch((error) => error);
  expect(error.message).toMatch(/^[ -~]+Which layer[ -~]+$/);
});

describe('seeded damage gives a map or one explained line', () => {
  const FILES = {
    'tiled/dungeon.tmx': ['sets/dungeon.tsx', 'sets/chest.tx'],
    'tiled/hexes.tmj': [],
    'ldtk/world.ldtk': [],
    'rows/room.csv': [],
    'rows/room.json': [],
    'rows/room.map': [],
    'rows/room.txt': [],
  };
  const VALUES = [
    'null',
    '[]',
    '{}',
    '[null]',
    '""',
    '"x"',
    'true',
    '-1',
    '0',
    '0.5',
    '300',
    '1e9',
    '1e999',
    '"__proto__"',
  ];
  const edit = fc.tuple(
    fc.nat(4),
    fc.noBias(fc.nat(1e6)),
    fc.constantFrom(...VALUES),
    fc.constantFrom(...'<>"/,;\n []{}0A\\'.split('')),
  );

  function damage(text, [kind, place, value, char]) {
    const at = place % (text.length + 1);
    if (kind === 0) return text.slice(0, at) + (place % 8 ? text.slice(at + 1 + (place % 9)) : '');
    if (kind === 1) return text.slice(0, at) + char + text.slice(at + 1);
    if (text.startsWith('<'))
      return text.slice(0, at) + text.slice(at).replace(/="[^"]*"/, `="${value.replaceAll('"', '')}"`);
    try {
      let count = 0;
      const json = JSON.parse(text, (_, each) => (count++, each));
      count = place % count;
      return JSON.stringify(json, (_, each) => (count-- === 0 ? JSON.parse(value) : each));
    } catch {
      return text.slice(0, at) + value + text.slice(at);
    }
  }

  const cases = Object.entries(FILES).flatMap(([name, parts]) => ['', ...parts].map((part) => [name, part]));
  test.each(cases)('%s %s', async (name, part) => {
    let refused = 0;
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
      const open = (path, damaged) => (damaged ? edits.reduce(damage, fixture(path)) : fixture(path));
      const read = (path) => open(`tiled/${path}`, path === part);
      await loadMap(open(name, part === ''), { name, read }).catch(({ message }) => {
        refused++;
        expect(message).toMatch(new RegExp(`^${name}: .+$`));
        expect(message).not.toMatch(
          /Cannot (read|set|convert|destructure)|is not (a function|iterable)|Invalid (typed )?array|call stack/,
        );
      });
    });
    await forSamples(300, property);
    expect(refused).toBeGreaterThan(0);
  });
});
