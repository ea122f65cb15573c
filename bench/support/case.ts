import type { BenchMap } from './map.js';
import type { Table } from './table.js';
import type { Effort, Timing } from './timing.js';

/** What the command line asked for. */
export interface Settings extends Effort {
  /** Fewer queries and smaller inputs: a check that everything runs, not a measurement. */
  quick: boolean;
  /** The folder that was named, if one was. */
  folder?: string;
  maps: BenchMap[];
  /** The first three, for cases that have many rows. With `--maps`, all that were named. */
  fewMaps: BenchMap[];
  /** The maps up to 64 x 64. */
  smallMaps: BenchMap[];
}

/** One line of the summary: a ratio, and the bound that it should keep, if it has one. */
export interface Score {
  label: string;
  against: string;
  ratio: number;
  /** Whether `ratio` is a peer's time over ours, so that more is better. If not, it is ours over a baseline. */
  isSpeedUp?: boolean;
  /** What `ratio` compares, if not time. */
  of?: 'memory' | 'expansions';
  target?: number;
  /** Our own time for one call. */
  time?: Pick<Timing, 'mean' | 'slowest'>;
  /** The ratio on each map, when `ratio` is their geometric mean. */
  perMap?: Record<string, number>;
}

export interface Report {
  tables: Table[];
  scores: Score[];
}

/** A case throws when it meets a wrong answer, or cannot take a measurement. */
export type Case = (settings: Settings) => Report | Promise<Report>;

export function joinReports(reports: Report[]): Report {
  return { tables: reports.flatMap(({ tables }) => tables), scores: reports.flatMap(({ scores }) => scores) };
}

/** Throws if any figure is one that no measurement can give. */
export function checkReport({ tables, scores }: Report): void {
  const check = (label: string, value: number, mayBeZero = false): void => {
    if (Number.isFinite(value) && (value > 0 || (mayBeZero && value === 0))) return;
    throw new Error(`A measurement failed: ${label} came out as ${value}.`);
  };
  for (const { title, columns, rows } of tables) {
    for (const [at, [heading, unit]] of Object.entries(columns).entries()) {
      for (const row of rows) {
        const value = row[at];
        if (typeof value === 'number') check(`${title}, ${row[0]}, ${heading}`, value, unit === 'number');
      }
    }
  }
  for (const { label, ratio } of scores) check(label, ratio);
}
