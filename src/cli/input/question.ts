import type { Command } from 'commander';
import type { Pathfinder } from '../../finder/pathfinder.js';
import type { PathOptions } from '../../finder/types.js';
import type { Cell } from '../../grid/types.js';
import { checkSvgPath } from '../output/save-svg.js';
import type { Host } from '../terminal.js';
import { cellAt, cellsAt, type MapFlags, openLevel, placesIn } from './map.js';
import { type MoverFlags, moverOn } from './mover.js';
import * as value from './values.js';

export interface QuestionFlags
  extends MapFlags, MoverFlags, Pick<PathOptions, 'within' | 'inSight' | 'weight'> {
  from?: string;
  to?: string[];
  avoid?: string[];
  svg?: string;
}

/** What `find` and `explain` are asked. */
export interface Question {
  finder: Pathfinder;
  from: Cell;
  to: Cell[];
  options: Pick<PathOptions, 'within' | 'inSight' | 'weight'> & { avoid: Cell[] };
}

export const LESSON = `
  ......
  ......
  ...#..
  ...#..
  ...#..
  ......
`;

export function addQuestionFlags(command: Command): void {
  command
    .argument(
      '[maps...]',
      'a map file, several as floors, or - for standard input (default: a 6 x 6 map, from 1,3 to 5,3)',
    )
    .optionsGroup('The question:')
    .option('--from <x,y>', `the start: a cell (x,y,z on floors), or an object's name`)
    .option('--to <x,y>', 'the goal; of several, the cheapest wins (repeatable)', value.names)
    .option('--within <moves>', 'stop this many moves from the goal', value.number)
    .option('--in-sight', 'with --within: only where the goal can be seen')
    .option('--avoid <x,y>', 'treat a cell as a wall (repeatable)', value.names)
    .option('--weight <n>', 'search less, and pay at most n times the cheapest', value.number);
}

export async function readQuestion(
  paths: readonly string[],
  flags: QuestionFlags,
  host: Host,
): Promise<Question> {
  const { within, inSight, weight, svg } = flags;
  if (svg !== undefined) await checkSvgPath(svg);
  if (inSight && within === undefined) {
    throw new TypeError('--in-sight needs --within, the range to look from: "infinity" for any range.');
  }
  const level = await openLevel(paths, LESSON, flags, host);
  if (paths.length > 0 && (flags.from === undefined || flags.to === undefined)) {
    const { width, height } = level.grid;
    throw new TypeError(`Give --from and --to on this ${width} x ${height} map, each ${placesIn(level)}.`);
  }
  const { x, y } = level.grid.origin;
  const { from = `${x + 1},${y + 3}`, to = [`${x + 5},${y + 3}`], avoid = [] } = flags;
  return {
    from: cellAt(level, from, '--from'),
    to: to.flatMap((place) => cellsAt(level, place, '--to')),
    options: { within, inSight, weight, avoid: avoid.flatMap((place) => cellsAt(level, place, '--avoid')) },
    finder: moverOn(level, flags),
  };
}
