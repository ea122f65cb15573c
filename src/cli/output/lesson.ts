import type { Algorithm, SearchNode, Step } from '../../explain/types.js';
import type { Paper } from '../terminal.js';
import { BOLD, FAINT, paint } from './looks.js';
import { figure, nameOf, series, widestOf, widthOf } from './words.js';

const G = 'G is the cost from the start';
const H = 'H estimates the cost that is left';

export const INTRODUCTIONS: Record<Algorithm, string> = {
  astar: `A* closes the open cell with the smallest F = G + H. ${G}, and ${H}.`,
  bfs: 'Breadth-first search closes cells in the order in which it opened them. G counts the moves from the start, whatever they cost.',
  dijkstra: `Dijkstra's algorithm closes the open cell with the smallest G. ${G}. H is 0, so F = G.`,
  greedy: `Greedy search closes the open cell with the smallest F = H. ${H}. ${G}, and plays no part in the choice.`,
  jump: `Jump search is A* that runs past every cell where no cheapest path needs to turn. It closes the open cell with the smallest F = G + H. ${G}, and ${H}.`,
};

/** Why a cell came next, and what came of it. */
export function storyOf(step: Step, algorithm: Algorithm): string {
  return `${choiceOf(step, algorithm)} ${effectOf(step)}`;
}

function choiceOf({ number, current, choice }: Step, algorithm: Algorithm): string {
  const { reason, candidates, tiedOnF, tiedOnG } = choice;
  const cell = nameOf(current);
  if (reason === 'only') return `${cell} is ${number === 1 ? 'the start, and ' : ''}the only open cell.`;
  if (algorithm === 'bfs') return `${cell} has waited longest of the ${candidates} open cells.`;
  const smallest = `the smallest F (${figure(current.f)})`;
  if (reason === 'lowest-f') return `${cell} has ${smallest} of the ${candidates} open cells.`;
  const tie = `${tiedOnF} open cells share ${smallest}`;
  if (reason === 'oldest') return `${tie}, and ${cell} has waited longest.`;
  const largest = `the largest G (${figure(current.g)})`;
  if (reason === 'larger-g') return `${tie}. ${cell} has ${largest}, so it seems nearest to the goal.`;
  const sharers = tiedOnG === tiedOnF ? ' and the same G' : `, and ${tiedOnG} of them ${largest}`;
  return `${tie}${sharers}. ${tiedOnG === 2 ? 'Either' : 'Any'} would do, and ${cell} is taken.`;
}

function effectOf({ isGoal, opened, improved }: Step): string {
  if (isGoal) return 'It meets the goal, so the search ends.';
  const better = new Set(improved.map(({ after }) => after));
  const fresh = opened.filter((node) => !better.has(node)).map(nameOf);
  const lowered = improved.map(
    ({ before, after }) => `${nameOf(after)} from ${figure(before.g)} to ${figure(after.g)}`,
  );
  const opens = fresh.length > 0 ? `It opens ${series(fresh)}.` : 'It opens nothing new.';
  return lowered.length > 0 ? `${opens} It lowers the G of ${series(lowered)}.` : opens;
}

/** A list as a table. `note` gives the sign before a row, and `total` counts the rows that are left out too. */
export function tableOf(
  title: string,
  algorithm: Algorithm,
  nodes: readonly SearchNode[],
  total: number,
  note: (node: SearchNode) => string,
  { colour }: Paper,
): string[] {
  // Breadth-first search estimates nothing and sorts nothing, so H and F would only mislead.
  const columns = algorithm === 'bfs' ? (['g'] as const) : (['g', 'h', 'f'] as const);
  const scores = nodes.map((node) => columns.map((column) => figure(node[column])));
  const fractional = scores.some((row) => row.some((score) => score.includes('.')));
  const rows = [
    [title, ...columns.map((column) => column.toUpperCase()), 'parent'],
    ...nodes.map((node, at) => [
      `${note(node)} ${nameOf(node)}`,
      ...(fractional ? scores[at].map(withTwoDecimals) : scores[at]),
      node.parent ? nameOf(node.parent) : '-',
    ]),
  ];
  const widths = rows[0].map((_, column) => widestOf(rows.map((row) => row[column])));
  const lines = rows.map(([cell, ...rest], at) => {
    const aligned = rest.slice(0, -1).map((score, column) => score.padStart(widths[column + 1]));
    const line = [cell.padEnd(widths[0]), ...aligned, rest.at(-1)].join('  ');
    return paint(line, at === 0 ? FAINT : cell.startsWith(' ') ? '' : BOLD, colour);
  });
  const rest = total === 0 ? 'empty' : total > nodes.length ? `and ${total - nodes.length} more` : '';
  return rest ? [...lines, paint(`  ${rest}`, FAINT, colour)] : lines;
}

/** So that the points of a column line up. */
function withTwoDecimals(score: string): string {
  return /^\d+(\.\d)?$/.test(score) ? Number(score).toFixed(2) : score;
}

/** Sets blocks of lines side by side, as far as they fit. */
export function sideBySide(blocks: readonly string[][], columns: number): string[] {
  const gap = 4;
  const lines: string[] = [];
  let [top, left] = [0, 0];
  for (const block of blocks) {
    const width = widestOf(block);
    if (left > 0 && left + width > columns) [top, left] = [lines.push(''), 0];
    for (const [at, line] of block.entries()) {
      const before = lines[top + at] ?? '';
      lines[top + at] = before + ' '.repeat(left - widthOf(before)) + line;
    }
    left += width + gap;
  }
  return lines;
}
