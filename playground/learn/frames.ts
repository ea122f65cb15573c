import { type Cell, Pathfinder } from 'gridchase';
import { type Choice, explain, type SearchNode } from 'gridchase/explain';
import { plus, same, SIDES } from '../ui/cells.js';
import { CELLS, gridOf, pieceAt, type Puzzle } from './puzzle.js';

export type Method = 'beeline' | 'bfs' | 'astar';

/** What has just happened, with the facts that its sentence needs. */
export type Event =
  | { kind: 'begin'; node: SearchNode }
  | { kind: 'pick'; node: SearchNode; choice: Choice }
  | { kind: 'expand'; node: SearchNode; added: SearchNode[]; improved: SearchNode[]; isWalledIn: boolean }
  | { kind: 'found'; node: SearchNode; closed: number }
  | { kind: 'walk'; node: SearchNode; child: SearchNode }
  | { kind: 'done'; node: SearchNode; steps: number }
  | { kind: 'exhausted'; closed: number }
  | { kind: 'look' | 'stride' | 'caught'; node: Cell; away: number }
  | { kind: 'stuck'; node: Cell; hasPath: boolean };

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
  /**
   * How the monster that only steps closer fares. It has no walls in its way, or slips past them; or it sticks,
   * having taken the wrong one of two such steps, or because every way has a step that leads away, or there is none.
   */
  beeline: 'noWalls' | 'slipsPast' | 'deadEnd' | 'detour' | 'noPath';
  /** How many cells each search closes. */
  bfs: number;
  astar: number;
}

export function factsOf(puzzle: Puzzle): Facts {
  const [bfs, astar] = (['bfs', 'astar'] as const).map((method) => framesOf(puzzle, method).at(-1)!);
  return {
    hasPath: astar.event.kind === 'done',
    beeline: fateOfBeeline(puzzle),
    bfs: bfs.closed.length,
    astar: astar.closed.length,
  };
}

function fateOfBeeline(puzzle: Puzzle): Facts['beeline'] {
  if (puzzle.walls.length === 0) return 'noWalls';
  if (framesOf(puzzle, 'beeline').at(-1)!.event.kind === 'caught') return 'slipsPast';
  const steps = fewestSteps(puzzle);
  if (steps === Infinity) return 'noPath';
  return steps > stepsApart(puzzle.start, puzzle.goal) ? 'detour' : 'deadEnd';
}

function fewestSteps(puzzle: Puzzle): number {
  return new Pathfinder(gridOf(puzzle)).findPath(puzzle.start, puzzle.goal).cost;
}

/** Columns plus rows, whatever lies between. */
function stepsApart(a: Cell, b: Cell): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

function stepsFrom(puzzle: Puzzle, here: Cell): Cell[] {
  const beside = SIDES.map((side) => plus(here, side));
  return beside.filter(
    (cell) => CELLS.some((other) => same(other, cell)) && pieceAt(puzzle, cell) !== 'wall',
  );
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
    yield frame({ kind: 'expand', node, added, improved, isWalledIn: stepsFrom(puzzle, node).length === 0 });
  }
  yield frame({ kind: 'exhausted', closed: closed.length });
}

function* walkBack(goal: SearchNode, closed: SearchNode[]): Generator<[Event, Cell[]]> {
  let trail = [goal];
  for (let child = goal; child.parent; child = trail[0]) {
    const node = closed.find((other) => same(other, child.parent))!;
    trail = [node, ...trail];
    yield [{ kind: 'walk', node, child }, trail];
  }
  yield [{ kind: 'done', node: trail[0], steps: goal.g }, trail];
}

/** The monster's first idea, which is no search at all: take any step that brings it closer. */
function* beeline(puzzle: Puzzle): Generator<Frame> {
  const awayFrom = (cell: Cell): number => stepsApart(cell, puzzle.goal);
  let trail = [puzzle.start];
  const frame = (event: Event): Frame => ({ event, open: [], closed: [], trail });

  yield frame({ kind: 'look', node: puzzle.start, away: awayFrom(puzzle.start) });
  for (let here = puzzle.start; awayFrom(here) > 0; here = trail.at(-1)!) {
    const next = stepsFrom(puzzle, here).find((cell) => awayFrom(cell) < awayFrom(here));
    if (!next) return yield frame({ kind: 'stuck', node: here, hasPath: fewestSteps(puzzle) < Infinity });
    trail = [...trail, next];
    const away = awayFrom(next);
    yield frame({ kind: away > 0 ? 'stride' : 'caught', node: next, away });
  }
}
