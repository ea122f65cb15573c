import { expect, test, vi } from 'vitest';

const { loaded, watch } = vi.hoisted(() => {
  const loaded = new Set();
  return { loaded, watch: (name) => (original) => (loaded.add(name), original()) };
});
vi.mock('papaparse', watch('csv'));
vi.mock('@rgrove/parse-xml', watch('xml'));
vi.mock('fflate', watch('zlib'));
vi.mock('zstddec', watch('zstd'));

test('parsers are loaded only once a map needs one', async () => {
  // Other test files have loaded the command already.
  vi.resetModules();
  const { gridchase, tiledMap } = await import('./harness.js');
  const find = async (input) => (await gridchase('find - --from 0,0 --to 0,0', { input })).status;
  for (const input of ['..', '[[0]]', 'type octile\nheight 1\nwidth 1\nmap\n.'])
    expect(await find(input)).toBe(0);
  expect(loaded).toEqual(new Set());
  expect(await find(tiledMap({ tileset: { tiles: [{ id: 1, type: 'wall' }] } }))).toBe(0);
  expect(loaded).toEqual(new Set(['csv', 'xml', 'zlib']));
});
