import { type Cell, ModelWorld } from '../oracle/index.js';
import { type Edit, randomCell, randomEdit, type Setup } from './generators.js';
import type { Random } from './random.js';
import { randomRows } from './textures.js';

/** A setup as the ground floor of a stack, with more floors of its size and ground, stairs, holes and a few edits. */
export function stacked(random: Random, setup: Setup, floors = random.pick([1, 2, 2, 3, 3, 5])): Setup {
  const [width, height] = [setup.rows[0].length, setup.rows.length];
  const ground = `${setup.rows.join('').replaceAll('#', '')}.`;
  const upper = Array.from({ length: floors - 1 }, () =>
    randomRows(random, width, height).map((row) => row.replaceAll('.', () => random.pick(ground))),
  );
  const rows = [setup.rows, ...upper].flat();
  const grid = { ...setup.grid, floors };
  const world = new ModelWorld(rows, grid);
  const areStraight = random.chance(0.6);
  const stairs = random.list(0, floors * random.pick([1, 3, 8]), () =>
    randomStairs(random, world, areStraight),
  );
  const kinds = new Set((setup.edits ?? []).map(([kind]) => kind));
  const others = [...kinds].flatMap((kind) => random.list(0, 4, () => randomEdit(random, world, [kind])));
  return { ...setup, rows, grid, edits: [...(setup.edits ?? []), ...stairs, ...others] };
}

/** A link to the next floor, or the first. One that is not straight may land anywhere, and so be a shortcut. */
export function randomStairs(random: Random, world: ModelWorld, isStraight = true): Edit {
  const from = randomCell(random, world);
  const landing: Cell = isStraight ? from : randomCell(random, world);
  const to = { ...landing, z: (from.z! + 1) % world.floors };
  const options = { cost: random.pick([1, 1, 1, 0.25, 4]), oneWay: random.chance(0.3) };
  return random.chance(0.5) ? ['link', from, to, options] : ['link', to, from, options];
}
