import { createWriteStream } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { failWith } from '../complaint.js';
import type { Scene } from './scene.js';
import { type Story, svgOf } from './svg.js';

/** Refuses to write over anything but a picture: `--svg level.txt` is a map with the file name left out. */
export async function checkSvgPath(path: string): Promise<void> {
  if (path.startsWith('-'))
    throw new TypeError(`--svg needs a file name, such as path.svg, but it is ${path}.`);
  const existing = await stat(path).catch(() => undefined);
  if (!existing?.isFile() || existing.size === 0) return;
  // What is written is the file at the end of any symbolic links, so that is the name which counts.
  const target = await realpath(path);
  if (/\.svg$/i.test(target)) return;
  const file = /\.svg$/i.test(path) ? `${target} (where ${path} leads)` : path;
  throw new RangeError(
    `--svg would overwrite ${file}, which is not an .svg file. Give the picture its own name.`,
  );
}

export function saveSvg(path: string, scene: Scene, story: Story): Promise<void> {
  return pipeline(withLineEnds(svgOf(scene, story)), createWriteStream(path)).catch(
    failWith(`Cannot write ${path}: `),
  );
}

function* withLineEnds(lines: Iterable<string>): Generator<string> {
  for (const line of lines) yield `${line}\n`;
}
