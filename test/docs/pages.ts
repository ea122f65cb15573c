import { readdirSync, readFileSync } from 'node:fs';

const DOCS = readdirSync('docs').filter((name) => name.endsWith('.md'));

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  'examples/README.md',
  ...DOCS.map((name) => `docs/${name}`),
];

/** A page without its blocks of code. */
export const proseOf = (page) => readFileSync(page, 'utf8').replaceAll(/^```[^]*?^```/gm, '');
