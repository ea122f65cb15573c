// Makes the manual's pictures from the built playground: npm run pictures
import { writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import UPNG from 'upng-js';
import { launch, serve, stopClock, visit } from '../test/browser/harness.js';

const FRAME_MILLISECONDS = 66;
/** What the player of the film does: keys to hold, and for how many frames. */
const SCRIPT: [keys: string[], frames: number][] = [
  [[], 16],
  [['x'], 12],
  [['ArrowRight'], 13],
  [[], 12],
  [['x'], 10],
];

/** Several screenshots make an animated PNG. The pictures ship in the package, so they get a small palette. */
function save(path: string, screenshots: Uint8Array[], colours = 256): void {
  const images = screenshots.map((screenshot) => UPNG.decode(new Uint8Array(screenshot).buffer));
  const [{ width, height }] = images;
  const frames = images.flatMap((image) => UPNG.toRGBA8(image));
  const delays = frames.map(() => FRAME_MILLISECONDS);
  writeFileSync(path, new Uint8Array(UPNG.encode(frames, width, height, colours, delays)));
}

async function filmHorde(page: Page): Promise<Uint8Array[]> {
  await page.clock.runFor(100);
  await page.getByRole('radio', { name: 'Free' }).check();
  await page.getByRole('slider', { name: 'Monsters' }).fill('7');
  await page.getByLabel('Harmless monsters').check();
  await page.addStyleTag({
    content: '.viewport { width: 560px; height: 315px; flex: none } .shove-button { display: none }',
  });
  await page.keyboard.press('Space');
  await page.clock.runFor(4500);
  const frames = [];
  for (const [keys, count] of SCRIPT) {
    for (const key of keys) await page.keyboard.down(key);
    for (let frame = 0; frame < count; frame++) {
      await page.clock.runFor(FRAME_MILLISECONDS);
      const address = await page.evaluate<string>("document.querySelector('canvas').toDataURL()");
      frames.push(Buffer.from(address.split(',')[1], 'base64'));
    }
    for (const key of keys) await page.keyboard.up(key);
  }
  return frames;
}

const site = await serve('dist/playground');
const browser = await launch();
try {
  const { page: lesson } = await visit(browser, site.url, { viewport: { width: 1240, height: 720 } });
  await lesson.getByRole('button', { name: 'Parents and the walk back' }).click();
  const slider = lesson.getByRole('slider');
  await slider.fill((await slider.getAttribute('max'))!);
  await lesson.getByRole('heading', { level: 1 }).click();
  await lesson.evaluate('document.fonts.ready');
  save('docs/lesson.png', [await lesson.screenshot({ animations: 'disabled' })]);

  const { page: chase } = await visit(browser, `${site.url}#chase`, {
    viewport: { width: 1540, height: 744 },
    colorScheme: 'dark',
  });
  await chase.addStyleTag({
    content: '.chase footer { display: none } .pane { border-radius: 0 !important }',
  });
  await chase.getByRole('slider', { name: 'Monsters' }).fill('7');
  await chase.getByLabel('Show the field').check();
  await chase.keyboard.down('ArrowRight');
  await chase.locator('[data-stat="Time"]', { hasText: '56' }).waitFor();
  // Pausing holds the moment still for the camera.
  await chase.keyboard.press('Escape');
  save('docs/chase.png', [await chase.locator('.pane').screenshot()]);

  const { page: horde } = await visit(browser, `${site.url}#chase`, {
    colorScheme: 'dark',
    before: stopClock,
  });
  save('docs/horde.png', await filmHorde(horde), 40);
} finally {
  await Promise.all([browser.close(), site.close()]);
}
