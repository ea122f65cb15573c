import { expect, test } from 'vitest';
import { Grid, Pathfinder } from 'gridchase';
import { at, forSeeds, mostlyPlainSetup, randomCell, randomOpenCell, Twins } from '../support/index.js';

test.each([4, 8] as const)('a weight spares the search of open ground beside a road, %i-way', (moves) => {
  const grid = Grid.fromArray(new Uint8Array(100 * 100), 100, { costs: { 2: 2 } });
  grid.fill({ x: 1, y: 0, width: 99, height: 99 }, 2);
  const finder = new Pathfinder(grid, { moves });
  const [exact, quick] = [1, 2].map((weight) => finder.findPath(at(20, 20), at(80, 80), { weight }));
  expect(quick.expanded).toBeLessThan(exact.expanded / 10);
});

test('weighted jumps past roads keep their bound, and are truly priced', () => {
  forSeeds(60, (random) => {
    const twins = new Twins(mostlyPlainSetup(random, 36));
    const { world, mover } = twins;
    for (let roads = random.between(1, 3); roads > 0; roads--) {
      const { x, y } = randomCell(random, world);
      twins.apply([
        'fill',
        { x, y, width: Math.min(random.between(1, 12), world.width - x), height: 1 },
        'r',
      ]);
    }
    for (let round = 0; round < 4; round++) {
      const options = {
        weight: random.pick([1.05, 2, 4]),
        maxExpansions: random.pick([Infinity, Infinity, 40]),
      };
      twins.check({ from: randomOpenCell(random, mover), to: randomOpenCell(random, mover), options });
    }
  });
});
