import { type BodyOptions, FreeMover, Grid, Swarm } from 'gridchase';
import type { Random } from '../support/random.js';

/** A swarm of every kind of body on a map with every feature. It uses nothing but the language. */
export function newGame(grid: Grid, cellSize: number) {
  const own = new FreeMover(grid, { radius: 0.3 * cellSize, cellSize });
  const movers = {
    ogre: new FreeMover(grid, { radius: 0.7 * cellSize, cellSize }),
    bat: new FreeMover(grid, { radius: 0.2 * cellSize, cellSize, costs: { '3': 1 } }),
  };
  return { grid, own, movers, swarm: new Swarm(own) };
}

export type Game = ReturnType<typeof newGame>;

export function randomGrid(random: Random, widths = [12, 20, 70]) {
  const [width, height] = [random.pick(widths), random.between(10, 16)];
  const tiles = random.pick(['........#', '.........#3']);
  const rows = random.list(height, height, () =>
    random.list(width, width, () => random.pick(tiles)).join(''),
  );
  const grid = Grid.fromText(rows.join('\n'));
  const cell = () => ({ x: random.between(0, width - 2), y: random.between(0, height - 1) });
  grid.fill({ x: 0, y: 0, width: 3, height: 3 }, '.');
  for (const from of random.list(0, 3, cell))
    grid.blockEdge(from, { ...from, x: from.x + 1 }, { oneWay: random.chance(0.5) });
  if (random.chance(0.4)) grid.link(cell(), cell());
  return grid;
}

/** Three floors, with stairs and holes between them. */
export function randomStack(random: Random) {
  const ground = randomGrid(random, [12]);
  const stack = Grid.stack([ground, ground, ground]);
  const cell = () => ({
    x: random.between(0, 11),
    y: random.between(0, ground.height - 1),
    z: random.between(0, 2),
  });
  for (const wall of random.list(12, 12, cell)) if (wall.x > 2) stack.set(wall, '#');
  for (const from of random.list(2, 8, cell))
    stack.link(from, { ...from, z: (from.z + 1) % 3 }, { oneWay: random.chance(0.3) });
  return stack;
}

/** Plays some random moves, and returns all that could be seen after each step. */
export function play(
  { grid, own, movers, swarm }: Game,
  random: Random,
  turns: number,
  beforeTurn = () => {},
) {
  const { cellSize } = own;
  const point = () => ({
    x: random.next() * grid.width * cellSize,
    y: random.next() * grid.height * cellSize,
    ...(grid.floors > 1 && { z: random.between(0, grid.floors - 1) }),
  });
  const intent = (): BodyOptions['intent'] =>
    random.pick([
      'chase',
      'chase',
      'chase',
      'chase',
      'flee',
      'hold',
      point(),
      { chase: 'red' },
      { flee: 'red' },
      { chase: ['red', 'blue'] },
      { chase: point() },
      { flee: point() },
      { patrol: random.list(1, 3, point) },
      { wander: point(), within: random.pick([0, 4, Infinity]) * cellSize },
      { velocity: { x: random.between(-4, 4) * cellSize, y: random.between(-4, 4) * cellSize } },
    ]);
  const targets = random.list(1, 2, point);
  const seen: unknown[] = [];
  for (let turn = 0; turn < turns; turn++) {
    beforeTurn();
    while (swarm.bodies.length < 20 || random.chance(0.1)) {
      const wants = random.pick([
        {},
        {},
        { needsSight: true, memory: 0.3 },
        { sight: 9 * cellSize },
        { stopAt: 3 * cellSize, keepAway: cellSize },
        { engage: random.pick([true, 'red', ['blue'], point()]), sight: 4 * cellSize, memory: 0.1 },
      ]);
      const mover = random.pick([own, own, own, movers.ogre, movers.bat]);
      swarm.add(point(), {
        ...wants,
        mover,
        intent: intent(),
        team: random.pick(['red', 'blue', undefined, undefined]),
      });
    }
    const body = random.pick(swarm.bodies);
    const cell = { x: random.between(3, grid.width - 1), y: random.between(0, grid.height - 1) };
    const move = random.between(0, 9);
    if (move === 0) swarm.push(body, point());
    else if (move === 1) body.intent = intent();
    else if (move === 2) swarm.remove(body);
    else if (move === 3) grid.set(cell, random.pick('.#'));
    else if (move === 4) for (const each of swarm.bodies) Object.assign(each, { intent: each.intent });
    else if (move === 5)
      swarm.order(
        swarm.bodies.filter(() => random.chance(0.2)),
        point(),
      );
    else if (move === 6) body.speed = random.pick([0, 2, 4]) * cellSize;
    else if (move === 7) body.engage = random.pick([false, swarm.bodies.find((other) => other !== body)!]);
    targets[0].x += 0.3 * cellSize * (random.next() - 0.2);
    swarm.step(random.pick([1 / 144, 1 / 60, 1 / 60, 0.1]), targets);
    seen.push(
      swarm.bodies.map(({ id, x, y, z, velocity, state }) =>
        [id, x, y, velocity.x, velocity.y, state].concat(z ?? []),
      ),
    );
  }
  return seen;
}
