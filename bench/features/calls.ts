import type { Result } from 'gridchase';
import { explain } from 'gridchase/explain';
import { inSlices } from '../cases/under-rules.js';
import { isClose, isSame } from '../support/check.js';
import type { Query } from '../support/map.js';
import { sink } from '../support/timing.js';
import { calling, type Feature } from './feature.js';
import type { Scene } from './scene.js';

const eightWay = { moves: 8 } as const;

/** Everything but `findPath`. Each answer is held to that of `findPath`, or to the oracle. */
export const CALLS: Feature[] = [
  {
    name: 'canReach',
    trial: (scene, { from }) => {
      const to = scene.floor();
      return calling(
        () => scene.finder.canReach(from, to),
        (answer) => answer === (scene.ask({ from, to }).path !== null),
      );
    },
  },
  {
    name: 'search, in slices of 100',
    trial: (scene, query) => {
      const run = (): Result => inSlices(scene.finder, query, 100);
      return { run, check: () => scene.check(query, run()) };
    },
  },
  {
    name: 'range of 12, terrain',
    terrain: true,
    trial: (scene, { from }) =>
      calling(
        () => scene.finder.range(from, 12).cells,
        (cells) => cells.length > 0 && cells.every((to) => scene.ask({ from, to }).cost <= 12),
      ),
  },
  { name: 'field, 4-way', trial: fieldTrial },
  { name: 'field, 8-way', mover: eightWay, trial: fieldTrial },
  { name: 'field, terrain', terrain: true, trial: fieldTrial },
  {
    name: 'field, then flee',
    trial: ({ finder }, { from, to }) =>
      calling(
        () => finder.field(to).flee().next(from),
        (next) => !next || finder.canFollow([from, next]),
      ),
  },
  {
    name: 'lineOfSight, up to 20 cells',
    trial: (scene, query) => {
      const to = routeOf(scene, query).slice(0, 21).at(-1) ?? query.to;
      return calling(
        () => scene.finder.lineOfSight(query.from, to),
        (answer) => answer === scene.finder.lineOfSight(to, query.from),
      );
    },
  },
  { name: 'fieldOfView of 10', trial: viewTrial },
  { name: 'fieldOfView of 10, opaque', terrain: true, mover: { opaque: { 4: true } }, trial: viewTrial },
  { name: 'fieldOfView of 10, hexes', grid: { layout: 'hex-odd-r' }, trial: viewTrial },
  {
    name: 'fieldOfView of 10, then has',
    trial: ({ finder }, { from }) => calling(() => finder.fieldOfView(from, 10).has(from), Boolean),
  },
  {
    name: 'line, across the map',
    trial: ({ finder }, { from, to }) =>
      calling(
        () => finder.line(from, to),
        (cells) => cells.every((cell) => finder.grid.get(cell) === '.') === finder.lineOfSight(from, to),
      ),
  },
  {
    name: 'distance',
    trial: ({ finder }, { from, to }) =>
      calling(
        () => finder.distance(from, to),
        (moves) => moves === Math.abs(from.x - to.x) + Math.abs(from.y - to.y),
      ),
  },
  {
    name: 'neighbors',
    trial: ({ finder }, { from }) =>
      calling(
        () => finder.neighbors(from),
        (cells) => cells.length > 0 && cells.every((cell) => finder.canFollow([from, cell])),
      ),
  },
  {
    name: 'smooth',
    mover: eightWay,
    trial: (scene, query) => {
      const route = routeOf(scene, query);
      return calling(
        () => scene.finder.smooth(route),
        (points) =>
          isSame(points[0], query.from) &&
          isSame(points[points.length - 1], query.to) &&
          points.slice(1).every((point, i) => scene.finder.lineOfSight(points[i], point)),
      );
    },
  },
  {
    name: 'canFollow',
    trial: (scene, query) => {
      const route = routeOf(scene, query);
      return calling(() => scene.finder.canFollow(route), Boolean);
    },
  },
  {
    name: 'explain, every step',
    trial: (scene, query) => {
      const run = (): Result => {
        const steps = explain(scene.finder, query.from, query.to);
        for (const step of steps) sink.result = step.opened;
        return steps.result!;
      };
      return { run, check: () => scene.check(query, run()) };
    },
  },
];

function fieldTrial(scene: Scene, query: Query) {
  return calling(
    () => scene.finder.field(query.to).costFrom(query.from),
    (cost) => isClose(cost, scene.ask(query).cost),
  );
}

function viewTrial({ finder }: Scene, { from }: Query) {
  return calling(
    () => finder.fieldOfView(from, 10).cells,
    (cells) => cells.every((cell) => finder.grid.get(cell) !== '.' || finder.lineOfSight(from, cell)),
  );
}

function routeOf(scene: Scene, query: Query) {
  return scene.ask(query).path ?? [];
}
