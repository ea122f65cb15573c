// Tables made by prepare() are set aside and taken up again over many calls, so these games are long.
import { test } from 'vitest';
import {
  ALL_EDITS,
  type Edit,
  forSeeds,
  randomEdit,
  randomOpenCell,
  randomQuery,
  randomRows,
  randomSetup,
  Twins,
  WALL_EDITS,
} from '../support/index.js';

function play(random, twins, nextEdit: () => Edit) {
  const { finder, mover } = twins;
  finder.prepare();
  for (let turn = 0; turn < 25; turn++) {
    const plain = { from: randomOpenCell(random, mover), to: randomOpenCell(random, mover) };
    twins.check(random.chance(0.7) ? plain : randomQuery(random, mover));
    if (random.chance(0.2)) finder.search(plain.to, plain.from).advance(3);
    if (random.chance(0.4)) for (let left = random.between(1, 3); left > 0; left--) twins.apply(nextEdit());
    if (random.chance(0.04)) finder.prepare();
  }
}

test('a prepared pathfinder stays exact through a long game in any world', () => {
  forSeeds(12, (random) => {
    const twins = new Twins(randomSetup(random, 18));
    const kinds = random.pick([WALL_EDITS, WALL_EDITS, ALL_EDITS]);
    play(random, twins, () => randomEdit(random, twins.world, kinds));
  });
});

test('and as a few doors open and shut among plain walls', () => {
  forSeeds(10, (random) => {
    const rows = randomRows(random, random.between(12, 36), random.between(8, 18));
    const corners = random.pick(['avoid', 'avoid', 'cut', 'squeeze']);
    const twins = new Twins({ rows, mover: { moves: random.pick([4, 8]), corners } });
    const doors = random.list(1, 5, () => random.pick(twins.world.cells()));
    play(random, twins, () => {
      const door = random.pick(doors);
      return ['set', door, twins.world.get(door) === '#' ? '.' : '#'];
    });
  });
});
