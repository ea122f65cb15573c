import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { parseXml } from '@rgrove/parse-xml';
import { expect, test } from 'vitest';
import { openRows } from '../support/index.js';
import { folderOf, gridchase } from './harness.js';

const picture = async (line, input) => (await gridchase(line, { input })).out.split('\n\n')[0].split('\n');

async function svgOf(line, input = '') {
  const file = join(folderOf(), 'path.svg');
  await gridchase(`${line} --svg ${file}`, { input });
  const svg = readFileSync(file, 'utf8');
  expect(parseXml(svg).root.name).toBe('svg');
  return svg;
}

test('squares show terrain, fences, ledges and links', async () => {
  const line = 'find - --from 0,0 --to 3,0 --fence 0,0:1,0 --ledge 2,1:2,0 --link 0,2:3,2=9 --costs r=0.5';
  expect(await picture(line, '..#.\n....\n.7r.')).toEqual([
    '  0 1 2 3',
    '0 S|. # G',
    '      v',
    '1 * * * *',
    '2 & 7 , &',
  ]);
});

test('hexes are drawn as hexes, shifted by their own coordinates', async () => {
  expect(await picture('find - --layout hex-odd-r --origin 0,-1 --from 0,-1 --to 1,0', '.#\n..')).toEqual([
    '       0   1',
    '      / \\ / \\',
    '-1   | S | # |',
    '    / \\ / \\ /',
    ' 0 | . | G |',
    '    \\ / \\ /',
  ]);
  expect(await picture('find - --layout hex-odd-q --from 0,0 --to 2,0', '...')).toEqual([
    '    0   1   2',
    '   ___     ___',
    '0 / S \\___/ G \\',
    '  \\___/ * \\___/',
    '      \\___/',
  ]);
});

test.each([
  [30, 10, 'square'],
  [70, 10, 'square'],
  [300, 300, 'square'],
  [3000, 1, 'square'],
  [1, 3000, 'square'],
  [19, 9, 'hex-odd-r'],
  [38, 9, 'hex-even-r'],
  [19, 9, 'hex-odd-q'],
  [90, 90, 'hex-even-q'],
])('%i x %i in layout %s fits any window, with both ends in view', async (width, height, layout) => {
  const line = `find - --layout ${layout} --origin -1000,-1000 --from -1000,-1000 --to ${width - 1001},${height - 1001}`;
  for (const columns of [24, 41, 80, 81]) {
    const { out } = await gridchase(line, {
      input: openRows(width, height).join('\n'),
      env: { COLUMNS: columns },
    });
    expect(out.split('\n').filter((row) => row.length > columns)).toEqual([]);
    expect(out.split('\n').length).toBeLessThan(140);
    expect(out.split('\n\n')[0]).toMatch(/S.*\*.*G/s);
  }
});

test('a short path on a large map is shown cell by cell', async () => {
  const { out } = await gridchase('find - --from 100,50 --to 103,50', { input: openRows(300).join('\n') });
  expect(out).toContain('\n50 . . . . S * * G . . . .\n');
  expect(out).toContain('Part of the 300 x 300 map.');
});

test('colour is for terminals, gives way to NO_COLOR, and changes no character', async () => {
  const plain = (await gridchase('find')).out;
  const coloured = (await gridchase('find', { tty: true })).out;
  expect(plain).not.toContain('\x1b');
  expect(coloured).toContain('\x1b[');
  expect(stripVTControlCharacters(coloured).replace(/ +$/gm, '')).toBe(plain);
  expect((await gridchase('find', { tty: true, env: { NO_COLOR: '1' } })).out).toBe(plain);
  expect((await gridchase('find', { env: { FORCE_COLOR: '1' } })).out).toBe(coloured);
});

test('in SVG the path goes through the centres, and breaks at a link and a seam', async () => {
  expect(await svgOf('find - --from 0,0 --to 2,0', '...')).toContain('d="M10 10L30 10L50 10"');
  expect(await svgOf('find - --from 0,0 --to 3,0 --link 1,0:3,0', '..#.')).toContain(
    'd="M10 10L30 10M70 10"',
  );
  expect(await svgOf('find - --from 0,0 --to 3,0 --wrap x', '....')).toContain(
    'd="M10 10l-10 0M70 10l10 0M70 10"',
  );
});

test('in SVG a hex wall has six corners', async () => {
  const svg = await svgOf('find - --layout hex-odd-r --from 0,0 --to 0,1', '.#\n..');
  expect(svg).toContain('d="M30 11.5m0 -11.5l10 5.75v11.5l-10 5.75 -10 -5.75v-11.5z"');
});

test('the picture of a lesson has the scores on it', async () => {
  expect(await svgOf('explain --moves 8')).toMatch(/>6\.83<\/text>/);
});

test('the picture of breadth-first search has one score a cell, and no F or H', async () => {
  const svg = await svgOf('explain --algorithm bfs');
  expect(svg).not.toMatch(/ [FH] /);
  expect(svg).toMatch(/paint-order="stroke"><text[^>]*>3<\/text>\s*<\/g>/);
});

const wallPathsOf = (svg) => [...svg.matchAll(/fill="#39404e" d="(.*?)"/g)].map(([, path]) => path);

test.each([3, 200])('in SVG %i rows of wall are one path, which can have no seam', async (rows) => {
  const paths = wallPathsOf(await svgOf('find - --from 0,0 --to 0,1', '.#\n'.repeat(rows)));
  expect(paths.map((path) => path.split('M').length - 1)).toEqual([rows]);
});

test('in SVG the bands of a huge map overlap by a row', async () => {
  const paths = wallPathsOf(await svgOf('find - --from 0,0 --to 0,1', `${'.#'.repeat(200)}\n`.repeat(300)));
  const rows = paths.map((path) => [...new Set(path.match(/(?<=M\d+ )\d+/g))]);
  expect(rows).toHaveLength(2);
  expect(rows[1][0]).toBe(rows[0].at(-1));
  expect(new Set(rows.flat()).size).toBe(300);
});
