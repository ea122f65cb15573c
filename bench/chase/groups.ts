import { type Cell, Chase, FreeMover, Pathfinder, Swarm } from 'gridchase';
import { joinReports, type Report, type Settings } from '../support/case.js';
import { mainRegion } from '../support/generate.js';
import { gridOf, type TileMap } from '../support/map.js';
import { bytesInUse } from '../support/memory.js';
import { Random } from '../support/random.js';
import { timeEach } from '../support/timing.js';

/** Sets up a crowd afresh, and returns its step. */
type Game = () => () => void;

/** Where a squad sets out from, and where it is bound. */
interface Mission {
  from: Cell;
  to: Cell;
}

/** The mean of a game's steps, the first among them, and the memory that it holds after the last. */
function measure(game: Game, settings: Settings): { time: number; megabytes: string } {
  const steps = [...new Array(settings.quick ? 5 : 30).keys()];
  const before = bytesInUse();
  let step: () => void;
  const { mean } = timeEach(
    steps,
    () => step(),
    settings,
    (at) => at === 0 && (step = game()),
  );
  return { time: mean, megabytes: (Math.max(0, bytesInUse() - before) / 2 ** 20).toFixed(0) };
}

/** Many small groups, each with a goal of its own. What a member costs should not jump at any size of group. */
export function squads(map: TileMap, settings: Settings): Report {
  const [grid, cells, random] = [gridOf(map), mainRegion(map), new Random(5)];
  const [finder, mover] = [new Pathfinder(grid), new FreeMover(grid, { radius: 0.3 })];
  const missions = Array.from({ length: settings.quick ? 5 : 100 }, (): Mission => ({
    from: random.pick(cells),
    to: random.pick(cells),
  }));
  const monsters =
    (size: number, follows: boolean): Game =>
    () => {
      const chase = new Chase(finder);
      for (const { from, to } of missions) {
        const leader = follows ? chase.add(chase.freeCellNear(to)!, { intent: from }) : undefined;
        for (let count = 0; count < size; count++)
          chase.add(chase.freeCellNear(from)!, { intent: leader ? { chase: leader } : to });
      }
      return () => chase.step();
    };
  const bodies =
    (size: number, follows: boolean): Game =>
    () => {
      const [swarm, places] = [new Swarm(mover), new Chase(finder)];
      const placeNear = (cell: Cell): Cell => middleOf(places.add(places.freeCellNear(cell)!));
      for (const { from, to } of missions) {
        const leader = follows ? swarm.add(placeNear(to), { speed: 4, intent: middleOf(from) }) : undefined;
        for (let count = 0; count < size; count++)
          swarm.add(placeNear(from), { speed: 4, intent: leader ? { chase: leader } : middleOf(to) });
      }
      return () => swarm.step(1 / 60);
    };
  const sizes = settings.quick ? [3, 4] : [3, 4, 12];
  const compare = (title: string, gameOf: (size: number) => Game): Report => {
    // Off the clock, or the first size would pay for compiling and flatter the second.
    const warmUp = gameOf(sizes[0])();
    for (let step = 0; step < 10; step++) warmUp();
    const results = sizes.map((size) => measure(gameOf(size), settings));
    const each = results.map(({ time }, at) => time / (sizes[at] * missions.length));
    const rows = results.map(({ time, megabytes }, at) => [String(sizes[at]), time, each[at], megabytes]);
    const steepest = Math.max(...each.slice(1).map((time, at) => time / each[at]));
    return {
      tables: [
        { title, columns: { Size: 'text', Step: 'time', 'For each member': 'time', MB: 'text' }, rows },
      ],
      scores: [
        {
          label: `${title}, four in each`,
          against: 'three',
          ratio: results[1].time / results[0].time,
          target: 1.5,
        },
        {
          label: `${title}, for each member, at worst`,
          against: 'the size before',
          ratio: steepest,
          target: 1.5,
        },
      ],
    };
  };
  return joinReports(
    Object.entries({ Chase: monsters, Swarm: bodies }).flatMap(([crowd, gameOf]) => [
      compare(`${crowd}: ${missions.length} squads, each sent to a place`, (size) => gameOf(size, false)),
      compare(`${crowd}: ${missions.length} squads, each after one who walks`, (size) => gameOf(size, true)),
    ]),
  );
}

/** The same monsters, all over the map, in two teams and in fifty. Each team is after the next. */
export function manyTeams(city: TileMap, settings: Settings): Report {
  const results = (settings.quick ? [city] : [city, doubled(city)]).map((map) => {
    const [finder, cells] = [new Pathfinder(gridOf(map)), mainRegion(map)];
    const count = Math.min(settings.quick ? 200 : 2000, cells.length >> 4);
    const [two, fifty] = [2, 50].map((teamCount) =>
      measure(() => {
        const [chase, random] = [new Chase(finder), new Random(6)];
        for (let at = 0; at < count; at++) {
          const [team, enemy] = [at, at + 1].map((place) => String(place % teamCount));
          chase.add(chase.freeCellNear(random.pick(cells))!, { team, intent: { chase: enemy } });
        }
        return () => chase.step();
      }, settings),
    );
    return { label: `${count.toLocaleString('en')} on ${map.width} x ${map.height}`, two, fifty };
  });
  const columns = { Monsters: 'text', 'Two teams': 'time', Fifty: 'time', 'Fifty, MB': 'text' } as const;
  const rows = results.map(({ label, two, fifty }) => [label, two.time, fifty.time, fifty.megabytes]);
  return {
    tables: [{ title: 'Chase: many teams', columns, rows }],
    scores: results.map(({ label, two, fifty }) => ({
      label: `Chase: 50 teams, ${label}`,
      against: 'two teams',
      ratio: fifty.time / two.time,
      target: 3,
    })),
  };
}

function middleOf({ x, y }: Cell): Cell {
  return { x: x + 0.5, y: y + 0.5 };
}

/** Each cell becomes four. */
function doubled({ name, width, height, tiles }: TileMap): TileMap {
  const larger = new Uint8Array(4 * tiles.length).map((_, cell) => {
    const [x, y] = [cell % (2 * width), Math.floor(cell / (2 * width))];
    return tiles[(y >> 1) * width + (x >> 1)];
  });
  return { name: `${name} doubled`, width: 2 * width, height: 2 * height, tiles: larger };
}
