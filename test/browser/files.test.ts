import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { drag, press, usePlayground } from './playground.js';
import {
  alert,
  blankMap,
  choose,
  drop,
  expectCode,
  expectCost,
  exported,
  ldtkLevel,
  ldtkProject,
  pickTool,
  type,
} from './sandbox.js';

const open = usePlayground();

const layer = (name: string, tiles: string) =>
  `<layer name="${name}"><data encoding="csv">${tiles}</data></layer>`;
const row = (parts: string) => `<map width="5" height="1" tilewidth="8" tileheight="8">${parts}</map>`;

test('a bad link or file gives a message and loses nothing', async () => {
  const page = await open('#sandbox');
  const at = await blankMap(page);
  await drag(page, at(8, 0), at(8, 9));
  const link = await exported(page, 'Share');
  await page.goto(link.slice(0, -20));
  expect(await alert(page)).toContain('damaged or cut short');
  await drop(page, { 'ragged.txt': '...\n..' });
  await expect.poll(() => alert(page)).toMatch(/ragged\.txt.*line 2/);
  expect(await exported(page, 'Share')).toBe(link);
});

test('a layer named <img src=x> stays text, and its tileset may come later', async () => {
  const page = await open('#learn');
  await drop(page, {
    '<img src=y>.tmx': `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
      <tileset firstgid="1" source="art/tiles.tsx"/>${layer('ground', '1,2,1,1,2,1')}${layer('&lt;img src=x>', '0,1,0,0,0,0')}</map>`,
  });
  expect(await alert(page)).toMatch(/<img src=y>\.tmx.*art\/tiles\.tsx/);
  await drop(page, {
    'tiles.tsx': `<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="2">
      <tile id="1"><properties><property name="cost" type="int" value="4"/></properties></tile></tileset>`,
  });
  await page.getByText('<img src=y>.tmx, 3 × 2').waitFor();
  await page.getByLabel('<img src=x>').click();
  await expectCode(page, '  .#.\n  .4.\n');
  expect(await page.locator('img').count()).toBe(0);
});

test('the empty cells of a Tiled map can be floor', async () => {
  const page = await open('#sandbox');
  await drop(page, {
    'sky.tmx': `<map width="4" height="1" tilewidth="8" tileheight="8">
      <layer name="Ground"><data encoding="csv">1,0,1,0</data></layer>
      <layer name="Walls"><data encoding="csv">0,0,0,1</data></layer></map>`,
  });
  await expectCode(page, '  .#.#\n');
  await choose(page, 'Empty cells', 'Floor');
  await expectCode(page, '  ...#\n');
});

test('tiles with no cost can be given one', async () => {
  const page = await open('#sandbox');
  await drop(page, { 'pond.txt': '.~.' });
  expect(await alert(page)).toContain('has no cost');
  await page.getByLabel('Tile costs').pressSequentially('~=3');
  await page.keyboard.press('Enter');
  await expectCost(page, '4');
});

test('gridchase play opens the map that it is given, and a reload keeps what is drawn on it', async () => {
  const server = spawn(process.execPath, ['dist/cli/main.js', 'play', '-', '--port', '0']);
  onTestFinished(() => void server.kill());
  server.stdin.end('.7.');
  const [line] = await once(createInterface(server.stdout), 'line');
  const page = await open(/http\S+/.exec(line)![0]);
  await expectCost(page, '8');
  await type(page, 'ArrowRight Enter');
  await page.reload();
  await expectCost(page, 'No path');
});

test('several layers and tiles can be walls, and choosing them keeps the drawing and the ends', async () => {
  const page = await open('#sandbox');
  await drop(page, {
    'park.tmx': row(layer('Lawn', '1,1,1,2,1') + layer('Oaks', '0,3,0,0,0') + layer('Elms', '0,0,4,0,0')),
  });
  await page.getByRole('region', { name: 'Not open yet' }).getByLabel('Oaks').click();
  await expectCode(page, '  .#...\n');
  await page.getByText('Used for walls: Oaks (tiles: 1)').waitFor();
  await page.getByText('Not used: Lawn (tiles: 5), Elms (tiles: 1)').waitFor();
  await pickTool(page, 'Terrain');
  await type(page, 'ArrowRight ArrowRight ArrowRight Enter');
  const [before] = /const start.*\n.*/.exec(await exported(page, 'Copy as code'))!;
  await page.getByLabel('Elms').click();
  await expectCode(page, '  .##.5\n');
  await page.getByText('Wall tiles').click();
  await page.getByLabel('Tile 2: 1 on Lawn').click();
  await expectCode(page, '  .###5\n');
  await expectCode(page, before);
});

