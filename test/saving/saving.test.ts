import { Grid, Pathfinder } from 'gridchase';
import { parseCsv, parseMovingAi } from 'gridchase/maps';
import { describe, expect, it } from 'vitest';
import { fixture, loadFixture } from '../maps/support.js';
import {
  at,
  forSeeds,
  Random,
  randomEdit,
  randomQuery,
  randomSetup,
  stacked,
  Twins,
} from '../support/index.js';
import { cellsOf, contentOf, throughJson } from './support.js';

it('a stack and its penalties load and roll back whole, and a flat save has no floors', () => {
  forSeeds(40, (random) => {
    const setup = randomSetup(random, 6);
    const flat = new Twins(setup);
    expect(JSON.stringify([flat.grid.save(), flat.finder.save()])).not.toMatch(/"z"|floors/);
    const twins = new Twins(stacked(random, setup));
    const { grid, finder } = twins;
    const content = contentOf(grid);
    const saved = throughJson({ grid: grid.save(), finder: finder.save() });
    const loaded = new Pathfinder(Grid.fromSaved(saved.grid), setup.mover);
    loaded.restore(saved.finder);
    const { from, to, options } = randomQuery(random, twins.mover, { limits: false });
    expect(loaded.findPath(from, to, options).path).toEqual(finder.findPath(from, to, options).path);
    random.list(9, 9, () => twins.apply(randomEdit(random, twins.world)));
    grid.restore(saved.grid);
    finder.restore(saved.finder);
    expect([contentOf(grid), contentOf(loaded.grid), finder.save()]).toEqual([
      content,
      content,
      saved.finder,
    ]);
    expect(() => flat.grid.restore(saved.grid)).toThrow(/with \d floors?, but this one/);
  });
});

it('a grid that is stringified with the rest of a game loads again', () => {
  const grid = Grid.fromText('.~#', { costs: { '~': 3 } });
  expect(contentOf(Grid.fromSaved(throughJson({ grid }).grid))).toEqual(contentOf(grid));
});

describe('any world and mover', () => {
  it('come back whole through JSON, and give the same answers', () => {
    forSeeds(200, (random) => {
      const twins = new Twins(randomSetup(random));
      for (let edits = 0; edits < 5; edits++) twins.apply(randomEdit(random, twins.world));
      const grid = Grid.fromSaved(throughJson(twins.grid.save()));
      const finder = new Pathfinder(grid, twins.setup.mover);
      finder.restore(structuredClone(throughJson(twins.finder.save())));
      expect(contentOf(grid)).toEqual(contentOf(twins.grid));
      expect([grid.save(), finder.save()]).toStrictEqual([twins.grid.save(), twins.finder.save()]);
      for (const query of random.list(4, 4, () => randomQuery(random, twins.mover))) {
        expect(finder.findPath(query.from, query.to, query.options)).toEqual(twins.check(query));
      }
    });
  });

  it('roll back, and what depends on them follows', () => {
    forSeeds({ count: 200, regressions: [201956290, 216226411] }, (random) => {
      const past = new Twins(randomSetup(random));
      const { grid, finder, world, mover } = past;
      const present = new Twins(past.setup);
      const saved = [grid.save(), finder.save()] as const;
      const queries = random.list(4, 4, () => randomQuery(random, mover));
      const field = present.finder.field(queries[0].from);
      for (const { from, to, options } of queries) {
        for (let edits = 0; edits < 3; edits++) present.apply(randomEdit(random, present.world));
        present.finder.findPath(from, to, options);
        field.costFrom(from);
      }
      present.grid.restore(saved[0]);
      present.finder.restore(saved[1]);
      expect(contentOf(present.grid)).toEqual(contentOf(grid));
      expect([present.grid.save(), present.finder.save()]).toStrictEqual(saved);
      for (const query of queries) {
        const expected = past.check(query);
        // As the manual says, `expanded` is smaller for a goal that is already known to be cut off.
        const expanded = expected.status === 'unreachable' ? expect.any(Number) : expected.expanded;
        expect(present.finder.findPath(query.from, query.to, query.options)).toEqual({
          ...expected,
          expanded,
        });
      }
      const fresh = finder.field(queries[0].from);
      for (const cell of world.cells()) expect(field.costFrom(cell)).toBeCloseTo(fresh.costFrom(cell), 9);
    });
  });
});

