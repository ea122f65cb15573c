import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Packs what was last built, and installs it in a new, empty project. The caller removes the `folder`. */
export function installPacked(): { folder: string; tarball: string } {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'gridchase-')));
  const npm = (cwd: string, ...args: string[]) =>
    execFileSync('npm', [...args, '--ignore-scripts', '--loglevel=error'], { cwd, encoding: 'utf8' });
  const tarball = join(folder, npm(ROOT, 'pack', '--pack-destination', folder).trim().split('\n').at(-1)!);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  npm(folder, 'install', '--prefer-offline', '--no-audit', '--no-fund', tarball);
  return { folder, tarball };
}

/** Runs one of this repository's development tools, and throws if it fails. */
export function runTool(name: string, ...args: string[]): string {
  execFileSync(join(ROOT, 'node_modules/.bin', name), args, { stdio: 'inherit' });
  return 'passes';
}
