import { type Cell, Pathfinder } from 'gridchase';
import { type Choice, explain, type SearchNode } from 'gridchase/explain';
import { plus, same, SIDES } from '../ui/cells.js';
import { gridOf, pieceAt, type Puzzle } from './puzzle.js';

export type Method = 'beeline' | 'bfs' | 'astar';

/** What has just happened, with the facts that its sentence needs. */
export type Event =
  | { kind: 'begin'; node: SearchNode }
  | { kind: 'pick'; node: SearchNode; choice: Choice }
  | { kind: 'expand'; node: SearchNode; added: SearchNode[]; improved: SearchNode[] }
  | { kind: 'found'; node: SearchNode; closed: number }
  | { kind: 'walk'; node: SearchNode; child: SearchNode }
  | { kind: 'done'; node: SearchNode; steps: number }
  | { kind: 'exhausted'; closed: number }
  | { kind: 'look' | 'stride' | 'stuck' | 'lucky'; node: Cell; away: number };

/** One position of the scrubber. */
export interface Frame {
  event: Event;
  open: SearchNode[];
  closed: SearchNode[];
  /** The part of the path that is drawn so far. */
  trail: Cell[];
}

export function framesOf(puzzle: Puzzle, method: Method): Frame[] {
  return [...(method === 'beeline' ? beeline(puzzle) : search(puzzle, method))];
}

/** What a chapter may say of the map, which the reader can change. */
export interface Facts {
  hasPath: boolean;
  /** How many cells each search closes. */
  bfs: number;
  astar: number;
}

export function factsOf(puzzle: Puzzle): Facts {
  const [bfs, astar] = (['bfs', 'astar'] as const).map((method) => framesOf(puzzle, method).at(-1)!);
  return { hasPath: astar.event.kind === 'done', bfs: bfs.closed.length, astar: astar.closed.length };
}

/** Cuts each step of the library's own search in two: the choice of a cell, and the look at its neighbours. */
function* search(puzzle: Puzzle, algorithm: 'bfs' | 'astar'): Generator<Frame> {
  let open: SearchNode[] = [];
  let closed: SearchNode[] = [];
  const frame = (event: Event, trail: Cell[] = []): Frame => ({ event, open, closed, trail });

  for (const step of explain(new Pathfinder(gridOf(puzzle)), puzzle.start, puzzle.goal, { algorithm })) {
    const node = step.current;
    if (closed.length === 0) {
      open = [node];
      yield frame({ kind: 'begin', node });
    }
    open = open.filter((other) => !same(other, node));
    closed = step.closedList();
    yield frame({ kind: 'pick', node, choice: step.choice });

    if (step.isGoal) {
      yield frame({ kind: 'found', node, closed: closed.length }, [node]);
      for (const [event, trail] of walkBack(node, closed)) yield frame(event, trail);
      return;
    }
    const improved = step.improved.map(({ after }) => after);
    const added = step.opened.filter((opened) => !improved.some((other) => same(other, opened)));
    open = step.openList();
    yield frame({ kind: 'expand', node, added, improved });
  }
  yield frame({ kind: 'exhausted', closed: closed.length });
}

function* walkBack(goal: SearchNode, closed: SearchNode[]): Generator<[Event, Cell[]]> {
  let trail = [goal];
  for (let child = goal; child.parent; child = trail[0]) {
    const node = closed.find((other) => same(other, child.parent))!;
    trail = [node, ...trail];
    yield [node.parent ? { kind: 'walk', node, child } : { kind: 'done', node, steps: goal.g }, trail];
  }
}

/** The monster's first idea, which is no search at all: take any step that brings it closer. */
function* beeline(puzzle: Puzzle): Generator<Frame> {
  const awayFrom = ({ x, y }: Cell): number => Math.abs(x - puzzle.goal.x) + Math.abs(y - puzzle.goal.y);
  let trail = [puzzle.start];
  const frame = (kind: 'look' | 'stride' | 'stuck' | 'lucky'): Frame => {
    const node = trail.at(-1)!;
    return { event: { kind, node, away: awayFrom(node) }, open: [], closed: [], trail };
  };

  yield frame('look');
  for (let here = puzzle.start; ; here = trail.at(-1)!) {
    const next = SIDES.map((side) => plus(here, side)).find(
      (cell) => awayFrom(cell) < awayFrom(here) && pieceAt(puzzle, cell) !== 'wall',
    );
    if (!next || same(next, puzzle.goal)) return yield frame(next ? 'lucky' : 'stuck');
    trail = [...trail, next];
    yield frame('stride');
  }
}
