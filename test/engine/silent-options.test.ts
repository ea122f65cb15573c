import { readFileSync } from 'node:fs';
import { Grid, Pathfinder } from 'gridchase';
import { explain } from 'gridchase/explain';
import * as maps from 'gridchase/maps';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { openPool } from '../../src/worker/pool.js';
import { fixture, tiled, tileLayer } from '../maps/support.js';
import { at } from '../support/index.js';
import { onThisThread, poolOn } from '../worker/platform.js';

const [a, b] = [at(0, 0), at(1, 0)];
const grid = () => Grid.fromText('...');
const finder = () => new Pathfinder(grid());
const TILED = tiled(1, 1, [tileLayer('walls', [0])]);

/** The public methods of a class or interface, read from its source, so that a new one cannot be overlooked. */
function methodsOf(file: string, type: string, statics = false) {
  const text = readFileSync(new URL(`../../src/${file}.ts`, import.meta.url), 'utf8');
  const { statements } = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
  const owner = statements.find(
    (node) => (node as ts.ClassDeclaration).name?.text === type,
  ) as ts.ClassDeclaration;
  return owner.members
    .filter(
      (member) =>
        /^(static )?\w+(: )?[<(]/.exec(member.getText()) && !member.getFullText().includes('@internal'),
    )
    .filter((member) => member.name && member.getText().startsWith('static') === statics)
    .map((member) => member.name!.getText());
}

/** For each owner: how to get one, its public calls, and the arguments that each takes before any options. */
const API: Record<string, [() => unknown, string[], Record<string, unknown[]>]> = {
  Grid: [
    () => Grid,
    methodsOf('grid/grid', 'Grid', true),
    {
      fromText: ['.'],
      fromRows: [[[0]]],
      fromArray: [[0], 1],
      fromSaved: [grid().save()],
      stack: [[grid()]],
    },
  ],
  grid: [
    grid,
    methodsOf('grid/grid', 'Grid'),
    {
      contains: [a],
      get: [a],
      costAt: [a],
      set: [a, '#'],
      fill: [{ ...a, width: 1, height: 1 }, '#'],
      link: [a, b],
      unlink: [a, b],
      blockEdge: [a, b],
      unblockEdge: [a, b],
      links: [],
      blockedEdges: [],
      save: [],
      restore: [grid().save()],
    },
  ],
  finder: [
    finder,
    methodsOf('finder/pathfinder', 'Pathfinder'),
    {
      findPath: [a, b],
      search: [a, b],
      canReach: [a, b],
      linkBetween: [a, b],
      prepare: [],
      preparing: [],
      setPenalty: [a, 1],
      refresh: [],
      save: [],
      restore: [finder().save()],
      range: [a, 1],
      field: [a],
      lineOfSight: [a, b],
      fieldOfView: [a, 1],
      line: [a, b],
      distance: [a, b],
      neighbors: [a],
      smooth: [[a, b]],
      canFollow: [[a, b]],
    },
  ],
  field: [
    () => finder().field(a),
    methodsOf('field/field', 'Field'),
    { costFrom: [b], next: [b], pathFrom: [b], retarget: [b], flee: [] },
  ],
  range: [() => finder().range(a, 1), methodsOf('field/range', 'Range'), { costTo: [b], pathTo: [b] }],
  search: [() => finder().search(a, b), methodsOf('finder/types', 'PathSearch'), { advance: [9] }],
  preparing: [() => finder().preparing(), methodsOf('finder/types', 'Preparing'), { advance: [9] }],
  pool: [
    async () => (await poolOn(onThisThread, finder(), 1)).pool,
    methodsOf('worker/types', 'Pool'),
    { findPath: [a, b], findPaths: [[{ from: a, to: b }]], close: [] },
  ],
  maps: [
    () => maps,
    Object.keys(maps),
    {
      parseCsv: ['0,1'],
      parseMovingAi: ['type octile\nheight 1\nwidth 1\nmap\n.'],
      parseScenarios: ['0 a.map 3 1 0 0 1 0 1', grid()],
      loadMap: ['..'],
      loadTiled: [TILED],
      surveyTiled: [TILED],
      loadLdtk: [fixture('ldtk/world.ldtk')],
      fromPhaser: [{}],
    },
  ],
  others: [
    () => ({
      explain,
      Pathfinder: (...values: [Grid]) => new Pathfinder(...values),
      createPool: openPool.bind(undefined, { cores: 2, spawn: onThisThread }),
    }),
    ['explain', 'Pathfinder', 'createPool'],
    { explain: [finder(), a, b], Pathfinder: [grid()], createPool: [finder()] },
  ],
};

describe.each(Object.entries(API))('%s', (_, [make, calls, samples]) => {
  it('has a sample of every public call', () => {
    expect(Object.keys(samples).sort()).toEqual(calls.toSorted());
  });

  for (const name of calls) {
    it(`${name} refuses an option that it does not know`, async () => {
      const call = async () => ((await make()) as object)[name](...samples[name], { stray: true });
      await expect(call()).rejects.toThrow(/(has no option|takes no options, so it cannot obey) "stray"/);
    });
  }
});

it('a call without options can still be a callback', () => {
  const world = grid();
  const get = world.get.bind(world);
  expect([a, b].map(get)).toEqual(['.', '.']);
  expect(() => new Set([a, b]).forEach(get)).not.toThrow();
});
