import { realpath, stat, writeFile } from 'node:fs/promises';
import { failWith } from '../complaint.js';
import type { Scene } from './scene.js';
import { type Story, svgOf } from './svg.js';

const PIECE_LENGTH = 2 ** 16;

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
  return writeFile(path, inPieces(svgOf(scene, story))).catch(failWith(`Cannot write ${path}: `));
}

function* inPieces(lines: Iterable<string>): Generator<string> {
  let piece = '';
  for (const line of lines) {
    piece += `${line}\n`;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}
