import type { Browser, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { isFirefox, launch, serve, type Site, visit } from './harness.js';

export const PHONE = {
  viewport: { width: 390, height: 720 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

export const SMALL_SCREENS = [PHONE.viewport, { width: 360, height: 640 }, { width: 720, height: 390 }];

/** Playwright gives Firefox no fingers and no other colour scheme. */
export const chromiumTest = test.skipIf(isFirefox);

/**
 * Serves the built playground from a subfolder, as a static host would, and gives a way to open it. A test
 * fails if a page that it opened logs an error or calls another site.
 */
export function usePlayground() {
  let browser: Browser;
  let site: Site;
  beforeAll(async () => {
    site = await serve('dist/playground', '/some/folder/');
    browser = await launch();
  });
  afterAll(() => Promise.all([browser?.close(), site?.close()]));

  return async (address: string, options?: Parameters<typeof visit>[2]) => {
    const { page, errors } = await visit(browser, new URL(address, site.url).href, options);
    onTestFinished(async () => {
      await page.context().close();
      expect(errors).toEqual([]);
    });
    return page;
  };
}

export const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

export const stat = (page: Page, name: string) => page.locator(`[data-stat="${name}"]`).allTextContents();

/** Whether the whole of an element is on the screen, with nothing over its middle. */
export const isInView = (page: Page, selector: string) =>
  page.locator(selector).evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const isOnTop = element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    // Firefox gives edges in single precision, so one on the border may seem a hair beyond it.
    return isOnTop && Math.max(-left, -top, right - innerWidth, bottom - innerHeight) < 0.001;
  });

export async function middleOf(element: Locator) {
  const { x, y, width, height } = (await element.boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

/** A checksum of what the first canvas shows. Firefox marks each profile's `toDataURL`, so that would differ. */
export const picture = (page: Page) =>
  page
    .locator('canvas')
    .first()
    .evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
      return data.reduce((sum, byte) => (Math.imul(sum, 31) + byte) | 0, 0);
    });

export async function drag(page: Page, from: { x: number; y: number }, to: { x: number; y: number }) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
}

/** Puts fingers on the screen, moves them through each later set of points, and gives a way to lift them. */
export async function touch(page: Page, ...moments: { x: number; y: number }[][]) {
  const session = await page.context().newCDPSession(page);
  let fingers = 0;
  for (const points of moments) {
    const type = points.length > fingers ? 'touchStart' : 'touchMove';
    fingers = points.length;
    await session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  }
  return () => session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

/** The mean position of the first canvas's pixels in one of the theme's colours, and how many there are. */
export function findNow(page: Page, token: string, near = { x: 0, y: 0, reach: 1e6 }) {
  return page
    .locator('canvas')
    .first()
    .evaluate(
      (canvas: HTMLCanvasElement, { name, near }) => {
        canvas.style.color = `var(--${name})`;
        const colour = getComputedStyle(canvas).color.match(/\d+/g)!.map(Number);
        const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
        let [x, y, count] = [0, 0, 0];
        for (let at = 0; at < data.length / 4; at++) {
          if (colour.some((value, channel) => data[4 * at + channel] !== value)) continue;
          const [column, row] = [at % canvas.width, Math.floor(at / canvas.width)];
          if (Math.hypot(column - near.x, row - near.y) <= near.reach)
            [x, y, count] = [x + column, y + row, count + 1];
        }
        return { x: x / count, y: y / count, count };
      },
      { name: token, near },
    );
}

/** The same, once the latest change has had some frames to reach the canvas. */
export async function find(page: Page, token: string) {
  await page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
  return findNow(page, token);
}
