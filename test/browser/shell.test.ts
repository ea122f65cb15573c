import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { press, usePlayground } from './playground.js';

const open = usePlayground();

/** The words in Latin letters that the page shows or would read out, apart from names. */
async function englishOn(page: Page) {
  const text = await page.evaluate(() => {
    const labels = [...document.querySelectorAll('[aria-label]')].map(({ ariaLabel }) => ariaLabel);
    return [document.title, document.body.textContent, ...labels].join(' ');
  });
  return text
    .replace(/gridchase|Dijkstra|findPath|Chase(?=：)|Shift|The playground needs JavaScript/g, ' ')
    .match(/[A-Za-z][a-z]+/g);
}

test('a Chinese browser gets every tab and message in Chinese, and can switch', async () => {
  const page = await open('', { locale: 'zh-CN' });
  await press(page, '开放列表与关闭列表');
  await expect.poll(() => page.locator('html').getAttribute('lang')).toBe('zh-CN');
  for (const [name, tab] of Object.entries({ 学习: 'learn', 追逐: 'chase', 沙盒: 'sandbox' })) {
    await page.getByRole('link', { name }).click();
    await page.locator(`main.${tab}`).waitFor();
    expect(await englishOn(page)).toBeNull();
  }
  await page.getByLabel('算法', { exact: true }).first().selectOption({ label: '跳点搜索' });
  await page.evaluate(() => (location.hash = 'sandbox/1.abc'));
  await page.getByRole('alert').waitFor();
  expect(await englishOn(page)).toBeNull();
  await press(page, 'EN');
  expect(await page.getByRole('alert').textContent()).toContain('damaged or cut short');
  await expect.poll(() => page.locator('html').getAttribute('lang')).toBe('en');
});

test('the language, the theme and the chapter outlast a reload', async () => {
  const page = await open('');
  for (const name of ['G, H and F', 'Dark theme', '中文']) await press(page, name);
  await page.reload();
  expect(await page.getByRole('heading', { level: 1 }).textContent()).toBe('G、H 和 F');
  expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
  // Never change these: they stand for what browsers already hold.
  expect(await page.evaluate(() => Object.fromEntries(Object.entries(localStorage)))).toEqual({
    'gridchase.1.language': 'zh-CN',
    'gridchase.1.theme': 'dark',
    'gridchase.1.chapter': '3',
  });
});

test('every tab fits a small phone', async () => {
  const page = await open('', { viewport: { width: 340, height: 640 } });
  for (const name of ['Sandbox', 'Chase', 'Learn']) {
    await page.getByRole('link', { name }).click();
    await page.locator(`main.${name.toLowerCase()}`).waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(340);
  }
});
