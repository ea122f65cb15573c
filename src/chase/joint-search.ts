import { Edges } from '../graph/graph.js';
import { AStar, Workspace } from '../search/a-star.js';
import { type Agent, FIXED } from './agent.js';
import type { Board } from './board.js';
import type { Script } from './stage.js';

/** Each member is taken this many cells along its route, which is past the others. */
const STRETCH = 12;
/** Any way out will do, so the search leans on its estimate. */
const HEURISTIC_WEIGHT = 3;

export interface JointResult {
  /** The moves, last first. It is empty if there is no way, or none was found. */
  readonly strides: Script['strides'];
  /** Whether there is certainly no way, unless the map changes or a monster that holds leaves. */
  readonly isHopeless: boolean;
  readonly work: number;
}

/** A* over the joint positions of up to four walkers, who move one at a time. Everyone else is a wall. Work is in moves tried. */
export function searchJointly(board: Board, members: readonly Agent[], mostWork: number): JointResult {
  const ends = members.map(({ route, destination }) => route.cells.at(-STRETCH) ?? destination);
  const positions: (readonly number[])[] = [];
  const [nodes, numbers, edges] = [new Map<number, number>(), new Map<number, number>(), new Edges()];
  let [work, isHopeless] = [0, ends.every((end, at) => end === members[at].destination)];

  const nodeOf = (cells: readonly number[]): number => {
    let key = 0;
    // Fewer than 2^13 cells are ever seen, so four of their numbers make one exact key.
    for (const cell of cells)
      key = key * 2 ** 13 + (numbers.get(cell) ?? numbers.set(cell, numbers.size).size - 1);
    if (!nodes.has(key)) nodes.set(key, positions.push(cells) - 1);
    return nodes.get(key)!;
  };
  const isOutsider = (other: Agent): boolean => !members.includes(other);
  const fits = (cells: readonly number[], mover: number, cell: number): boolean => {
    const agent = members[mover];
    if (members.some((other, at) => at !== mover && board.collide(agent, cell, other, cells[at])))
      return false;
    const outsider = board.holderOf(agent, cell, isOutsider);
    if (outsider !== undefined && outsider.turn !== FIXED) isHopeless = false;
    return outsider === undefined && !board.bars(agent, cell);
  };
  const expand = (search: AStar): void => {
    const cells = positions[search.current];
    members.forEach(({ graph }, mover) => {
      for (let edge = graph.successors(cells[mover], edges) - 1; edge >= 0; edge--, work++) {
        const next = edges.nodes[edge];
        if (fits(cells, mover, next)) search.relax(nodeOf(cells.with(mover, next)), search.g + 1, 0);
      }
    });
  };
  const movesLeft = (node: number): number =>
    positions[node].reduce((sum, cell, at) => sum + members[at].goal!.kind.ruler.between(cell, ends[at]), 0);

  const plan = {
    successors: { expand },
    heuristic: { estimate: (node: number) => HEURISTIC_WEIGHT * movesLeft(node) },
    goal: { reached: (node: number) => movesLeft(node) === 0 },
    maxCost: Infinity,
    reopens: false,
  };
  const search = new AStar(plan, Workspace.sparse(1)).start(nodeOf(members.map(({ cell }) => cell)));
  let outcome = search.advance(1);
  while (outcome === 'running' && work < mostWork) outcome = search.advance(1);
  const path = outcome === 'found' ? search.pathTo(search.current).map((node) => positions[node]) : [];
  const strides = path.slice(1).map((cells, at) => {
    const mover = cells.findIndex((cell, member) => cell !== path[at][member]);
    return { agent: members[mover], from: path[at][mover], to: cells[mover] };
  });
  return { strides: strides.reverse(), isHopeless: isHopeless && outcome === 'exhausted', work };
}
