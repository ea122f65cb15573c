import type { Paper } from '../terminal.js';
import { ALL_LOOKS, FAINT, type Look, paint } from './looks.js';
import { widestOf } from './words.js';

const BLANK: Look = { glyph: ' ', style: '' };

/** A picture in characters, with the legend of what is in it. */
export interface Drawing {
  lines: string[];
  legend: Look[];
}

/** Characters at places, with rulers along the top and the left. */
export class Canvas {
  private readonly rows: (Look | undefined)[][] = [];
  private readonly rowLabels: string[] = [];
  private readonly labelled = new Map<string, Look>();
  private ruler = '';

  put(column: number, row: number, look: Look): void {
    if (column < 0 || row < 0) return;
    (this.rows[row] ??= [])[column] = look;
    if (look.label !== undefined) this.labelled.set(look.label, look);
  }

  /** Writes text from a place on. Its spaces leave what is there. */
  write(column: number, row: number, text: string, style: string): void {
    for (let at = 0; at < text.length; at++) {
      if (text[at] !== ' ') this.put(column + at, row, { glyph: text[at], style });
    }
  }

  labelRow(row: number, y: number): void {
    this.rowLabels[row] = String(y);
  }

  /** Labels must come from left to right. One that would touch the last is left out. */
  labelColumn(column: number, x: number): void {
    if (this.ruler === '' || column > this.ruler.length) this.ruler = this.ruler.padEnd(column) + x;
  }

  /** Rows with nothing in them are left out. */
  finish({ colour, columns }: Paper): Drawing {
    const margin = widestOf(this.rowLabels);
    const ruler = `${' '.repeat(margin)} ${this.ruler}`;
    const lines = [paint(ruler.length > columns ? ruler.replace(/ +\S+$/, '') : ruler, FAINT, colour)];
    this.rows.forEach((row, at) => {
      lines.push(
        `${paint((this.rowLabels[at] ?? '').padStart(margin), FAINT, colour)} ${lineOf(row, colour)}`,
      );
    });
    const rank = (look: Look): number => ALL_LOOKS.indexOf(look) >>> 0;
    return { lines, legend: [...this.labelled.values()].sort((a, b) => rank(a) - rank(b)) };
  }
}

/** Neighbours of one style share a colour code. */
function lineOf(row: readonly (Look | undefined)[], colour: boolean): string {
  let line = '';
  let run = '';
  for (const [at, { glyph, style } = BLANK] of row.entries()) {
    run += glyph;
    if (row[at + 1]?.style === style) continue;
    line += paint(run, style, colour);
    run = '';
  }
  return line.trimEnd();
}
