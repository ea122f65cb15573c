import type { Key } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { FAINT, LOOKS, paint } from '../output/looks.js';
import { drawWindow, legendOf } from '../output/picture.js';
import { Scene } from '../output/scene.js';
import { counted } from '../../grid/checks.js';
import { flow, nameOf, series, wrap } from '../output/words.js';
import { type Host, type Paper, paperOf } from '../terminal.js';
import { censusOf, type Game, nudge, takeLink, tick } from './game.js';
import { borrowScreen } from './screen.js';

/** By direction. */
const KEYS = [
  ['up', 'w', 'k'],
  ['right', 'd', 'l'],
  ['down', 's', 'j'],
  ['left', 'a', 'h'],
  ['pageup', 'u'],
  ['pagedown', 'n'],
  ['end', 'b'],
  ['home', 'y'],
];
const LEGEND = [LOOKS.player, LOOKS.monster, LOOKS.resting];
const USUAL_ROWS = 24;

export function summaryOf(game: Game): string {
  const states = Object.entries(censusOf(game)).filter(([, amount]) => amount > 0);
  const monsters = counted(game.chase.monsters.length, 'monster');
  const detail = series(states.map(([state, amount]) => `${amount.toLocaleString('en-US')} ${state}`));
  return `Step ${game.steps}, player at ${nameOf(game.player)}. ${monsters}${detail && `: ${detail}`}.`;
}

/** The map round the player, with the legend, the summary and any `hints` under it. */
export function frameOf(game: Game, paper: Paper, hints: readonly string[] = []): string[] {
  const scene = new Scene(game.finder);
  for (const monster of game.chase.monsters) {
    scene.mark(
      [monster],
      monster.state === 'moving' ? LOOKS.monster : LOOKS.resting,
      game.finder.graph.rules.size,
    );
  }
  scene.mark([game.player], LOOKS.player);
  const footer = [
    '',
    ...legendOf(LEGEND, paper),
    ...flow(hints, paper.columns, '   ').map((line) => paint(line, FAINT, paper.colour)),
  ];
  // The summary always gets two rows, so that the map does not jump as it grows.
  const lines = drawWindow(scene, game.player, { ...paper, rows: paper.rows - footer.length - 3 });
  return ['', ...lines, ...footer, ...wrap(summaryOf(game), paper.columns).slice(0, 2)];
}

/** Runs the game on a terminal until `steps` are done or the user quits. Without a `pilot`, the user plays. */
export async function animate(
  game: Game,
  pilot: (() => void) | undefined,
  steps: number,
  fps: number,
  host: Host,
): Promise<void> {
  const quit = new AbortController();
  let paused = false;
  const draw = (): void => {
    const rows = (host.stdout.rows || USUAL_ROWS) - 1;
    const hints = pilot ? [] : hintsFor(game, paused);
    screen.draw(frameOf(game, { ...paperOf(host), rows }, hints).slice(0, rows));
  };
  const press = ({ name = '', ctrl, sequence }: Key): void => {
    const direction = KEYS.findIndex((keys) => keys.includes(name));
    if (ctrl ? name === 'c' || name === 'd' : name === 'q' || name === 'escape' || sequence === '\x1c')
      return quit.abort();
    if (name === 'space') paused = !paused;
    else if (pilot || paused) return;
    else if (direction >= 0) nudge(game, direction);
    else if (name === 'return' || name === 'enter') takeLink(game);
    draw();
  };

  const screen = borrowScreen(host, pilot === undefined, press);
  try {
    draw();
    for (let due = performance.now(); game.steps < steps; draw()) {
      due = Math.max(due + 1000 / fps, performance.now());
      await sleep(Math.max(0, due - performance.now()), undefined, { signal: quit.signal }).catch(() => {});
      if (quit.signal.aborted) break;
      if (paused) continue;
      pilot?.();
      tick(game);
    }
  } finally {
    screen.close();
  }
}

function hintsFor({ walker }: Game, paused: boolean): string[] {
  const { rules, terrain } = walker.graph;
  return [
    'arrows: move',
    ...(rules.directions > 0b1111 ? ['y u b n: diagonals'] : []),
    ...(terrain.links.size > 0 ? ['enter: take a link'] : []),
    paused ? 'space: go on' : 'space: pause',
    'q: quit',
  ];
}
