import type { Command } from 'commander';
import { Chase } from '../../chase/chase.js';
import { autopilotOf } from '../chase/autopilot.js';
import { Dice } from '../chase/dice.js';
import { censusOf, type Game, populate, roomyStart, tick } from '../chase/game.js';
import { animate, frameOf, summaryOf } from '../chase/show.js';
import { cellAt, type MapFlags, openLevel } from '../input/map.js';
import { addMoverFlags, type MoverFlags, moverOn } from '../input/mover.js';
import * as value from '../input/values.js';
import { counted } from '../../grid/checks.js';
import { type Host, paperOf, print, printJson } from '../terminal.js';

interface Flags extends MapFlags, MoverFlags {
  monsters?: number;
  steps?: number;
  seed: number;
  from?: string;
  speed: number;
  sight?: number;
  stopAt?: number;
  flee?: boolean;
  fps: number;
  json?: boolean;
}

const ARENA = `
  ..................................
  ..#####....######..######....###..
  ..#........#............#......#..
  ..#..33....#..##....##..#..33..#..
  .....33.......##....##.....33.....
  .........#..............#.........
  ..####...#....######....#...####..
  .........#..............#.........
  .....33.......##....##.....33.....
  ..#..33....#..##....##..#..33..#..
  ..#........#............#......#..
  ..#####....######..######....###..
  ..................................
`;
const USUAL_MONSTERS = 12;
const USUAL_STEPS = 60;
const MOST_MONSTERS = 1_000_000;

export const EXAMPLES = `
Keys: arrows or w a s d move, y u b n move diagonally, enter takes a link,
space pauses and q quits.

Examples:
  gridchase chase
  gridchase chase town.tmx --from player --monsters 200 --moves 8
  gridchase chase --steps 100 --seed 7 --json`;

export function define(command: Command): void {
  command
    .description('play or watch a chase')
    .argument('[maps...]', 'a map file, several as floors, or - for standard input (default: an arena)')
    .optionsGroup('The chase:')
    .option(
      '--monsters <n>',
      `how many (default: up to ${USUAL_MONSTERS})`,
      value.wholeNumber(0, MOST_MONSTERS),
    )
    .option('--steps <n>', 'let a scripted player run this many steps', value.wholeNumber(0, 1e9))
    .option('--seed <n>', 'decides where everyone starts', value.wholeNumber(0, 2 ** 32 - 1), 1)
    .option('--from <x,y>', `where the player starts: a cell, or an object's name`)
    .option('--speed <n>', 'the cost that a monster covers in a step', value.number, 0.4)
    .option('--sight <cost>', 'chase only a player within this path cost', value.number)
    .option('--stop-at <moves>', 'stop this far from the player (default: 1)', value.number)
    .option('--flee', 'the monsters run away')
    .optionsGroup('Output:')
    .option('--fps <n>', 'steps a second on a terminal', value.wholeNumber(1, 1000), 12)
    .option('--json', 'draw nothing, and print the end as JSON');
  addMoverFlags(command);
}

export async function act(host: Host, files: string[], flags: Flags): Promise<void> {
  const game = await setUp(files, flags, host);
  const animated = host.stdout.isTTY && host.env.TERM !== 'dumb' && !flags.json;
  if (animated && host.stdin.isTTY && !files.includes('-') && flags.steps === undefined) {
    await animate(game, undefined, Infinity, flags.fps, host);
    return print(host, [summaryOf(game)]);
  }
  const { steps = USUAL_STEPS, seed } = flags;
  const pilot = autopilotOf(game);
  if (animated) return animate(game, pilot, steps, flags.fps, host);

  while (game.steps < steps) {
    pilot();
    tick(game);
  }
  if (!flags.json) return print(host, frameOf(game, { ...paperOf(host), rows: 48 }));
  const monsters = game.chase.monsters.map(({ x, y, z, state }) => ({ x, y, z, state }));
  return printJson(host, { seed, steps, player: game.player, states: censusOf(game), monsters });
}

async function setUp(files: string[], flags: Flags, host: Host): Promise<Game> {
  const level = await openLevel(files, ARENA, flags, host);
  const finder = moverOn(level, flags);
  const walker = (flags.size ?? 1) === 1 ? finder : moverOn(level, { ...flags, size: 1 });
  const dice = new Dice(flags.seed);
  const player = flags.from === undefined ? roomyStart(finder, dice) : cellAt(level, flags.from, '--from');
  const game = { chase: new Chase(finder), finder, walker, dice, player, steps: 0 };

  const { width, height } = level.grid;
  const {
    monsters = Math.min(USUAL_MONSTERS, Math.ceil((width * height) / 16)),
    speed,
    sight,
    stopAt,
  } = flags;
  populate(game, monsters, { speed, sight, stopAt, intent: flags.flee ? 'flee' : 'chase' });
  const placed = game.chase.monsters.length;
  if (placed < (flags.monsters ?? 0)) {
    throw new RangeError(
      `--monsters is ${monsters}, but there was room for only ${counted(placed, 'monster')}.`,
    );
  }
  return game;
}