describe('tiles and costs', () => {
  it('keep apart what JSON would mix up', () => {
    const tiles = [
      1,
      '1',
      Infinity,
      'Infinity',
      -Infinity,
      -0,
      '-0',
      '',
      '__proto__',
      '🌲',
      '\ud800',
      0.1 + 0.2,
    ];
    const costs = (tile: string | number) => (tile === '' ? Infinity : 1 + tiles.indexOf(tile) / 3);
    const grid = Grid.fromRows([tiles], { costs });
    expect(contentOf(Grid.fromSaved(throughJson(grid.save())))).toEqual(contentOf(grid));
    expect(throughJson(grid.save())).toStrictEqual(grid.save());
  });

  it('include those that are priced but not on the map', () => {
    const grid = Grid.fromSaved(throughJson(Grid.fromText('..', { costs: { '~': 3, 2: Infinity } }).save()));
    const costOf = (tile: string | number) => (grid.set(at(0, 0), tile), grid.costAt(at(0, 0)));
    expect(['~', '#', 2, '9'].map(costOf)).toEqual([3, Infinity, Infinity, 9]);
    expect(() => costOf('?')).toThrow('Tile "?" has no cost');
  });

  it.each([
    ['Moving AI', () => parseMovingAi('type octile\nheight 1\nwidth 2\nmap\n..'), 'T', Infinity],
    ['CSV', () => parseCsv('0,0\n0,0'), '#', Infinity],
    ['LDtk', async () => (await loadFixture('ldtk/world.ldtk')).grid, 77, Infinity],
    ['Tiled', async () => (await loadFixture('tiled/dungeon.tmx')).grid, '2.75', 2.75],
  ])('include the defaults of a %s map', async (_, load, tile, cost) => {
    const grid = Grid.fromSaved(throughJson((await load()).save()));
    grid.set(grid.origin, tile);
    expect(grid.costAt(grid.origin)).toBe(cost);
  });

  it("hold a function's answers so far, and ask it only about new tiles", () => {
    const grid = Grid.fromRows([[2, 3]], { costs: (tile) => tile });
    grid.set(at(1, 0), 4);
    const saved = throughJson(grid.save());
    const [bare, full] = [Grid.fromSaved(saved), Grid.fromSaved(saved, { costs: () => 50 })];
    for (const each of [bare, full]) each.set(at(0, 0), 3);
    expect([bare.costAt(at(0, 0)), full.costAt(at(0, 0)), full.costAt(at(1, 0))]).toEqual([3, 3, 4]);
    expect(() => bare.set(at(0, 0), 7)).toThrow('Tile 7 has no cost');
    for (const each of [grid, full]) {
      each.set(at(0, 0), 7);
      each.restore(saved);
      expect(each.save()).toStrictEqual(saved);
      each.set(at(0, 0), 7);
    }
    expect([grid.costAt(at(0, 0)), full.costAt(at(0, 0))]).toEqual([7, 50]);
  });

  it('take more from a record, which overrides none that were saved', () => {
    const grid = Grid.fromSaved(Grid.fromText('..').save(), { costs: { '.': 5, '~': 3 } });
    grid.set(at(1, 0), '~');
    expect(contentOf(Grid.fromSaved(grid.save())).cells).toEqual([
      ['.', 1],
      ['~', 3],
    ]);
  });

  it('replace those of the grid that is restored, and its finders notice', () => {
    const grid = Grid.fromText('.~~.', { costs: { '~': 2, x: 1 } });
    const finder = new Pathfinder(grid);
    const field = finder.field(at(3, 0));
    expect(field.costFrom(at(0, 0))).toBe(5);
    grid.restore(Grid.fromText('.~~.', { costs: { '~': 7 } }).save());
    expect([finder.findPath(at(0, 0), at(3, 0)).cost, field.costFrom(at(0, 0))]).toEqual([15, 15]);
    expect(() => grid.set(at(0, 0), 'x')).toThrow('no cost');
  });

  it('come back on a heightmap, with or without its function', () => {
    const random = new Random(1);
    const heights = Float64Array.from({ length: 90 * 90 }, () => random.between(1, 1e9) / 7);
    const make = (scale: number) => Grid.fromArray(heights, 90, { costs: (tile) => scale * tile });
    const [grid, steeper] = [make(1), make(2)];
    const [before, saved] = [contentOf(grid), throughJson(grid.save())];
    const loaded = Grid.fromSaved(saved);
    expect(contentOf(loaded)).toEqual(before);
    for (const cell of cellsOf(grid).slice(4000, 4200)) grid.set(cell, random.between(1, 5));
    for (const each of [grid, steeper, loaded]) {
      each.restore(saved);
      expect(contentOf(each)).toEqual(before);
      expect(each.save()).toStrictEqual(saved);
    }
  });

  it('survive rollbacks past hundreds of passing tiles', () => {
    const grid = Grid.fromRows([[1, 2, 3]], { costs: (tile) => tile });
    const saved = grid.save();
    for (let tile = 4; tile < 700; tile++) {
      grid.set(at(tile % 3, 0), 4 + (tile % 300));
      expect(grid.costAt(at(tile % 3, 0))).toBe(4 + (tile % 300));
      grid.restore(saved);
    }
    expect(grid.save()).toStrictEqual(saved);
  });
});

