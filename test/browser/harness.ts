import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, firefox, type Page } from 'playwright-core';
import { preview } from 'vite';

/** Keeps Chromium itself off the network. */
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
  '--disable-quic',
];

/** Firefox can then reach only addresses that need no look-up, such as the tests' own server. */
const QUIET_FIREFOX = { 'network.dns.disabled': true };

/** vitest.config.ts runs the tests once with each browser. */
export const isFirefox = process.env.TEST_BROWSER === 'firefox';

function programOf(variable: string, name: string): string {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));
  const program = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (!program) throw new Error(`No ${name} on the PATH. Install it, or set ${variable} to its path.`);
  return program;
}

/** Starts the browser under test, which is Chromium for a script. Close it when done. */
export function launch(): Promise<Browser> {
  // This channel drives an ordinary Firefox over WebDriver BiDi. From 1.65, Playwright sends each new page
  // emulation.setMediaFeaturesOverride, which Firefox 153 refuses, so package.json holds it at 1.64.
  return isFirefox
    ? firefox.launch({
        executablePath: programOf('FIREFOX', 'firefox-esr'),
        channel: 'moz-firefox',
        firefoxUserPrefs: QUIET_FIREFOX,
      })
    : chromium.launch({ executablePath: programOf('CHROMIUM', 'chromium'), args: QUIET });
}

export interface Site {
  /** Ends with a slash. */
  url: string;
  close(): Promise<void>;
}

/** Serves a folder's files on a free port of 127.0.0.1, under the path `base`. */
export async function serve(folder: string, base = '/'): Promise<Site> {
  if (!existsSync(folder)) throw new Error(`${folder} does not exist. Run npm run build first.`);
  const server = await preview({
    configFile: false,
    logLevel: 'silent',
    appType: 'mpa',
    base,
    build: { outDir: resolve(folder) },
    preview: { host: '127.0.0.1', port: 0 },
  });
  return { url: server.resolvedUrls!.local[0], close: () => server.close() };
}

/** For `before`. The page's time then passes only in `page.clock.runFor`, so a game plays the same every time. */
export async function stopClock(page: Page): Promise<void> {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}

export interface Visit {
  page: Page;
  /** Console errors, uncaught exceptions and requests to other origins, as they happen. */
  errors: string[];
}

/**
 * Opens a page in a fresh profile. Requests to other origins are stopped and count as errors. `before` runs
 * ahead of the first request, to add routes or scripts.
 */
export async function visit(
  browser: Browser,
  url: string,
  { before, ...options }: BrowserContextOptions & { before?: (page: Page) => Promise<unknown> } = {},
): Promise<Visit> {
  const profile = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const page = await profile.newPage();
  const errors: string[] = [];
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`);
  });
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  const { origin } = new URL(url);
  await page.route(
    (address) => address.origin !== origin,
    (route) => {
      errors.push(`A request left the site: ${route.request().url()}`);
      return route.abort();
    },
  );
  await before?.(page);
  await page.goto(url);
  return { page, errors };
}
