// What the memory case weighs. Each is built in a process of its own: in a busy one, the compiler lets go of
// old objects at any moment, and a measurement comes out too small.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { deserialize, serialize } from 'node:v8';
import { Grid, Pathfinder } from 'gridchase';
import { type BenchMap, gridOf } from '../support/map.js';
import { bytesInUse } from '../support/memory.js';
import { sink } from '../support/timing.js';

const SCRIPT = fileURLToPath(import.meta.url);

export interface Subject {
  /** With tiles in a `Float64Array`, each tile is its own cost. */
  map: Omit<BenchMap, 'tiles'> & { tiles: Uint8Array | Float64Array };
  moves?: 4 | 8;
  finders?: number;
  prepared?: boolean;
}

/** Finders on one grid, which have answered the map's queries between them. */
export function build({ map, moves, finders: length = 1, prepared }: Subject): Pathfinder[] {
  const { tiles, width, queries } = map;
  const grid =
    tiles instanceof Float64Array
      ? Grid.fromArray(tiles, width, { costs: (tile) => tile })
      : gridOf({ ...map, tiles });
  const finders = Array.from({ length }, () => new Pathfinder(grid, { moves }));
  if (prepared) finders[0].prepare();
  queries.forEach(({ from, to }, at) => finders[at % length].findPath(from, to));
  return finders;
}

/** The bytes that grid and finders hold for each cell. The grid alone takes one, so less is a failure. */
export function bytesPerCell(subject: Subject): number {
  const bytes = Number(
    execFileSync(process.execPath, [...process.execArgv, SCRIPT], { input: serialize(subject) }),
  );
  const { length } = subject.map.tiles;
  if (bytes >= length) return bytes / length;
  throw new Error(
    `A measurement failed: the ${length} cells of ${subject.map.name} seem to take ${bytes} bytes.`,
  );
}

if (process.argv[1] === SCRIPT) {
  const input = readFileSync(0);
  const subject = deserialize(input) as Subject;
  sink.result = [input, subject];
  const before = bytesInUse();
  sink.result = [input, subject, build(subject)];
  console.log(String(bytesInUse() - before));
}
