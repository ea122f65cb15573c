import { expect, test } from 'vitest';
import { fixture, tiled, tileLayer, tilesWith } from '../maps/support.js';
import { refusal } from './harness.js';

// The command finds the library's cures by their wording, so every rewrite is tried on the real error.

const ldtk = (edit) => {
  const project = JSON.parse(fixture('ldtk/world.ldtk'));
  edit(project, project.levels[0].layerInstances);
  return JSON.stringify(project);
};
const twoLayers = ldtk((_, layers) => layers.push({ ...layers[1], __identifier: 'Roof' }));
const twoWorlds = ldtk((project) => {
  project.worlds = ['Day', 'Night'].map((identifier) => ({ identifier, levels: project.levels }));
  project.levels = [];
});
const withTile = (values) =>
  tiled(2, 1, [tileLayer('Low road', [1, 0])], { tilesets: tilesWith({ 1: values }) });
const storeys = ['a', 'b'].map((name) =>
  tileLayer(name, [1, 0], { properties: { ge_charLayer: name, solid: true } }),
);
const row = (layers, more = {}) =>
  tiled(
    4,
    1,
    Object.entries(layers).map(([name, data]) => tileLayer(name, data)),
    more,
  );
const ground = [1, 1, 1, 1];

test.each([
  [`--costs '~=1', or =wall`, '.~', ''],
  ['--costs 7=1, or =wall', '0,7\n0,0', ''],
  [`a cost: --costs '=1'.`, '0,,0\n0,0,0', ''],
  ['--costs 0=1,1=wall', '01\n00', ''],
  ['with --walls, --walls-property or --walls-tiles.', withTile({ deep: true }), ''],
  ['pass --ignore cost', withTile({ cost: 'dear' }), ''],
  ['pass --ignore ge_charLayer.', tiled(2, 1, storeys), ''],
  ['If it has no walls, pass --all-floor.', row({ ground }), ''],
  ['--all-floor has no meaning for a text map', '..', ' --all-floor'],
  ['Pass --empty floor if', row({ Floor: [1, 0, 0, 0], Walls: [0, 0, 2, 0] }), ''],
  [`--costs '-1=1', or =wall`, '0,0\n0,-1', ''],
  [
    '--costs road=1 --costs floor=1, or =wall',
    ldtk(({ defs }) =>
      ['road', 'floor'].forEach((name, at) => (defs.layers[0].intGridValues[at].identifier = name)),
    ),
    '',
  ],
  ['as --layer: its name.', twoLayers, ''],
  ['as --level: "Day/Cave", "Night/Cave"', twoWorlds, ' --level Cave'],
  ['--level has no meaning for a text map', '..', ' --level Cave'],
])('the cure is %s', async (cure, input, flags) => {
  expect(await refusal(`find - --from 0,0 --to 0,0${flags}`, { input })).toContain(cure);
});

test.each([
  'find --moves 5',
  'find --moves 8 --diagonal-cost 3',
  'find --size 0',
  'find --within -1',
  'find --turn-cost -1',
  'find --weight 0',
  'find --max-cost -1',
  'find --max-expansions -1',
  'find --layout hex-odd-r --moves 8',
  'find --layout hex-odd-r --corners cut',
  'find --layout hex-odd-r --size 2',
  'find - --from 0,0 --to 0,0 --layout hex-odd-r --wrap y',
  'explain --algorithm bfs --weight 2',
  'explain --wrap x --algorithm jump',
  'chase --speed -1',
  'chase --stop-at -1',
  'chase --sight -1',
])('the error for %s starts with its last flag', async (line) => {
  const flag = line.split(' ').at(-2);
  expect(await refusal(line, { input: '...\n...\n...' })).toMatch(
    new RegExp(`^gridchase: (standard input: )?${flag}\\b`),
  );
});
