import { ModelWorld, type Query } from '../oracle/index.js';
import { EXTRA_COSTS, randomCell, randomEdit, randomQuery, randomSetup, type Setup } from './generators.js';
import type { Random } from './random.js';
import { randomRows } from './textures.js';

/** A rule that adds to some steps and forbids a few, and is not the same both ways. */
export function randomStepPenalty(random: Random) {
  const salt = random.between(1, 97);
  const answers = random.pick([
    [0, 0, 0, 0, 0, 0.5, 3],
    [0, 0, 0, 0, 0, 1, Infinity],
  ]);
  return (from, to) => answers[Math.abs(salt * from.x + 5 * from.y + 11 * to.x + 3 * salt * to.y) % 7];
}

/** `randomSetup`, with the options by which a game adds its own rules. */
export function ruledSetup(random: Random, longestSide = 12): Setup {
  const setup = randomSetup(random, longestSide);
  const mover = { ...setup.mover };
  if (random.chance(0.3)) mover.links = random.pick([[], ['jump'], ['fall', 'jump']]);
  if (random.chance(0.2)) mover.wallPenalty = random.pick([0.25, 2]);
  if (random.chance(0.2)) mover.stepPenalty = randomStepPenalty(random);
  return { ...setup, mover };
}

/** `randomQuery`, sometimes with a rule of its own or a test for its goal. */
export function ruledQuery(random: Random, mover): Query {
  const query = randomQuery(random, mover);
  if (random.chance(0.15)) query.options!.stepPenalty = randomStepPenalty(random);
  if (!random.chance(0.12)) return query;
  const rarity = random.pick([3, 17, 60]);
  const options = { ...query.options, within: undefined, inSight: undefined, closest: undefined };
  return { from: query.from, to: ({ x, y }) => (7 * x + 13 * y + 1) % rarity === 0, options };
}

/**
 * A map so thick with links that most paths pass some. Half are mostly even ground: only there are paths found in long
 * legs and then redrawn, and a map of any kind is seldom that.
 */
export function linkedSetup(random: Random, longestSide = 10): Setup {
  const setup = random.chance(0.5) ? mostlyPlainSetup(random, longestSide) : ruledSetup(random, longestSide);
  const world = new ModelWorld(setup.rows, setup.grid);
  const links = random.list(2, 2 + Math.floor((world.width * world.height) / 3), () => {
    const edit = randomEdit(random, world, ['link']);
    Reflect.apply(world.link.bind(world), world, edit.slice(1));
    return edit;
  });
  return { ...setup, edits: [...setup.edits!, ...links] };
}

/** A plain square map with a few puddles, roads, fences, penalties and links, as real games have. */
export function mostlyPlainSetup(random: Random, longestSide = 40): Setup {
  const side = () => random.between(6, longestSide);
  const rows = randomRows(
    random,
    side(),
    side(),
    random.pick(['open', 'blocks', 'rooms', 'slashes', 'scatter']),
  );
  const grid = { costs: EXTRA_COSTS, wrap: random.pick([undefined, undefined, undefined, 'x', 'xy']) };
  const world = new ModelWorld(rows, grid);
  const mover = random.pick([
    { moves: 4 },
    {
      moves: 8,
      corners: random.pick(['avoid', 'avoid', 'cut', 'squeeze']),
      diagonalCost: random.pick([undefined, 1, 1.5]),
    },
  ]);
  const edits = random.list(0, random.pick([1, 4, 12]), () => specialEdit(random, world));
  const shape = random.pick([undefined, 'few-turns', 'line']);
  return { rows, grid, mover: { ...mover, size: random.pick([1, 1, 1, 1, 2]), shape }, edits };
}

/** An edit that makes or unmakes one special cell, or one wall. */
export function specialEdit(random: Random, world: ModelWorld) {
  if (random.chance(0.5)) return ['set', randomCell(random, world), random.pick('29rr..#')] as never;
  return randomEdit(random, world, ['blockEdge', 'blockEdge', 'unblockEdge', 'setPenalty', 'link', 'unlink']);
}
