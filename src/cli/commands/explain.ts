import { type Command, Option } from 'commander';
import { ALGORITHMS, explain } from '../../explain/explain.js';
import type { Algorithm, Lesson, SearchNode, Step } from '../../explain/types.js';
import { addMoverFlags } from '../input/mover.js';
import { addQuestionFlags, type Question, type QuestionFlags, readQuestion } from '../input/question.js';
import * as value from '../input/values.js';
import { INTRODUCTIONS, sideBySide, storyOf, tableOf } from '../output/lesson.js';
import { BOLD, LOOKS, paint } from '../output/looks.js';
import { drawMap, drawWindow, legendOf } from '../output/picture.js';
import { saveSvg } from '../output/save-svg.js';
import { sceneOf } from '../output/scene.js';
import { nameOf, series, verdictOf, wrap } from '../output/words.js';
import { type Host, type Paper, paperOf, print } from '../terminal.js';

interface Flags extends QuestionFlags {
  algorithm: Algorithm;
  rows: number;
  brief?: boolean;
  json?: boolean;
}

/** The most of the map that one step shows, in characters. */
const WINDOW = { columns: 34, rows: 18 };

export const EXAMPLES = `
Examples:
  gridchase explain
  gridchase explain --algorithm dijkstra --brief
  gridchase explain --moves 8 --svg lesson.svg
  gridchase explain level.txt --from 0,0 --to 12,7 | less`;

export function define(command: Command): void {
  addQuestionFlags(command.description('show every step of a search, with G, H and F'));
  command
    .addOption(new Option('--algorithm <name>', 'the search to show').choices(ALGORITHMS).default('astar'))
    .optionsGroup('Output:')
    .option('--brief', 'leave out the map and the lists of each step')
    .option('--rows <n>', 'the most rows of each list to print', value.wholeNumber(1, 1e9), 16)
    .option('--json', 'print the steps and the result as JSON')
    .option('--svg <file>', 'save a picture of the finished search');
  addMoverFlags(command);
}

export async function act(host: Host, files: string[], flags: Flags): Promise<void> {
  const question = await readQuestion(files, flags, host);
  const { finder, from, to, options } = question;
  const begin = (): Lesson => explain(finder, from, to, { ...options, algorithm: flags.algorithm });
  // The picture comes first, so that it is saved even if the reader of the steps stops early.
  if (flags.svg !== undefined) await savePicture(flags.svg, question, begin(), flags);
  const lesson = begin();
  const pages = flags.json ? inJson(lesson, flags) : inWords(question, lesson, flags, paperOf(host));
  for (const lines of pages) await print(host, lines);
  host.exitCode = lesson.result!.status === 'found' ? 0 : 1;
}

function savePicture(file: string, question: Question, lesson: Lesson, { algorithm }: Flags): Promise<void> {
  let last: Step | undefined;
  for (const step of lesson) last = step;
  const path = lesson.result!.path ?? [];
  const lists = { open: last!.openList(), closed: last!.closedList() };
  return saveSvg(file, sceneOf(question, path), {
    caption: verdictOf(question, lesson.result!),
    path,
    lists,
    countsMoves: algorithm === 'bfs',
  });
}

/** One JSON object, with a line for each step. */
function* inJson(lesson: Lesson, { algorithm }: Flags): Generator<string[]> {
  yield [`{"algorithm":"${algorithm}","steps":[`];
  for (const step of lesson) yield [JSON.stringify(step) + (lesson.result ? '' : ',')];
  yield [`],"result":${JSON.stringify(lesson.result)}}`];
}

function* inWords(question: Question, lesson: Lesson, flags: Flags, paper: Paper): Generator<string[]> {
  const { columns, colour } = paper;
  yield [...wrap(INTRODUCTIONS[flags.algorithm], columns), ''];
  if (!flags.brief) {
    const looks = [LOOKS.start, LOOKS.goal, LOOKS.current, LOOKS.open, LOOKS.closed, LOOKS.wall];
    yield [
      ...legendOf(looks, paper),
      ...wrap('In the lists: + opened, ! improved, > closed by this step.', columns),
      '',
    ];
  }
  const boardAfter = boardFor(question, flags, paper);
  for (const step of lesson) {
    const heading = `Step ${step.number}.`;
    const [first, ...rest] = wrap(`${heading} ${storyOf(step, flags.algorithm)}`, columns);
    const story = [first.replace(heading, paint(heading, BOLD, colour)), ...rest];
    yield flags.brief ? story : [...story, '', ...boardAfter(step), ''];
  }

  const result = lesson.result!;
  const path = result.path ?? [];
  const ending = result.path
    ? `The parents lead back to the start${flags.algorithm === 'jump' ? ', over' : ':'} ${series(path.map(nameOf).reverse(), 40)}.`
    : 'The open list is empty: every cell that can be reached has been tried.';
  yield [
    ...(flags.brief ? [''] : []),
    ...wrap(ending, columns),
    '',
    ...drawMap(sceneOf(question, path), [question.from, ...path, ...question.to], paper),
    '',
    ...wrap(verdictOf(question, result), columns),
  ];
}

/** Draws the map and both lists after each step of a lesson, in turn. */
function boardFor(question: Question, { rows, algorithm }: Flags, paper: Paper): (step: Step) => string[] {
  const scene = sceneOf(question);
  // The marks that the search does not paint over.
  const fixed = new Map(scene.marks);
  const closed: SearchNode[] = [];
  const window = { ...paper, columns: Math.min(paper.columns, WINDOW.columns), rows: WINDOW.rows };
  return (step) => {
    const { current, opened, improved } = step;
    for (const node of [...closed.slice(-1), ...opened]) {
      const index = scene.indexOf(node);
      scene.marks.set(index, fixed.get(index) ?? (node === closed.at(-1) ? LOOKS.closed : LOOKS.open));
    }
    scene.mark([current], LOOKS.current);
    closed.push(current);

    const open = step.openList();
    const best = open.length > rows ? open.sort((a, b) => a.f - b.f || b.g - a.g).slice(0, rows) : open;
    const signOf = (node: SearchNode): string => {
      if (node === current) return '>';
      return improved.some(({ after }) => after === node) ? '!' : opened.includes(node) ? '+' : ' ';
    };
    const blocks = [
      drawWindow(scene, current, window),
      tableOf('Open list', algorithm, best, open.length, signOf, paper),
      tableOf('Closed list', algorithm, closed.slice(-rows), closed.length, signOf, paper),
    ];
    return sideBySide(blocks, paper.columns);
  };
}
