import { describe, expect, test } from 'vitest';
import type { Cell } from '../oracle/index.js';
import { forSeeds } from '../support/index.js';
import { gap, Rooms, VARIANTS } from './families.js';
import { cellOf } from './referee.js';

describe.each(VARIANTS)('%s', (variant) => {
  const hasTeams = variant === 'with teams';

  test('a horde with ogres comes to rest round its target', () => {
    forSeeds(1, (random) => {
      const rooms = new Rooms(random, 7, 2, variant);
      const lair = random.between(0, 11);
      const target = rooms.cellIn(lair, 2);
      if (hasTeams) rooms.chase.add(target, { team: 'heroes', intent: 'hold' });
      const wants = hasTeams ? { team: 'horde', intent: { chase: 'heroes' } } : {};
      const horde = random.list(10, 60, () =>
        rooms.add((lair + random.between(1, 11)) % 12, random.chance(0.15) ? 2 : 1, wants),
      );
      expect(rooms.comesToRest(400, hasTeams ? [] : [target]), 'at rest').toBe(true);
      // Big bodies leave gaps, so two cells apart is still in the crowd.
      const joins = (a: Cell, b: Cell) => gap(a, b) <= 2 || rooms.isLinked(a, b, 1);
      expect(rooms.strays(horde, target, joins).map(cellOf)).toEqual([]);
    });
  });

  test('two parties pass in doors of one cell, and each arrives as one group', () => {
    forSeeds(1, (random) => {
      const rooms = new Rooms(random, 5, 1, variant);
      const first = random.between(0, 11);
      const parties = [first, (first + random.between(5, 7)) % 12].map((room, party) => {
        const wants = { intent: rooms.cellIn(room), team: hasTeams ? `party ${party}` : undefined };
        return {
          goal: wants.intent,
          members: random.list(2, 12, () => rooms.add(random.between(0, 11), 1, wants)),
        };
      });
      expect(rooms.comesToRest(300), 'at rest').toBe(true);
      const touches = (a: Cell, b: Cell) =>
        (gap(a, b) <= 1 && (rooms.moves === 8 || a.x === b.x || a.y === b.y)) || rooms.isLinked(a, b, 0);
      for (const { goal, members } of parties) {
        expect(members.map(cellOf)).toContainEqual(goal);
        expect(rooms.strays(members, goal, touches).map(cellOf)).toEqual([]);
        expect(members.filter(({ state }) => state !== 'arrived').map(cellOf)).toEqual([]);
      }
    });
  });
});
