import type { SearchNode } from 'gridchase/explain';
import { nameOf } from '../ui/cells.js';
import type { Event, Facts, Method } from './frames.js';
import type { Words } from './words.js';

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;
const list = (nodes: SearchNode[]): string => new Intl.ListFormat('en-GB').format(nodes.map(nameOf));
const sum = ({ g, h, f }: SearchNode): string => `${g} + ${h} = **${f}**`;

function tellPick({ node, choice }: Event & { kind: 'pick' }, method: Method): string {
  const { reason, tiedOnF, tiedOnG } = choice;
  const cell = `**${nameOf(node)}**`;
  if (reason === 'only') return `${cell} is chosen because it is the only cell on the open list.`;
  if (method === 'bfs')
    return `${cell} is chosen because it has waited longest. It is ${count(node.g, 'step')} from the start.`;
  if (reason === 'lowest-f')
    return `${cell} is chosen because it has the lowest F on the open list: ${sum(node)}.`;
  const tie = `${tiedOnF} cells share the lowest F, ${node.f}`;
  if (reason === 'larger-g')
    return `${tie}. ${cell} is chosen because it has the lowest H of them: ${node.h}.`;
  return `${tie}, and ${tiedOnG} of them the lowest H, ${node.h}. Any of those would do: ${cell} is chosen.`;
}

function tellExpand(
  { node, added, improved, isWalledIn }: Event & { kind: 'expand' },
  method: Method,
): string {
  if (isWalledIn) return `${nameOf(node)} is walled in, so there is no neighbour to open.`;
  const joins = added.length === 1 ? 'joins' : 'join';
  const news = added.length > 0 ? `**${list(added)}** ${joins} the open list, with G = ${node.g + 1}. ` : '';
  const better =
    improved.length > 0 ? `This is a cheaper way to **${list(improved)}**, so G and the parent change.` : '';
  const noneCheaper = method === 'astar' ? ', and none is cheaper this way' : '';
  return news + better || `No neighbour of ${nameOf(node)} is new${noneCheaper}. Nothing changes.`;
}

function tell(event: Event, method: Method): string {
  switch (event.kind) {
    case 'look':
      return `The monster is at ${nameOf(event.node)}. Counting columns and rows, you are **${count(event.away, 'step')}** away.`;
    case 'stride':
      return `It steps to **${nameOf(event.node)}**, because that is closer: ${count(event.away, 'step')} away, counting columns and rows.`;
    case 'stuck':
      return `**Stuck.** Every step from ${nameOf(event.node)} hits a wall or leads further away.${event.hasPath ? '' : ' On this map **there is no way through.**'}`;
    case 'caught':
      return `**Caught!** It steps to **${nameOf(event.node)}**, where you are.`;
    case 'begin':
      return `The start, **${nameOf(event.node)}**, goes on the open list with G = 0${method === 'astar' ? ` and H = ${event.node.h}` : ''}.`;
    case 'pick':
      return tellPick(event, method);
    case 'expand':
      return tellExpand(event, method);
    case 'found':
      return `**That is the goal**, after closing ${count(event.closed, 'cell')}. Now to find out how we got here.`;
    case 'walk':
      return `The parent of ${nameOf(event.child)} is **${nameOf(event.node)}**, so that is on the path.`;
    case 'done':
      return `Back at the start. Read forwards, this is a shortest path: **${count(event.steps, 'step')}**.`;
    case 'exhausted':
      return `The open list is empty after closing ${count(event.closed, 'cell')}, and the goal was never reached. **There is no way through.**`;
  }
}

const BEELINE: Record<Facts['beeline'], string> = {
  noWalls: 'That works in an empty room, like this one. But it never looks further than one step ahead.',
  slipsPast: 'That happens to work on this map. But it never looks further than one step ahead.',
  deadEnd:
    'That works in an empty room. Here it leads into a dead end. Getting out means stepping **away** from you, and it never thinks of that.',
  detour:
    'That works in an empty room. Here, every way to you has a step that leads **away** from you, and it never thinks of that.',
  noPath:
    'That works in an empty room. On this map **there is no way through**, and it cannot tell: it never looks further than one step ahead.',
};

function compare({ hasPath, bfs, astar }: Omit<Facts, 'beeline'>): string {
  return hasPath
    ? `On this map, breadth-first search closes **${count(bfs, 'cell')}** and A* closes **${astar}**.`
    : `On this map there is no way through, so H saves nothing. Both searches close every cell that they can reach: **${count(astar, 'cell')}**.`;
}

