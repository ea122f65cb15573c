import { stripVTControlCharacters } from 'node:util';
import type { Result } from '../../finder/types.js';
import { counted, showCell } from '../../grid/checks.js';
import type { Cell } from '../../grid/types.js';
import { listInWords } from '../../grid/words.js';
import type { Question } from '../input/question.js';

/** A cell as one word, which `wrap` does not break. */
export function nameOf(cell: Cell): string {
  return showCell(cell).replaceAll(' ', '');
}

/** A cost to two decimals, or to three digits where it is small or huge. */
export function figure(cost: number): string {
  return String(Number(cost < 1 || cost >= 1e15 ? cost.toPrecision(3) : cost.toFixed(2)));
}

/** "a, b and c", cut short if there are many. */
export function series(items: readonly string[], most = 8): string {
  const shown =
    items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return listInWords(shown);
}

/** How a question came out, in a sentence or two. */
export function verdictOf({ finder, from, to }: Question, { status, path, cost, expanded }: Result): string {
  const goal = to.length === 1 ? nameOf(to[0]) : `any of the ${to.length} goals`;
  const work = `${counted(expanded, 'cell')} expanded`;
  if (path === null) {
    const graph = finder.graph.sync();
    const blocked = to.length === 1 && !graph.isOpen(graph.geometry.indexOf(to[0], 'to'));
    const cause = graph.rules.size > 1 ? 'the body does not fit on the goal' : 'the goal is a wall';
    return `No path from ${nameOf(from)} to ${goal}${blocked ? `: ${cause}` : expanded > 0 ? `: ${work}` : ''}.`;
  }
  const walk = `from ${nameOf(from)} to ${nameOf(path.at(-1)!)}`;
  const facts = `${counted(path.length - 1, 'move')}, cost ${figure(cost)}, ${work}`;
  if (status === 'found') return `Path ${walk}: ${facts}.`;
  if (status === 'closest') return `No path to ${goal}. The closest leads ${walk}: ${facts}.`;
  return `A limit stopped the search short of ${goal}. The best so far leads ${walk}: ${facts}.`;
}

/** How many columns some of our own text takes, colour codes aside. */
export function widthOf(text: string): number {
  return stripVTControlCharacters(text).length;
}

/** Blanks at the end do not count, so that colour changes no layout. */
export function widestOf(lines: readonly string[]): number {
  return lines.reduce((widest, line) => Math.max(widest, stripVTControlCharacters(line).trimEnd().length), 0);
}

/** Fills lines with items, none of which is split. */
export function flow(items: readonly string[], columns: number, gap = ' '): string[] {
  const lines = items.slice(0, 1);
  for (const item of items.slice(1)) {
    const fits = widthOf(lines.at(-1) + gap + item) <= columns;
    lines.push(fits ? lines.pop() + gap + item : item);
  }
  return lines;
}

/** A paragraph, broken at spaces. */
export function wrap(text: string, columns: number): string[] {
  return flow(text.split(' '), Math.min(columns, 100));
}
