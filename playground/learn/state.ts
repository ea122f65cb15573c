import { batch, computed, signal } from '@preact/signals';
import { inLanguage } from '../shell/language.js';
import { remembered } from '../shell/remembered.js';
import { ENGLISH } from './english.js';
import { CHINESE } from './chinese.js';
import { type Event, factsOf, framesOf, type Method } from './frames.js';
import { type Puzzle, PUZZLES } from './puzzle.js';

interface Chapter {
  method: Method;
  puzzle: keyof typeof PUZZLES;
  /** It opens at the first event of this kind. */
  opensAt: Event['kind'];
}

export const CHAPTERS: readonly Chapter[] = [
  { method: 'beeline', puzzle: 'detour', opensAt: 'look' },
  { method: 'bfs', puzzle: 'detour', opensAt: 'begin' },
  { method: 'astar', puzzle: 'detour', opensAt: 'expand' },
  { method: 'astar', puzzle: 'detour', opensAt: 'begin' },
  { method: 'astar', puzzle: 'detour', opensAt: 'found' },
  { method: 'astar', puzzle: 'sealed', opensAt: 'begin' },
];

export const words = inLanguage(ENGLISH, CHINESE);

const chosenChapter = remembered(
  'chapter',
  CHAPTERS.map((_, index) => index + 1),
);
export const chapterIndex = computed(() => (chosenChapter.value ?? 1) - 1);
export const method = computed(() => CHAPTERS[chapterIndex.value].method);

const puzzles = signal(PUZZLES);
const puzzleName = computed(() => CHAPTERS[chapterIndex.value].puzzle);
export const puzzle = computed(() => puzzles.value[puzzleName.value]);
export const isEdited = computed(() => puzzle.value !== PUZZLES[puzzleName.value]);
export const facts = computed(() => factsOf(puzzle.value));

export const frames = computed(() => framesOf(puzzle.value, method.value));
export const lastPosition = computed(() => frames.value.length - 1);
/**
 * The step that the reader asked for, which outlasts an edit that shortens the search. One who asked for the
 * end stays there, and sees the whole answer change under the pointer.
 */
const wanted = signal(openingPosition());
export const position = computed(() => Math.min(wanted.value, lastPosition.value));
export const frame = computed(() => frames.value[position.value]);
export const atEnd = computed(() => position.value === lastPosition.value);
export const playing = signal(false);

export function seek(to: number): void {
  wanted.value = to < lastPosition.value ? to : Infinity;
}

/** A search that fails has no `found`, so a chapter that opens there opens at its end. */
function openingPosition(): number {
  const at = frames.value.findIndex(({ event }) => event.kind === CHAPTERS[chapterIndex.value].opensAt);
  return at < 0 ? Infinity : at;
}

export function openChapter(index: number): void {
  batch(() => {
    playing.value = false;
    chosenChapter.value = index + 1;
    wanted.value = openingPosition();
  });
}

export function editPuzzle(edited: Puzzle): void {
  puzzles.value = { ...puzzles.value, [puzzleName.value]: edited };
}

export function resetPuzzle(): void {
  editPuzzle(PUZZLES[puzzleName.value]);
}
