import type { Body } from 'gridchase';
import { expect, test } from 'vitest';
import { forSeeds } from '../support/index.js';
import { distance, point } from './plane.js';
import { room, swarmOn } from './scenes.js';

const idsOf = (bodies: readonly Body[]) => bodies.map(({ id }) => id).join();

test('bodies and within agree with a plain list, however changes and questions alternate', () => {
  forSeeds(10, (random) => {
    const swarm = swarmOn(room(30, 30));
    const anywhere = () => point(30 * random.next(), 30 * random.next());
    let present = random.list(1, 100, () => swarm.add(anywhere()));
    for (let turn = 0; turn < 100; turn++) {
      const [given, before] = [swarm.bodies, present.slice()];
      for (let count = random.pick([1, 1, 2, 30]); count > 0; count--) {
        present.push(swarm.add(anywhere()));
        swarm.place(random.pick(present), anywhere());
        const gone = random.pick(present);
        swarm.remove(gone);
        present = present.filter((body) => body !== gone);
      }
      if (random.chance(0.05)) swarm.step(0.02, anywhere());
      const [centre, reach] = [anywhere(), 8 * random.next()];
      const near = present.filter((body) => distance(body, centre) <= reach);
      expect(idsOf(swarm.within(centre, reach))).toBe(idsOf(near));
      expect(idsOf(swarm.bodies)).toBe(idsOf(present));
      // A loop over the earlier list still meets every body that it began with.
      expect(idsOf(given.slice(0, before.length))).toBe(idsOf(before));
    }
  });
});
