import { Pathfinder } from 'gridchase';
import { easystar } from '../peers/easystar.js';
import { fastAstar } from '../peers/fast-astar.js';
import { l1PathFinder } from '../peers/l1-path-finder.js';
import type { Moves, Peer } from '../peers/peer.js';
import { withTerrain } from '../support/generate.js';
import { type BenchMap, gridOf, type TileMap } from '../support/map.js';
import { Referee } from '../support/referee.js';

/** One set of movement rules, and the peer that the targets for it are set against. */
export interface Mode {
  label: string;
  moves: Moves;
  terrain: boolean;
  rival: Peer;
}

export const EIGHT_WAY: Mode = { label: '8-way', moves: 8, terrain: false, rival: fastAstar };
export const FOUR_WAY: Mode = { label: '4-way', moves: 4, terrain: false, rival: l1PathFinder };
export const TERRAIN: Mode = { label: 'Terrain', moves: 4, terrain: true, rival: easystar };
export const MODES = [EIGHT_WAY, FOUR_WAY, TERRAIN];

export function mapFor(mode: Mode, map: BenchMap): BenchMap {
  return mode.terrain ? withTerrain(map) : map;
}

export function finderFor({ moves }: Mode, map: TileMap): Pathfinder {
  return new Pathfinder(gridOf(map), { moves });
}

/** The cheapest cost of each query, from a source that shares no code with the library. */
export function cheapestCosts(mode: Mode, map: BenchMap): number[] {
  const referee = new Referee(map, mode);
  return map.queries.map((query) => (mode === EIGHT_WAY && query.length) || referee.cheapest(query));
}