export const ENGLISH: Words = {
  chapters: ({ hasPath, beeline, bfs, astar }) => [
    {
      title: 'The monster’s problem',
      text: [
        'A monster wants to reach you. It can step up, down, left or right, but not through a wall.',
        `Its first idea is to take any step that brings it closer. ${BEELINE[beeline]}`,
      ],
      task:
        beeline === 'noWalls' || beeline === 'slipsPast'
          ? 'Press play. Then put the goal behind a wall.'
          : 'Press play and see how far it gets.',
    },
    {
      title: 'Breadth-first search',
      text: [
        'So it plans before it moves. Cells that it has seen wait on the **open list**, in yellow. It takes the one that has waited longest, **closes** it, in blue, and opens the new cells beside it.',
        'Each cell notes **G**, its steps from the start, and an arrow to its **parent**, the cell it was reached from.',
        hasPath
          ? 'The search spreads like a ripple, so the way that it finds is a shortest one. But it spreads just as eagerly in the wrong direction.'
          : 'The search spreads like a ripple, as far as the walls let it. On this map there is no way through, so it stops when it runs out of cells.',
      ],
      task: 'Play to the end, and note how many cells it closes.',
    },
    {
      title: 'G, H and F',
      text: [
        'A* adds a sense of direction. Beside **G**, the steps so far, each cell gets **H**: a guess at the steps left, counted as if there were no walls.',
        '**F = G + H** is the best that a trip through the cell could be, so A* always tries the lowest F next. Since H never guesses too high, any path that it finds is still a shortest one.',
        compare({ hasPath, bfs, astar }),
      ],
      task: 'Drag the goal about, and watch H and F change.',
    },
    {
      title: 'The open and closed lists',
      text: [
        'The **open list** holds cells that have been seen but not yet tried. The **closed list** holds those that are done with: the best way to them is known.',
        'Each round moves the cell with the lowest F from open to closed, and opens any new neighbours. That loop is all there is to A*: it ends at the goal, or when the open list is empty.',
        '**In a tie, the lowest H wins**, since that cell looks nearest the goal. If H ties too, any of those cells will do.',
      ],
      task: 'Before each step, work out which cells could come next.',
    },
    {
      title: 'Parents and the walk back',
      text: hasPath
        ? [
            'Once the search reaches you, where is the path? Each cell after the start noted its **parent**, the cell it was best reached from. Those are the arrows.',
            'Follow them and they lead to the start. Turn the trail from the goal round, and the monster has its route.',
          ]
        : [
            'When a search reaches a new cell, it notes the cell’s **parent**, where it came from, as an arrow. A path is read by following the arrows back from the goal.',
            'On this map there is no way through. The search never reaches you, so the goal has no parent and there is nothing to follow.',
          ],
      task: hasPath
        ? 'Step to the end. Then edit the map, and watch the path.'
        : 'Tap walls to remove them, until a path appears.',
    },
    {
      title: 'No way through',
      text: [
        hasPath
          ? 'On this map there is a way, and A* finds it. If walls cut you off, A* could not know that. It would try every cell that it could reach, until **the open list ran dry**.'
          : 'On this map there is no way through. A* cannot know that, so it tries every cell that it can reach, until **the open list runs dry**.',
        'An empty open list is the proof, and on a big map it can be the slowest answer to get. So gridchase also tracks which regions are joined, and can usually say no without a search.',
      ],
      task: hasPath
        ? 'Wall the goal off, and play to the end.'
        : 'Play to the end, then tap a wall to knock it out.',
    },
  ],
  beeline: {
    repeat: 'until you reach the goal:',
    stride: 'take a step that brings you closer',
    stuck: 'if there is none, give up',
  },
  code: {
    begin: 'put the start on the open list',
    repeat: 'while the open list is not empty:',
    found: 'if it is the goal:',
    walk: 'follow the parents back, and stop',
    neighbours: 'for each neighbour that is not a wall:',
    exhausted: 'there is no path',
  },
  bfs: {
    pick: 'close the cell that has waited longest',
    test: 'if it is new:',
    open: 'set its G and parent; open it',
  },
  astar: {
    pick: 'close the open cell with the lowest F, then H',
    test: 'if it is new, or cheaper this way:',
    open: 'set G, H, F and parent; open it',
  },
  pieces: { start: 'start', goal: 'goal', wall: 'wall' },
  labels: {
    chapters: 'Chapters',
    next: 'Next',
    previous: 'Back',
    sandbox: 'Sandbox',
    map: 'Map',
    help: 'Drag the monster, the goal or a wall. Tap a cell to add or remove a wall.',
    keys: 'Arrow keys choose a cell. Enter adds or removes a wall. Shift and an arrow moves what is on the cell.',
    reset: 'Reset the map',
    rewind: 'Back to the first step',
    play: 'Play',
    pause: 'Pause',
    forward: 'Step forward',
    back: 'Step back',
    step: 'Step',
    open: 'Open',
    closed: 'Closed',
    cell: 'Cell',
    parent: 'parent',
    empty: 'Empty',
    noLists:
      'This monster keeps no notes on where it has been or might go. The next one keeps two lists, here.',
    code: 'Pseudocode',
    g: 'steps so far',
    h: 'guess at the rest',
    f: 'G + H',
  },
  tell,
};
