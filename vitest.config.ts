import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = fileURLToPath(new URL('src', import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^gridchase$/, replacement: `${source}/index.ts` },
      { find: /^gridchase\/(debug|explain|maps)$/, replacement: `${source}/$1/index.ts` },
    ],
  },
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/browser/**'],
    // Vitest would leave a core free, and load the library again for every file.
    maxWorkers: '100%',
    isolate: false,
    restoreMocks: true,
    // No test is timed: the limit only catches a hang. A long run leaves that to the watchdog of each case.
    testTimeout: process.env.CASES || process.env.DEPTH ? 0 : 120_000,
  },
});