test('a file that is no map is called that, and the open map keeps its drawing, settings and tileset', async () => {
  const page = await open('#sandbox');
  const rock = '<objectgroup name="Loot"><object id="1" template="rock.tx" x="0" y="0"/></objectgroup>';
  await drop(page, {
    'keep.tmx': row(
      `<tileset firstgid="1" source="t.tsx"/>${layer('Floor', '1,1,1,1,0')}${layer('Walls', '0,0,0,1,0')}${rock}`,
    ),
    't.tsx':
      '<tileset name="t" tilewidth="8" tileheight="8" tilecount="1"><image source="t.png" width="8" height="8"/></tileset>',
  });
  await press(page, 'Ignore rock.tx');
  await page.getByText('keep.tmx, 5 × 1').waitFor();
  await type(page, 'ArrowRight Enter');
  for (const [name, text] of Object.entries({
    't.png': 'PNG\0',
    'notes.txt': 'Buy milk.\nAnd eggs too.',
    'other.tsx': '<tileset/>',
  })) {
    await drop(page, { [name]: text });
    await expect.poll(() => alert(page)).toContain(`${name} is not a map.`);
    expect(await page.locator('.file-name').allTextContents()).toEqual(['keep.tmx']);
  }
  await expectCode(page, '  .#.##\n');
  await choose(page, 'Empty cells', 'Floor');
  await expectCode(page, '  .#.#.\n');
});

test('a question keeps its buttons through settings, strokes and other warnings, until it is answered', async () => {
  const page = await open('#sandbox');
  const rock = '<objectgroup name="Loot"><object id="1" template="rock.tx" x="0" y="0"/></objectgroup>';
  await drop(page, { 'keep.tmx': row(layer('Floor', '1,1,1,1,1') + layer('Walls', '0,0,0,1,0') + rock) });
  const question = await alert(page);
  expect(question).toMatch(/^keep\.tmx is not open yet\./);
  await page.getByLabel('Smoothed path').check();
  await type(page, 'ArrowRight Enter');
  await press(page, 'Undo');
  await drop(page, { 'cat.png': '' });
  await page.getByText('cat.png is not a map').waitFor();
  await press(page, 'Dismiss');
  expect(await alert(page)).toBe(question);
  await press(page, 'Ignore rock.tx');
  await page.getByText('keep.tmx, 5 × 1').waitFor();
  expect(await page.getByRole('button', { name: 'Ignore rock.tx' }).count()).toBe(0);
});

test('an LDtk level that was asked for is shown once it is dropped', async () => {
  const page = await open('#sandbox');
  const attic = { identifier: 'Attic', externalRelPath: 'keep/Attic.ldtkl' };
  await drop(page, { 'keep.ldtk': ldtkProject(ldtkLevel('Cellar', 4), attic) });
  await choose(page, 'Level', 'Attic');
  expect(await alert(page)).toContain('Attic.ldtkl');
  await press(page, 'Dismiss');
  await drop(page, { 'Attic.ldtkl': JSON.stringify(ldtkLevel('Attic', 6)) });
  await page.getByText('keep.ldtk, 6 × 1').waitFor();
});

test('a cost that is no number is answered in words', async () => {
  const page = await open('#sandbox');
  await drop(page, { 'wood.txt': '.T.' });
  // Firefox does not count filled text as typed, so Enter would not commit it.
  await page.getByLabel('Tile costs').pressSequentially('T=abc');
  await page.keyboard.press('Enter');
  await page.getByText('The cost of T must be a number above 0, or “wall”').waitFor();
});

test('the File section follows Undo and New map', async () => {
  const page = await open('#sandbox');
  const expectFiles = (...names: string[]) =>
    expect.poll(() => page.locator('.file-name').allTextContents()).toEqual(names);
  for (const name of ['a.txt', 'b.txt']) {
    await drop(page, { [name]: '...' });
    await expectFiles(name);
  }
  await press(page, 'Undo');
  await expectFiles('a.txt');
  await drop(page, { 'pond.txt': '.~.' });
  await expectFiles('pond.txt', 'a.txt');
  await press(page, 'Maze');
  await expectFiles();
  await press(page, 'Undo');
  await expectFiles('a.txt');
});
