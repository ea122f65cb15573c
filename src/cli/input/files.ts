import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { failWith } from '../complaint.js';
import type { Host } from '../terminal.js';

const MOST_BYTES = 2 ** 28;

/** The text of a file that the user named, or of standard input for "-". */
export function readInput(path: string, host: Host): Promise<string> {
  return (path === '-' ? readAll(host.stdin) : readFile(path, true)).catch(
    failWith(`Cannot read ${nameOfInput(path)}: `),
  );
}

/** The text of a file that a map refers to. A pipe or a device might never end, so it is refused. */
export function readReferred(path: string): Promise<string> {
  return readFile(path, false).catch(failWith(''));
}

export function nameOfInput(path: string): string {
  return path === '-' ? 'standard input' : path;
}

async function readFile(path: string, mayBeAnyKind: boolean): Promise<string> {
  const stats = await stat(path);
  if (!mayBeAnyKind && !stats.isFile()) throw new Error('it is not an ordinary file');
  checkBytes(stats.size);
  return readAll(createReadStream(path));
}

async function readAll(stream: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of stream) {
    checkBytes((bytes += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString('utf8');
}

function checkBytes(bytes: number): void {
  if (bytes > MOST_BYTES) throw new RangeError(`it is above the limit of ${MOST_BYTES / 2 ** 20} MiB`);
}
