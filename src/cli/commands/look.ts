import type { Command } from 'commander';
import { counted } from '../../grid/checks.js';
import { listSources } from '../../maps/wall-sources.js';
import { cellAt, type MapFlags, openLevel, placesIn } from '../input/map.js';
import { addMoverFlags, type MoverFlags, moverOn } from '../input/mover.js';
import { LESSON } from '../input/question.js';
import * as value from '../input/values.js';
import { LOOKS } from '../output/looks.js';
import { drawMap } from '../output/picture.js';
import { Scene } from '../output/scene.js';
import { nameOf, wrap } from '../output/words.js';
import { type Host, paperOf, print, printJson } from '../terminal.js';

interface Flags extends MapFlags, MoverFlags {
  from?: string;
  to?: string;
  radius?: number;
  json?: boolean;
}

export const EXAMPLES = `
Examples:
  gridchase look level.txt --from 4,4 --radius 8
  gridchase look town.tmx
  gridchase look town.tmx --from guard --to player --json
  printf '..~.\\n.#~.\\n' | gridchase look - --costs '~=wall' --transparent '~' --from 0,0`;

export function define(command: Command): void {
  command
    .description('draw what can be seen from a cell, and what gave the walls')
    .argument(
      '[maps...]',
      'a map file, several as floors, or - for standard input (default: a 6 x 6 map, from 1,3)',
    )
    .optionsGroup('The question:')
    .option('--from <x,y>', `the viewer: a cell, or an object's name`)
    .option('--radius <n>', 'how far it sees, in a straight line (default: infinity)', value.number)
    .option('--to <x,y>', 'draw the line of a shot to this cell too')
    .optionsGroup('Output:')
    .option('--json', 'print the answers as JSON, in place of the drawing');
  addMoverFlags(command);
}

export async function act(host: Host, files: string[], flags: Flags): Promise<void> {
  const level = await openLevel(files, LESSON, flags, host);
  const paper = paperOf(host);
  const { used = [], unused = [] } = level.walls ?? {};
  const sources = used.length + unused.length > 0 ? level.walls : undefined;
  const account = sources
    ? [`Used for walls: ${listSources(used)}.`, `Not used: ${listSources(unused)}.`]
    : [];
  if (files.length > 0 && flags.from === undefined) {
    if (!sources) throw new TypeError(`Give --from: ${placesIn(level)}.`);
    return flags.json ? printJson(host, { walls: sources }) : print(host, account);
  }
  const { origin } = level.grid;
  const from = cellAt(level, flags.from ?? `${origin.x + 1},${origin.y + 3}`, '--from');
  const to = flags.to === undefined ? undefined : cellAt(level, flags.to, '--to');
  const finder = moverOn(level, flags);
  const { cells } = finder.fieldOfView(from, flags.radius ?? Infinity);
  const shot = to && {
    lineOfSight: finder.lineOfSight(from, to),
    line: from.z === to.z ? finder.line(from, to) : [],
    distance: finder.distance(from, to),
  };
  host.exitCode = shot?.lineOfSight === false ? 1 : 0;
  if (flags.json)
    return printJson(host, { cells, neighbors: finder.neighbors(from), ...shot, walls: sources });

  const scene = new Scene(finder);
  const walls = cells.filter((cell) => scene.costAt(scene.indexOf(cell)) === Infinity);
  const ends = to ? [to] : [];
  scene
    .mark(cells, LOOKS.seen)
    .mark(walls, LOOKS.seenWall)
    .mark(shot?.line ?? [], LOOKS.shot)
    .mark([from], LOOKS.start)
    .mark(ends, LOOKS.goal);
  const sight = `${nameOf(from)} sees ${counted(cells.length, 'cell')}.`;
  const aim =
    shot &&
    `The line to ${nameOf(to)}, ${from.z === to.z ? `${counted(shot.distance, 'move')} away` : 'on another floor'}, is ${shot.lineOfSight ? 'clear' : 'blocked'}.`;
  return print(host, [
    ...drawMap(scene, [from, ...ends, ...cells], paper),
    '',
    ...wrap(aim ? `${sight} ${aim}` : sight, paper.columns),
    ...account,
  ]);
}
