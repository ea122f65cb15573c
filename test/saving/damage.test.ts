import { Grid, Pathfinder } from 'gridchase';
import { describe, expect, it } from 'vitest';
import { at } from '../support/index.js';
import { throughJson } from './support.js';

function scene(costs: Record<string, number> | (() => number)) {
  const grid = Grid.fromRows(
    [
      ['.', 7, 8],
      ['#', '.', '.'],
    ],
    { costs },
  );
  grid.link(at(0, 0), at(2, 1), { tag: 'jump' });
  grid.blockEdge(at(1, 1), at(2, 1));
  const finder = new Pathfinder(grid);
  finder.setPenalty(at(1, 0), 2);
  finder.setPenalty(at(2, 0), Infinity);
  const saved = { grid: grid.save(), finder: finder.save() };
  grid.set(at(0, 0), '#');
  grid.unlink(at(0, 0), at(2, 1));
  finder.setPenalty(at(1, 0), 5);
  return { grid, finder, saved };
}

/** Copies of some data, each with one part replaced. */
function* damaged(data: unknown, junk: unknown): Generator {
  yield junk;
  if (typeof data !== 'object' || data === null) return;
  for (const [key, part] of Object.entries(data)) {
    for (const broken of damaged(part, junk)) yield Object.assign(structuredClone(data), { [key]: broken });
  }
}

function failureOf(call: () => unknown) {
  try {
    call();
    return undefined;
  } catch (error) {
    return error;
  }
}

describe.each([
  ['a record', { '.': 1, '#': Infinity, 7: 2, 8: 3 }],
  ['a function', () => 2],
])('with %s for costs', (_, costs) => {
  it.each(['grid', 'finder'] as const)(
    'junk in any part of a saved %s is refused, and changes nothing',
    (kind) => {
      const { saved, ...objects } = scene(costs);
      const before = objects[kind].save();
      for (const junk of [NaN, 1n, { a: 1 }, [[null]], () => 1]) {
        for (const data of damaged(saved[kind], junk)) {
          const failure = failureOf(() => objects[kind].restore(data as never));
          expect(String(failure)).toMatch(/^(Type|Range)Error: .*saved/);
          expect(objects[kind].save()).toEqual(before);
        }
      }
    },
  );

  it.each(['grid', 'finder'] as const)('a saved %s needs every field', (kind) => {
    const { saved, ...objects } = scene(costs);
    for (const field of Object.keys(saved[kind])) {
      const data = throughJson({ ...saved[kind], [field]: undefined });
      expect(() => objects[kind].restore(data as never)).toThrow(`saved.${field}`);
    }
  });
});

describe('a refusal names its cause', () => {
  const { grid, finder, saved } = scene({ '.': 1, '#': Infinity, 7: 2, 8: 3 });

  it.each([
    [{ version: 4 }, 'format version 4, but this release reads up to 3'],
    [{ floors: 0 }, 'saved.floors must be a whole number from 1'],
    [{ floors: 2 }, 'x 2 has 12'],
    [{ kind: 'finder' }, 'saved.kind must be "grid"'],
    [{ cells: [0, -3] }, 'holds 4 cells, but a grid of 3 x 2 has 6'],
    [{ cells: [-6] }, 'saved.cells[0]'],
    [{ cells: [4, -5] }, 'saved.cells[0]'],
    [{ width: 8192, height: 8192 }, 'holds 6 cells'],
    [{ width: 2 ** 20, height: 2 ** 20 }, 'above the limit'],
    [{ numbers: [7, 7] }, 'lists a tile twice'],
    [{ costs: [] }, 'Tile "#" of the saved grid has no cost'],
    [{ answers: [1] }, '1 cost for 4 tiles'],
    [{ links: [[0, 6, 1]] }, 'saved.links[0][1]'],
    [{ links: [[0, 5, 0]] }, 'saved.links[0][2]'],
    [{ fences: [[2, 3]] }, 'share no edge'],
  ])('%j', (change, message) => {
    const data = { ...saved.grid, ...change } as never;
    expect(() => Grid.fromSaved(data)).toThrow(message);
    expect(() => grid.restore(data)).toThrow(message);
  });

  it('for text, another shape of grid, an unknown option, and a penalty off the grid', () => {
    expect(() => Grid.fromSaved(JSON.stringify(saved.grid) as never)).toThrow('use JSON.parse');
    for (const change of [
      { wrap: 'x' },
      { layout: 'hex-odd-q' },
      { origin: at(0, 1) },
      { width: 2, height: 3, fences: [] },
    ]) {
      expect(() => grid.restore({ ...saved.grid, ...change } as never)).toThrow('Use Grid.fromSaved');
    }
    expect(() => Grid.fromSaved(saved.grid, { wrap: 'x' } as never)).toThrow('no option "wrap"');
    expect(() => finder.restore({ ...saved.finder, penalties: [[9, 0, 1]] })).toThrow(
      'saved.penalties[0] (9, 0) is outside',
    );
    expect(() => finder.restore({ ...saved.finder, version: 3 })).toThrow('Upgrade gridchase');
  });
});
