import { batch, computed, signal } from '@preact/signals';
import { isSmallScreen } from '../shell/media.js';
import { FIRST_SCENE } from './first-scene.js';
import { clearNotice, warn } from './notice.js';
import { gridOf, type Settings } from './scene.js';
import { type Draft, newDrawing } from './source.js';

const MOST_STEPS = 200;
/** Each edit of the map keeps a copy of its cells, so big maps get fewer steps. */
const MOST_CELLS_KEPT = 2 ** 26;

interface Timeline {
  past: readonly Draft[];
  present: Draft;
  /** The next to redo comes first. */
  future: readonly Draft[];
  /** The gesture that made `present`, and how things stood before it began. */
  last?: { gesture: unknown; before: Timeline };
}

// A phone has room to draw on one pane.
const algorithms = FIRST_SCENE.algorithms.slice(0, isSmallScreen.value ? 1 : 2);
const timeline = signal<Timeline>({
  past: [],
  present: newDrawing({ ...FIRST_SCENE, algorithms }),
  future: [],
});

export const scene = computed(() => timeline.value.present);
export const world = computed(() => scene.value.world);
export const canUndo = computed(() => timeline.value.past.length > 0);
export const canRedo = computed(() => timeline.value.future.length > 0);

export function startFrom(present: Draft): void {
  show({ past: [], present, future: [] });
}

/**
 * Makes a change, or says why it cannot be made and leaves the scene alone. Changes in a row that name the
 * same `gesture` are one step to undo.
 */
export function change(edit: (scene: Draft) => Draft, gesture: unknown = {}): void {
  try {
    const edited = edit(scene.value);
    gridOf(edited.world);
    record(edited, gesture);
  } catch (error) {
    warn(({ alerts }) => alerts.change, error);
  }
}

export function set(settings: Partial<Settings>, gesture?: unknown): void {
  change((scene) => ({ ...scene, ...settings }), gesture);
}

export function record(next: Draft, gesture: unknown = {}): void {
  const { last, ...now } = timeline.value;
  if (next === now.present) return;
  const before = gesture === last?.gesture ? last!.before : now;
  show({
    past: trimmed([...before.past, before.present]),
    present: next,
    future: [],
    last: { gesture, before },
  });
}

export function undo(): void {
  const { past, present, future } = timeline.value;
  if (canUndo.value) show({ past: past.slice(0, -1), present: past.at(-1)!, future: [present, ...future] });
}

export function redo(): void {
  const { past, present, future } = timeline.value;
  if (canRedo.value) show({ past: [...past, present], present: future[0], future: future.slice(1) });
}

/** Takes back a gesture that turned out to be something else, such as the first finger of a pinch. */
export function abandon(gesture: unknown): void {
  const { last } = timeline.value;
  if (last && last.gesture === gesture) show(last.before);
}

function show(next: Timeline): void {
  batch(() => {
    timeline.value = next;
    clearNotice();
  });
}

function trimmed(scenes: Draft[]): Draft[] {
  let cells = 0;
  const firstTooMany = scenes.findLastIndex(({ world: { tiles } }, at) => {
    if (tiles !== scenes[at + 1]?.world.tiles) cells += tiles.length;
    return cells > MOST_CELLS_KEPT;
  });
  return scenes.slice(firstTooMany + 1).slice(-MOST_STEPS);
}