describe('a save', () => {
  it('takes space for its content, not for its area', () => {
    const grid = Grid.fromArray(new Uint8Array(2048 * 2048), 2048);
    grid.set(at(5, 900), 1);
    grid.blockEdge(at(7, 7), at(8, 7));
    expect(JSON.stringify(grid.save()).length).toBeLessThan(400);
    const random = new Random(2);
    const noise = Grid.fromArray(
      Uint8Array.from({ length: 10_000 }, () => random.between(0, 1)),
      100,
    );
    expect(JSON.stringify(noise.save()).length).toBeLessThan(2.2 * 10_000);
  });

  it('is restored by as many edits as were made since', () => {
    const grid = Grid.fromText('.#..\n.3..');
    grid.link(at(0, 0), at(3, 1), { tag: 'jump' });
    grid.blockEdge(at(2, 0), at(3, 0));
    const saved = grid.save();
    grid.set(at(0, 1), '#');
    const { version } = grid.world.edits;
    grid.restore(saved);
    expect(grid.world.edits.version).toBe(version + 1);
  });

  it('shares nothing with the grid', () => {
    const grid = Grid.fromText('.a', { costs: () => 2, origin: at(1, 1) });
    const [saved, copy] = [grid.save(), grid.save()];
    const loaded = Grid.fromSaved(saved);
    grid.restore(saved);
    for (const list of [saved.strings, saved.cells, saved.answers!]) list.length = 0;
    saved.origin.x = 9;
    expect([grid.save(), loaded.save()]).toEqual([copy, copy]);
  });

  it('of a finder fits any grid that holds its cells, and leaves equal finders alone', () => {
    const finder = new Pathfinder(Grid.fromText('...'));
    finder.setPenalty(at(1, 0), Infinity);
    const wider = Grid.fromText('.....', { origin: at(-1, 0) });
    const [moved, other] = [new Pathfinder(wider), new Pathfinder(wider)];
    moved.restore(throughJson(finder.save()));
    expect([moved, other].map((each) => each.canReach(at(0, 0), at(2, 0)))).toEqual([false, true]);
  });
});

describe('the stored formats', () => {
  it('open version 1 of a grid and of a finder', () => {
    const grid = Grid.fromSaved(JSON.parse(fixture('saved/grid-1.json')));
    const finder = new Pathfinder(grid, { links: [] });
    finder.restore(JSON.parse(fixture('saved/finder-1.json')));
    expect(contentOf(grid)).toEqual({
      width: 3,
      height: 2,
      layout: 'hex-odd-r',
      wrap: 'x',
      origin: at(-1, 4),
      cells: [
        ['.', 1],
        ['.', 1],
        ['.', 1],
        ['#', Infinity],
        [7, 2.5],
        ['.', 1],
      ],
      links: [
        { from: at(-1, 4), to: at(1, 5), cost: 0.5, tag: 'jump' },
        { from: at(1, 5), to: at(0, 4), cost: 3 },
      ],
      fences: [{ from: at(-1, 4), to: at(0, 4) }],
    });
    expect(finder.findPath(at(-1, 4), at(0, 4)).cost).toBe(2.25);
    expect(finder.canReach(at(-1, 4), at(0, 5))).toBe(false);
  });

  it('open version 2 of a grid, which has several links on a pair of cells', () => {
    expect(Grid.fromSaved(JSON.parse(fixture('saved/grid-2.json'))).links()).toEqual([
      { from: at(0, 0), to: at(2, 0), cost: 2, tag: 'fly' },
      { from: at(0, 0), to: at(2, 0), cost: 3, tag: 'jump' },
      { from: at(0, 0), to: at(2, 0), cost: 9 },
      { from: at(2, 0), to: at(0, 0), cost: 3, tag: 'jump' },
    ]);
  });

  it('open version 3 of a grid and version 2 of a finder, which have floors', () => {
    const finder = new Pathfinder(Grid.fromSaved(JSON.parse(fixture('saved/grid-3.json'))));
    finder.restore(JSON.parse(fixture('saved/finder-2.json')));
    expect(finder.findPath(at(0, 0), at(0, 0, 1))).toMatchObject({
      path: [at(0, 0, 0), at(1, 0, 0), at(1, 0, 1), at(0, 0, 1)],
      cost: 3 + 2 + 1.5,
    });
    expect(finder.grid.blockedEdges()).toEqual([{ from: at(1, 0, 1), to: at(2, 0, 1) }]);
  });

  it('open version 1 of a grid that had a cost function', () => {
    const grid = Grid.fromSaved(JSON.parse(fixture('saved/grid-1-answers.json')));
    grid.set(at(0, 0), 'door');
    expect(contentOf(grid).cells).toEqual([
      ['door', 4],
      [1, 2],
      [Infinity, Infinity],
    ]);
  });
});
