// One way to drive both crowds, so that each order is tested on both.
import { Chase, FreeMover, Grid, Pathfinder, Swarm } from 'gridchase';

export const KINDS = ['chase', 'swarm'] as const;

/** Places and distances are in cells, and a step is as long as a cell takes at the default speed. */
export function crowdOn(kind: (typeof KINDS)[number], map: string | Grid, options = {}) {
  const grid = typeof map === 'string' ? Grid.fromText(map) : map;
  const isSwarm = kind === 'swarm';
  const finder = new Pathfinder(grid, { moves: 8, ...options });
  const crowd = isSwarm ? new Swarm(new FreeMover(grid, { radius: 0.3, ...options })) : new Chase(finder);
  const place = (x: number, y: number) => (isSwarm ? { x: x + 0.5, y: y + 0.5 } : { x, y });
  const cellOf = ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) });
  /** `watch` is called after each frame, and may end the run. */
  const run = (steps: number, target: unknown = [], watch?: () => unknown) => {
    for (let frame = 0; frame < steps * (isSwarm ? 15 : 1); frame++) {
      if (isSwarm) crowd.step(1 / 60, target);
      else crowd.step(target);
      if (watch?.() === true) return;
    }
  };
  return { grid, finder, crowd, place, cellOf, run, stepTime: isSwarm ? 0.25 : 1 };
}

export const open = (width: number, height: number) => Array(height).fill('.'.repeat(width)).join('\n');
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
