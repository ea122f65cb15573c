import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

// These tests drive what `npm run build` made, so nothing is aliased to src.
export default defineConfig({
  root: fileURLToPath(new URL('../..', import.meta.url)),
  test: {
    include: ['test/browser/**/*.test.ts'],
    projects: ['chromium', 'firefox'].map((name) => ({
      extends: true,
      test: { name, env: { TEST_BROWSER: name } },
    })),
    fileParallelism: false,
    // No test is timed: the limits only catch a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
