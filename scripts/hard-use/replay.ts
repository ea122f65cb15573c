// The seeded script that every engine runs. It uses nothing but the language.
import { Chase } from 'gridchase';
import { newGame, play, randomGrid } from '../../test/free/game.js';
import {
  randomCell,
  randomEdit,
  randomOpenCell,
  randomQuery,
  randomSetup,
  WALL_EDITS,
} from '../../test/support/generators.js';
import { Random } from '../../test/support/random.js';
import { print, Twins } from '../../test/support/twins.js';
import { addMonster, plainSetup } from './scene.js';

const WORLDS = 240;
const ROUNDS = 12;
const SWARMS = 30;

/** One line for each answer, with every cell and every digit of its cost. */
export function replay(): string {
  const lines: string[] = [];
  for (let seed = 1; seed <= WORLDS; seed++) {
    const random = new Random(seed);
    const plain = seed % 3 === 0;
    const setup = plain ? plainSetup(random, 96) : randomSetup(random, 24);
    const twins = new Twins(setup);
    const { finder, mover, world } = twins;
    const note = (what: string, value: unknown) => lines.push(`seed ${seed}, ${what}: ${print(value)}`);
    const chase = new Chase(finder);
    for (let count = 0; count < 12; count++) addMonster(random, twins, chase);

    for (let round = 0; round < ROUNDS; round++) {
      const { from, to, options } = randomQuery(random, mover);
      const target = randomOpenCell(random, mover);
      const result = finder.findPath(from, target);
      note('findPath', [result, finder.findPath(from, to, options)]);
      note('lines', [finder.smooth(result.path ?? []), finder.lineOfSight(from, randomCell(random, world))]);
      const field = finder.field(target);
      note('field', [field.pathFrom(from), field.costFrom(from), field.flee().pathFrom(from)]);
      note('range', finder.range(from, 4).cells);
      for (let step = 0; step < 4; step++) {
        chase.step(target);
        note(
          'chase',
          chase.monsters.map(({ x, y, state, progress }) => [x, y, state, progress]),
        );
      }
      if (round === ROUNDS / 3) finder.prepare();
      if (round >= ROUNDS / 2) twins.apply(randomEdit(random, world, plain ? WALL_EDITS : undefined));
    }
  }
  for (let seed = 1; seed <= SWARMS; seed++) lines.push(...replayFree(seed));
  return lines.join('\n');
}

function replayFree(seed: number): string[] {
  const random = new Random(seed);
  const game = newGame(randomGrid(random), random.pick([1, 32, 0.7]));
  const steps = play(game, random, 100);
  const [first, ...others] = game.swarm.bodies;
  const answers = [game.own, game.movers.ogre].flatMap((mover) => {
    const flow = mover.flow(first);
    return others.map((body) => [
      mover.findRoute(body, first),
      flow.direction(body),
      mover.slide(body, first),
      mover.raycast(body, first),
    ]);
  });
  return [...steps, ...answers].map((value) => `seed ${seed}, free movement: ${JSON.stringify(value)}`);
}
