import type { Run } from '../support/run.js';
import { summaryOf } from '../support/score.js';
import { formatTable } from '../support/table.js';

const SECTION = /<!-- bench: (.+?) -->[^]*?<!-- \/bench -->/g;

/**
 * Rewrites what stands between each `<!-- bench: NAMES -->` and `<!-- /bench -->`: either `machine`, or cases,
 * whose rows with a target make one table. A case that the run lacks is refused, so that a page never mixes
 * the figures of two runs.
 */
export function fillPage(page: string, run: Run): string {
  return page.replace(SECTION, (_, names: string) => {
    const text =
      names === 'machine'
        ? `Measured on ${run.machine}, on these maps: ${run.maps.join(', ')}.`
        : headlines(names.split(' '), run);
    return [`<!-- bench: ${names} -->`, text, '<!-- /bench -->'].join('\n\n');
  });
}

function headlines(names: string[], run: Run): string {
  const scores = names.flatMap((name) => {
    if (name in run.cases) return run.cases[name].scores;
    throw new Error(`The run has no case ${name}. Run the benchmark without --only.`);
  });
  return formatTable({ ...summaryOf(scores.filter(({ target }) => target !== undefined)), notes: [] });
}
