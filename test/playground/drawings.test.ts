import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { drawingsIn, LATEST, putDrawing } from '../../playground/sandbox/drawings.js';
import { FIRST_SCENE } from '../../playground/sandbox/first-scene.js';
import { mapFileOf, readMap } from '../../playground/sandbox/map-file.js';
import { packDrawing, unpackDrawing } from '../../playground/sandbox/saved-drawing.js';
import { decodeScene, encodeScene } from '../../playground/sandbox/share-link.js';
import { type Draft, type Lineage, withNewFile, withRereading } from '../../playground/sandbox/source.js';
import { toText } from '../../playground/sandbox/text-map.js';
import { seeded } from '../../playground/ui/random.js';
import { forSeeds } from '../support/index.js';

/** Never regenerate these files: they stand for what browsers already hold. */
const fixture = (name: string) => readFileSync(`test/fixtures/playground/${name}.txt`, 'utf8').trim();
const rows = ({ world }: Draft) => toText(world).rows;
const at = (x: number, y: number) => ({ x, y });

async function onLevel(draft: Draft, level: string) {
  const { file } = draft.source!;
  return withRereading(draft, draft.source!, await readMap({ ...file, options: { ...file.options, level } }));
}

test('a version-1 drawing opens whole, and counts as work', async () => {
  const text = fixture('version-1').split('#sandbox/')[1];
  expect(await unpackDrawing(text)).toMatchObject({ ...(await decodeScene(text)), isDrawn: true });
});

test('a version-2 drawing opens with its file, its options and the work on every level, and saves as such', async () => {
  const first = await unpackDrawing(fixture('drawing-2'));
  for (const draft of [first, await unpackDrawing(packDrawing(first, 0).whole!)]) {
    expect(draft).toMatchObject({ isDrawn: true, smooth: true, lineage: { isFromLink: false } });
    expect(draft.source!.file.options).toEqual({ level: 'Attic', costs: { 1: Infinity, 2: 3 } });
    expect(rows(draft)).toEqual(['7#..', '..3.']);
    const cellar = await onLevel(draft, 'Cellar');
    expect(rows(cellar)).toEqual(['...#', '..3.']);
    expect(cellar).toMatchObject({
      start: at(0, 1),
      world: {
        wrap: 'x',
        links: [{ from: at(0, 0), to: at(3, 1), cost: 2 }],
        edges: [{ from: at(1, 1), to: at(0, 1) }],
      },
    });
    expect(rows(await onLevel(cellar, 'Attic'))).toEqual(rows(draft));
  }
});

test('a link carries nothing of the file', async () => {
  const draft = await unpackDrawing(fixture('drawing-2'));
  expect(encodeScene(draft)).toBe(encodeScene(await decodeScene(encodeScene(draft))));
});

test('a kept file that the reader now refuses still leaves its drawing', async () => {
  const reading = await readMap(await mapFileOf('pond.txt', '.~.', new Map(), { costs: { '~': 2 } }));
  const draft = withNewFile(FIRST_SCENE, { ...reading, file: { ...reading.file, options: {} } });
  const opened = await unpackDrawing(packDrawing(draft, 0).whole!);
  expect([rows(opened), opened.source!.file.text]).toEqual([['.2.'], '.~.']);
});

test.each([
  ['2.{"scene":', 'damaged'],
  ['3.{}', 'in format 3'],
  ['abc', 'version number'],
])('the stored text %s is refused', (text, message) => expect(unpackDrawing(text)).rejects.toThrow(message));

function storageOf(room: number) {
  const items = new Map<string, string>();
  return {
    get length() {
      return items.size;
    },
    key: (index: number) => [...items.keys()][index],
    getItem: (key: string) => items.get(key) ?? null,
    removeItem: (key: string) => void items.delete(key),
    setItem(key: string, text: string) {
      if ([...new Map(items).set(key, text)].flat().join('').length > room) throw new RangeError('Full');
      items.set(key, text);
    },
  } as Storage;
}

test.each([Infinity, 400])(
  'with room for %d characters, only its own next state replaces a drawing',
  (room) => {
    forSeeds(20, (_, seed) => {
      const random = seeded(seed);
      const storage = storageOf(room);
      const tabs: Lineage[] = [0, 1, 2].map(() => ({ isFromLink: false }));
      const owed = new Set<string | undefined>();
      for (let turn = 0; turn < 40; turn++) {
        const tab = random(tabs.length);
        const entries = drawingsIn(storage);
        // The tab goes on, or begins a map, or opens one that is kept, which another tab may have open too.
        const kept = { isFromLink: false, savedAs: entries[random(entries.length || 1)]?.text };
        const lineage = (tabs[tab] = [tabs[tab], { isFromLink: random(2) === 0 }, kept][random(3)]);
        const isDrawn = random(3) > 0;
        const text = `2.${JSON.stringify({ isDrawn, savedAt: turn, name: 'x'.repeat(random(40)) })}`;
        try {
          putDrawing(storage, text, lineage);
          owed.delete(lineage.savedAs);
          if (isDrawn) owed.add(text);
          lineage.savedAs = text;
        } catch (error) {
          if (!(error instanceof RangeError)) throw error;
        }
        const now = drawingsIn(storage).filter((entry) => entry.isDrawn);
        expect(new Set(now.map((entry) => entry.text))).toEqual(owed);
      }
    });
  },
);

test('a map that nobody drew on gives way to a new one, but not to a link', () => {
  const storage = storageOf(Infinity);
  const [maze, rooms, link] = ['Maze', 'Rooms', 'Link'].map(
    (name) => `2.${JSON.stringify({ name, isDrawn: false })}`,
  );
  putDrawing(storage, maze, { isFromLink: false });
  putDrawing(storage, rooms, { isFromLink: false });
  putDrawing(storage, link, { isFromLink: true });
  expect(drawingsIn(storage)).toMatchObject([
    { key: LATEST, name: 'Link' },
    { key: `${LATEST}.1`, name: 'Rooms' },
  ]);
});
