import type { Cell } from 'gridchase';
import { reshape } from './edits.js';
import { levelOf, type Reading } from './map-file.js';
import {
  cellAt,
  contains,
  allEdges,
  type Edge,
  indexOf,
  type Link,
  type Scene,
  withEnds,
  type World,
} from './scene.js';

/** What the reader has done to one level of a file. Each map is by place, and `null` is a removal. */
export interface Work extends Pick<Scene, 'start' | 'goal'> {
  cells: Map<string, Cell & { cost: number }>;
  links: Map<string, Link | null>;
  edges: Map<string, Edge | null>;
  shape: Partial<Pick<World, 'layout' | 'wrap'>>;
}

/** The last reading of a scene's file. Its `world` has the work up to then laid over it. */
export interface Source extends Reading {
  work: ReadonlyMap<string | undefined, Work>;
}

/** What every state of one drawing shares, from the moment that its map was made or opened. */
export interface Lineage {
  readonly isFromLink: boolean;
  /** The text that the browser last kept for it, which is the only one that its next state may replace. */
  savedAs?: string;
}

/** Everything that undo restores: a scene, and the file that it came from if there is one. */
export interface Draft extends Scene {
  source?: Source | undefined;
  lineage: Lineage;
  /** Whether a tool has been used on it. Changing a setting is only a way to look at it. */
  isDrawn: boolean;
}

export function newDrawing(scene: Scene, { isFromLink = false } = {}): Draft {
  return { ...scene, source: undefined, lineage: { isFromLink }, isDrawn: false };
}

export function withNewFile(scene: Scene, reading: Reading): Draft {
  return withEnds({ ...newDrawing(scene), world: reading.world, source: { ...reading, work: new Map() } });
}

/** The work on every level, with what has been done since the last reading. */
export function allWork(scene: Scene, source: Source): Source['work'] {
  return new Map(source.work).set(levelOf(source.file), workOn(scene, source));
}

/** Takes another reading of the scene's own file, and lays the reader's work on that level over it. */
export function withRereading(scene: Draft, source: Source, reading: Reading): Draft {
  const work = allWork(scene, source);
  const done = work.get(levelOf(reading.file));
  const world = done ? layOver(reading.world, done) : reading.world;
  const next = { ...scene, world, source: { ...reading, world, work } };
  const keepsEnds = done && contains(world, done.start) && contains(world, done.goal);
  return keepsEnds ? { ...next, start: done.start, goal: done.goal } : withEnds(next);
}

/** Earlier work is kept too, since a wall that was drawn is still the reader's while the file has one there. */
function workOn({ world, start, goal }: Scene, { file, world: before, work }: Source): Work {
  const earlier = work.get(levelOf(file));
  const cells = new Map(earlier?.cells);
  for (const [index, tile] of world.tiles.entries()) {
    if (world.costs[tile] === before.costs[before.tiles[index]]) continue;
    const cell = cellAt(world, index);
    cells.set(keyOf(cell), { ...cell, cost: world.costs[tile] });
  }
  return {
    start,
    goal,
    cells,
    links: new Map([...(earlier?.links ?? []), ...changes(before.links, world.links)]),
    edges: new Map([...(earlier?.edges ?? []), ...changes(allEdges(before), allEdges(world))]),
    shape: {
      ...earlier?.shape,
      ...(world.layout !== before.layout && { layout: world.layout }),
      ...(world.wrap !== before.wrap && { wrap: world.wrap }),
    },
  };
}

function layOver(world: World, work: Work): World {
  const cells = [...work.cells.values()].filter((cell) => contains(world, cell));
  const costs = [...new Set([...world.costs, ...cells.map(({ cost }) => cost)])];
  const tiles = world.tiles.slice();
  for (const cell of cells) tiles[indexOf(world, cell)] = costs.indexOf(cell.cost);
  const joins = <T extends Edge>(read: readonly T[], changed: Map<string, T | null>): T[] =>
    [...new Map([...byEnds(read), ...changed]).values()].filter(
      (join): join is T => join !== null && contains(world, join.from) && contains(world, join.to),
    );
  const [links, edges] = [joins(world.links, work.links), joins(world.edges, work.edges)];
  return reshape({ ...world, tiles, costs, links, edges }, work.shape);
}

/** Edits keep the links and edges that they do not touch, so a new object is a change. */
function changes<T extends Edge>(before: readonly T[], after: readonly T[]): Map<string, T | null> {
  const changed = new Map<string, T | null>(byEnds(after));
  for (const [key, join] of byEnds(before)) {
    if (changed.get(key) === join) changed.delete(key);
    else if (!changed.has(key)) changed.set(key, null);
  }
  return changed;
}

function byEnds<T extends Edge>(joins: readonly T[]): [string, T][] {
  return joins.map((join) => [`${keyOf(join.from)} ${keyOf(join.to)}`, join]);
}

function keyOf({ x, y }: Cell): string {
  return `${x},${y}`;
}
