import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import { Game, ROUND } from './game.js';
import { type Member, type Report, STEPS_A_SECOND } from './horde.js';
import { Input } from './input.js';
import type { Mode } from './modes.js';

const STEP_MILLISECONDS = 1000 / STEPS_A_SECOND;
/** A device that cannot keep up plays in slow motion, rather than fall further behind with each frame. */
const MOST_STEPS_A_FRAME = 2;
const TIMING_WINDOW_MILLISECONDS = 500;

export const mode = signal<Mode>('cells');
const counts = signal<Record<Mode, number>>({ cells: 6, free: 50, guards: 4 });
export const count = computed(() => counts.value[mode.value]);
export const harmless = signal(false);
export const wholeMap = signal(false);
export const showField = signal(false);

const round = signal(1);
export const game = computed(() => new Game(mode.value, count.value, round.value));
export const input = new Input();

const status = signal<{ of: Game; phase: 'playing' | 'paused' | 'over' }>();
export const phase = computed(() => (status.value?.of === game.value ? status.value.phase : 'ready'));

/** A game changes in place, so what is read from it follows a count of frames too. */
const frames = signal(0);
const latest = computed(() => ({ frame: frames.value, game: game.value }));
const watch = <T>(read: (game: Game) => T): ReadonlySignal<T> => computed(() => read(latest.value.game));
export const score = watch(({ score }) => score);
export const hearts = watch(({ hearts }) => hearts);
export const secondsLeft = watch(({ steps }) => Math.ceil((ROUND - steps) / STEPS_A_SECOND));
export const canShut = watch(({ doorInReach }) => doorInReach !== undefined);
export const shoveCharge = watch(({ shoveCharge }) => shoveCharge);

const choice = signal<{ of: Game; member: Member | undefined }>();
/** The monster whose route and reason are shown. */
export const picked = computed(() => (choice.value?.of === game.value ? choice.value.member : undefined));
export const report = watch(({ horde }): Report | undefined => {
  const member = picked.value;
  return member && { ...member, ...horde.crowd.inspect(member.monster) };
});

/** The best score so far in each mode, against each number of monsters. */
const records = signal<Partial<Record<string, number>>>({});
const contest = computed(() => `${mode.value} ${count.value}`);
export const best = computed(() => records.value[contest.value] ?? 0);
/** Mean milliseconds of late: for a step of the game, which is nearly all search, and to draw a frame. */
export const timings = signal<{ search?: number; drawing?: number }>({});

export function setCount(monsters: number): void {
  counts.value = { ...counts.value, [mode.value]: monsters };
}

export function pick(member: Member | undefined): void {
  choice.value = { of: game.value, member };
}

export function play(): void {
  batch(() => {
    if (phase.value === 'over') round.value++;
    status.value = { of: game.value, phase: 'playing' };
  });
}

export function pause(): void {
  input.clear();
  if (phase.peek() === 'playing') status.value = { of: game.peek(), phase: 'paused' };
}

function finish(finished: Game): void {
  input.clear();
  status.value = { of: finished, phase: 'over' };
  if (finished.isPractice) return;
  records.value = { ...records.value, [contest.value]: Math.max(finished.score, best.value) };
}

/** Steps the game at a fixed rate and draws it at the screen's, until the function that it gives is called. */
export function run(playing: Game, draw: (blend: number) => void): () => void {
  let [last, reported, owed] = [performance.now(), performance.now(), 0];
  const samples = { search: [] as number[], drawing: [] as number[] };
  // The measures also show in the browser's profiler, and scripts/frame-time.ts reads them.
  const measure = (name: keyof typeof samples, work: () => void): void => {
    const start = performance.now();
    work();
    samples[name].push(performance.measure(name, { start }).duration);
    performance.clearMeasures(name);
  };
  const drain = (list: number[]): number => list.reduce((sum, time) => sum + time, 0) / list.splice(0).length;

  const onFrame = (now: number): void => {
    request = requestAnimationFrame(onFrame);
    owed = Math.min(owed + Math.max(0, now - last) / STEP_MILLISECONDS, MOST_STEPS_A_FRAME);
    last = now;
    playing.isHarmless = harmless.value;
    for (; owed >= 1 && !playing.isOver; owed--) measure('search', () => playing.step(input));
    measure('drawing', () => draw(Math.min(owed, 1)));
    frames.value++;
    if (now - reported > TIMING_WINDOW_MILLISECONDS && samples.search.length > 0) {
      timings.value = { search: drain(samples.search), drawing: drain(samples.drawing) };
      reported = now;
    }
    if (playing.isOver) finish(playing);
  };
  let request = requestAnimationFrame(onFrame);
  return () => cancelAnimationFrame(request);
}
