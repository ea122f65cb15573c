import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { PAGES, proseOf } from './pages.js';

const { files } = JSON.parse(readFileSync('package.json', 'utf8'));
const SHIPPED = ['README.md', 'LICENSE', ...files];

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page) {
  return Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function works(page, link) {
  const [path, anchor] = link.split('#');
  const target = path === '' ? page : posix.join(posix.dirname(page), path);
  if (!existsSync(target) || !SHIPPED.includes(target.split('/')[0])) return false;
  return anchor === undefined || anchorsOf(target).includes(anchor);
}

test.each(PAGES)('the links of %s work, in a clone and in the package', (page) => {
  const links = Array.from(proseOf(page).matchAll(/(?:\]\(|src=")([^)"]+)/g), ([, link]) => link);
  expect(links.filter((link) => !link.startsWith('http') && !works(page, link))).toEqual([]);
});
