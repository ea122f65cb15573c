import type { Command } from 'commander';
import type { PathOptions } from '../../finder/types.js';
import { addMoverFlags } from '../input/mover.js';
import { addQuestionFlags, type QuestionFlags, readQuestion } from '../input/question.js';
import * as value from '../input/values.js';
import { drawMap } from '../output/picture.js';
import { saveSvg } from '../output/save-svg.js';
import { sceneOf } from '../output/scene.js';
import { nameOf, series, verdictOf, wrap } from '../output/words.js';
import { type Host, paperOf, print, printJson } from '../terminal.js';

interface Flags extends QuestionFlags, Omit<PathOptions, 'avoid'> {
  smooth?: boolean;
  json?: boolean;
}

export const EXAMPLES = `
Examples:
  gridchase find level.txt --from 0,0 --to 12,7 --moves 8 --smooth
  gridchase find town.tmx --from player --to chest --within 1 --svg path.svg
  gridchase find cellar.txt hall.txt --link 4,2,0:4,2,1 --from 0,0,0 --to 7,3,1
  gridchase find --link 0,3:5,0=2 --fence 5,2:5,3
  printf '..~.\\n.#~.\\n' | gridchase find - --costs '~=3' --from 0,1 --to 3,1`;

export function define(command: Command): void {
  addQuestionFlags(command.description('find a cheapest path and draw it'));
  command
    .option('--closest', 'with no route, end as near to the goal as possible')
    .option('--turn-cost <n>', 'added for each change of direction', value.number)
    .option('--max-cost <n>', 'give up on a path that costs more', value.number)
    .option('--max-expansions <n>', 'give up after closing this many cells', value.number)
    .option('--prepare', 'prepare the map first, as for many questions')
    .optionsGroup('Output:')
    .option('--smooth', 'show the waypoints of the smoothed path too')
    .option('--json', 'print the result as JSON, in place of the drawing')
    .option('--svg <file>', 'save a picture');
  addMoverFlags(command);
}

export async function act(host: Host, files: string[], flags: Flags): Promise<void> {
  const question = await readQuestion(files, flags, host);
  const { finder, from, to, options } = question;
  const { closest, turnCost, maxCost, maxExpansions } = flags;
  // Only a choice of goals needs a `goalIndex`.
  const result = finder.findPath(from, to.length === 1 ? to[0] : to, {
    ...options,
    closest,
    turnCost,
    maxCost,
    maxExpansions,
  });
  const path = result.path ?? [];
  const waypoints = flags.smooth ? finder.smooth(path, { avoid: options.avoid }) : undefined;
  host.exitCode = result.status === 'found' || result.status === 'closest' ? 0 : 1;

  const scene = sceneOf(question, path, waypoints);
  const caption = verdictOf(question, result);
  if (flags.svg !== undefined) await saveSvg(flags.svg, scene, { caption, path, waypoints });
  if (flags.json) return printJson(host, { ...result, waypoints: waypoints && result.path && waypoints });
  const paper = paperOf(host);
  return print(host, [
    ...drawMap(scene, [from, ...path, ...to], paper),
    '',
    ...wrap(caption, paper.columns),
    ...(waypoints?.length ? wrap(`Waypoints: ${series(waypoints.map(nameOf), 60)}.`, paper.columns) : []),
  ]);
}
