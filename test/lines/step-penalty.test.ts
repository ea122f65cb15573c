import { Grid, Pathfinder } from 'gridchase';
import { expect, test } from 'vitest';
import { sameCell } from '../oracle/index.js';
import { at, forSeeds, openRows } from '../support/index.js';
import { centerOf, outlineOf, overlap } from './shapes.js';

test('no shortcut of smooth touches a cell that a stepPenalty forbids or makes more expensive', () => {
  let shortcuts = 0;
  forSeeds(300, (random) => {
    const layout = random.pick(['square', 'square', 'hex-odd-r', 'hex-even-q']);
    const randomCell = () => at(Math.floor(10 * random.next()), Math.floor(10 * random.next()));
    const [from, to, ...rest] = random.list(12, 12, randomCell);
    const traps = rest.filter((cell) => !sameCell(cell, from) && !sameCell(cell, to));
    const price = random.pick([Infinity, 1000]);
    const rule = { stepPenalty: (_, next) => (traps.some((trap) => sameCell(trap, next)) ? price : 0) };
    const [own, call] = random.chance(0.5) ? [rule, {}] : [{}, rule];
    const moves = layout === 'square' ? { moves: random.pick([4, 8]) } : {};
    const finder = new Pathfinder(Grid.fromText(openRows(10, 10).join('\n'), { layout }), {
      ...moves,
      ...own,
    });
    const { path, cost } = finder.findPath(from, to, call);
    if (cost >= 1000) return;

    const places = finder.smooth(path!, call).map((end) => path!.findIndex((cell) => sameCell(cell, end)));
    for (let leg = 1; leg < places.length; leg++) {
      const [start, second, end] = [places[leg - 1], places[leg - 1] + 1, places[leg]].map(
        (place) => path![place],
      );
      const [a, b, c] = [start, second, end].map((cell) => centerOf(layout, cell));
      const steps = places[leg] - places[leg - 1];
      // A straight run is the path's own, and may brush a trap's corner.
      if (Math.hypot(a.x + steps * (b.x - a.x) - c.x, a.y + steps * (b.y - a.y) - c.y) < 1e-9) continue;
      const swept = [...outlineOf(layout, start), ...outlineOf(layout, end)];
      expect(traps.filter((trap) => overlap(swept, outlineOf(layout, trap)))).toEqual([]);
      shortcuts++;
    }
  });
  expect(shortcuts).toBeGreaterThan(0);
});

test('a penalty that every step pays does not hinder smooth', () => {
  const finder = new Pathfinder(Grid.fromText('....\n....\n....'), { stepPenalty: () => 2 });
  expect(finder.smooth(finder.findPath(at(0, 0), at(3, 2)).path!)).toEqual([at(0, 0), at(3, 2)]);
});
