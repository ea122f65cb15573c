import { checkChoice, checkCount, checkNumber, refuse } from '../../grid/checks.js';
import { type Saved, type SavedNumber, saveNumber, type Unchecked, unsaveNumber } from '../../grid/saved.js';
import { MOST } from '../../pursuit/saving.js';
import { FARTHEST } from '../points.js';
import { type Leg, LEGS, type Particle } from './particle.js';

export const SWARM_VERSION = 1;

const ANY = [-FARTHEST, FARTHEST] as const;
const UNIT = [-1, 1] as const;
const FINITE = [-MOST, MOST] as const;
const NOT_NEGATIVE = [0, MOST] as const;

/** The numbers that a body carries from one tick to the next, each with its range. */
const NUMBERS = {
  x: ANY,
  y: ANY,
  speed: [Number.MIN_VALUE, FARTHEST],
  mass: [Number.MIN_VALUE, Infinity],
  velocityX: FINITE,
  velocityY: FINITE,
  knockX: ANY,
  knockY: ANY,
  pause: [0, Infinity],
  wayX: ANY,
  wayY: ANY,
  beyond: [0, Infinity],
  onwardX: UNIT,
  onwardY: UNIT,
  turn: UNIT,
  markX: ANY,
  markY: ANY,
  planIn: [-Infinity, 3],
  frustration: [0, 1],
  swerve: [0, 1],
  side: UNIT,
  trying: NOT_NEGATIVE,
  stalled: NOT_NEGATIVE,
  gain: FINITE,
  lean: NOT_NEGATIVE,
} as const;
type NumberName = keyof typeof NUMBERS;
const SWITCHES = ['isSettled', 'isTouched', 'isCutOff', 'isRemembering'] as const;

type SavedMotion = Record<NumberName, SavedNumber> &
  Record<(typeof SWITCHES)[number], boolean> & { leg: Leg; mark: number };

/** What `Swarm.save` gives: plain data, to be kept whole. */
export type SavedSwarm = Saved<'swarm'>;

export function saveMotion(body: Particle): SavedMotion {
  const saved: Record<string, unknown> = { leg: body.leg, mark: body.mark };
  for (const key in NUMBERS) saved[key] = saveNumber(body[key as NumberName]);
  for (const key of SWITCHES) saved[key] = body[key];
  return saved as SavedMotion;
}

/** Fills in a blank body. */
export function readMotion(body: Particle, saved: Unchecked, name: string): void {
  for (const key in NUMBERS) {
    const [least, most] = NUMBERS[key as NumberName];
    body[key as NumberName] = checkNumber(unsaveNumber(saved[key]), `${name}.${key}`, least, most);
  }
  for (const key of SWITCHES) body[key] = checkChoice(saved[key], [true, false], `${name}.${key}`);
  checkChoice(body.side, [-1, 1], `${name}.side`);
  body.leg = checkChoice(saved.leg, LEGS, `${name}.leg`);
  // The last line follows a target, so it must know which.
  body.mark = checkCount(saved.mark, `${name}.mark`, body.leg === 'target' ? 0 : -1, 2 ** 30);
  const { x, y } = body.space.toCells(body);
  if (body.graph.geometry.indexAt(Math.floor(x), Math.floor(y)) < 0)
    refuse(name, `(${body.x}, ${body.y})`, 'at a point on the grid', 'string');
  body.locate();
}
