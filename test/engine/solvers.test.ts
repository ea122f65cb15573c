// The planner picks by speed, so on small maps some solvers would hardly run. Here each is made to answer.
import { describe, expect, test } from 'vitest';
import { Planner } from '../../src/finder/planner.js';
import { canJump, JumpSearch } from '../../src/jump/jump-solver.js';
import { Rims } from '../../src/jump/rims.js';
import { fixedPoint } from '../../src/search/fixed-point.js';
import { stepByStep } from '../../src/search/steps.js';
import { costsFrom, faultInOutcome, faultInPath, ModelMover, ModelWorld, sameCost } from '../oracle/index.js';
import {
  at,
  finderOn,
  forSeeds,
  mostlyPlainSetup,
  openRows,
  print,
  randomOpenCell,
  randomQuery,
  randomRows,
  ruledQuery,
  ruledSetup,
  specialEdit,
  Twins,
} from '../support/index.js';

/** Jump search on any square map, however special its cells, with bitboards that live through the edits. */
function alwaysJump(ground: number) {
  let [rims, terrain] = [undefined, undefined] as [Rims?, unknown?];
  return {
    start(request, scratch) {
      if (!canJump(request.graph) || request.turnCost > 0 || request.goal.cells.length === 0)
        return undefined;
      if (terrain !== request.graph.terrain || !rims!.update())
        rims = new Rims((terrain = request.graph.terrain), ground);
      return new JumpSearch(request, scratch, rims!);
    },
  };
}

function answeredBy(twins: Twins, ...solvers) {
  twins.finder.planner = new Planner(twins.finder.graph, undefined, [...solvers, stepByStep]);
  return twins;
}

/** One flood by the oracle checks many queries from the same start. */
function checkFrom(random, twins, goalCount) {
  const from = randomOpenCell(random, twins.mover);
  const costTo = costsFrom(twins.mover, from);
  for (let asked = 0; asked < goalCount; asked++) {
    const query = { from, to: randomOpenCell(random, twins.mover) };
    const result = twins.finder.findPath(from, query.to);
    const fault =
      faultInPath(result, twins.mover, query) ??
      (sameCost(result.cost, costTo(query.to)) ? '' : 'not the cheapest');
    if (fault) expect.fail(`${fault}\n${print({ query, setup: twins.setup })}`);
  }
}

describe('jump search', () => {
  test('is exact among a few special cells, as they come and go', () => {
    forSeeds(120, (random) => {
      const twins = answeredBy(new Twins(mostlyPlainSetup(random, 36)), alwaysJump(1));
      for (let round = 0; round < 3; round++) {
        checkFrom(random, twins, 15);
        random.list(1, 4, () => twins.apply(specialEdit(random, twins.world)));
      }
    });
  });

  test('is exact on any square map with any option, whatever it takes the ground to cost', () => {
    forSeeds(400, (random) => {
      const setup = random.chance(0.5) ? mostlyPlainSetup(random, 16) : ruledSetup(random);
      const twins = answeredBy(new Twins(setup), alwaysJump(random.pick([1, 1, 1, 2, 0.3])));
      for (let round = 0; round < 3; round++) twins.check(randomQuery(random, twins.mover));
    });
  });

  test('goes on in the world that it began in, while the bitboards follow edits', () => {
    forSeeds(150, (random) => {
      const twins = answeredBy(new Twins(mostlyPlainSetup(random, 24)), alwaysJump(1));
      const { world, mover, finder } = twins;
      const query = { from: randomOpenCell(random, mover), to: randomOpenCell(random, mover) };
      const search = finder.search(query.from, query.to);
      const moments: ModelMover[] = [];
      let result;
      while (!result) {
        twins.apply(specialEdit(random, world));
        finder.findPath(query.to, query.from);
        const past = new ModelMover(
          Object.assign(new ModelWorld(world.rows(), world.options), {
            links: [...world.links],
            fences: [...world.fences],
          }),
          mover.options,
        );
        moments.push(Object.assign(past, { penalties: new Map(mover.penalties) }));
        result = search.advance(3);
      }
      expect(faultInPath(result, mover, query)).toBeUndefined();
      expect(moments.some((past) => !faultInOutcome(result, past, query))).toBe(true);
    });
  });

  test('gives the same answer whatever it was asked before, and whatever has been edited since', () => {
    forSeeds(40, (random) => {
      const twins = answeredBy(new Twins(mostlyPlainSetup(random, 48)), alwaysJump(1));
      const { finder, mover, world } = twins;
      const seasoned = finder.planner;
      for (let asked = 1; asked <= 45; asked++) {
        const [from, to] = [randomOpenCell(random, mover), randomOpenCell(random, mover)];
        const avoid = random.chance(0.05) ? [randomOpenCell(random, mover)] : undefined;
        const options = { within: random.pick([undefined, undefined, 3]), avoid };
        const firstAnswer = answeredBy(twins, alwaysJump(1)).finder.findPath(from, to, options);
        finder.planner = seasoned;
        const { path, cost } = finder.findPath(from, to, options);
        expect({ path, cost }).toEqual({ path: firstAnswer.path, cost: firstAnswer.cost });
        if (asked % 15 === 0) twins.apply(specialEdit(random, world));
      }
    });
  });

  test('is exact where the ground is open further than one run or sweep goes', () => {
    forSeeds(6, (random, seed) => {
      const [width, height] = seed % 2 ? [1500, 8] : [8, 1500];
      const rows = openRows(width, height).map((row) =>
        row.replaceAll('.', () => (random.chance(0.0003) ? '#' : '.')),
      );
      const mover = { moves: seed % 3 ? 8 : 4 } as const;
      checkFrom(random, answeredBy(new Twins({ rows, mover }), alwaysJump(1)), 20);
    });
  });

  test.each([4, 8] as const)(
    'is what answers when a large map has a puddle, a road and a fence, %i-way',
    (moves) => {
      const finder = finderOn(openRows(200), { moves }, { costs: { r: 0.5 } });
      finder.grid.fill({ x: 100, y: 20, width: 3, height: 160 }, '#');
      finder.grid.fill({ x: 50, y: 60, width: 3, height: 3 }, '4');
      finder.grid.set(at(150, 40), 'r');
      finder.grid.blockEdge(at(20, 90), at(21, 90));
      finder.setPenalty(at(120, 170), 9);
      expect(finder.findPath(at(5, 100), at(190, 100)).expanded).toBeLessThan(200);
    },
  );
});

describe('the fixed-point search', () => {
  test('is exact on any map with any option', () => {
    forSeeds(400, (random) => {
      const twins = answeredBy(new Twins(ruledSetup(random, 14)), fixedPoint);
      for (let round = 0; round < 3; round++) twins.check(ruledQuery(random, twins.mover));
    });
  });

  test('is exact with costs that share no measure, and with far more than it has buckets for', () => {
    forSeeds(60, (random) => {
      const costs = Object.fromEntries(
        ['a', 'b', 'c'].map((tile) => [tile, random.pick([1, 1, 90, 900]) * (1 + random.next())]),
      );
      const rows = randomRows(random, 40, 20).map((row) => row.replaceAll('.', () => random.pick('aaab.c')));
      const mover = { moves: random.pick([4, 8]) };
      checkFrom(random, answeredBy(new Twins({ rows, grid: { costs }, mover }), fixedPoint), 20);
    });
  });
});

test('the general A* is exact on any map with any option', () => {
  forSeeds(300, (random) => {
    const twins = answeredBy(new Twins(ruledSetup(random)));
    for (let round = 0; round < 3; round++) twins.check(ruledQuery(random, twins.mover));
  });
});
