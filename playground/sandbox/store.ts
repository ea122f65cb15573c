import { signal } from '@preact/signals';
import { ifAllowed } from '../shell/remembered.js';
import { scene, startFrom } from './history.js';
import { warn } from './notice.js';
import type { Scene } from './scene.js';
import { packScene, unpackScene } from './share-link.js';

const KEY = 'gridchase.drawing';
/** Packing a big map takes a moment, so it waits until the hand has rested this long. */
const REST_MILLISECONDS = 400;

/** Why the drawing would not survive a reload. */
export const unkept = signal<'full' | 'forbidden'>();
/** Scenes as they came from other people. Looking at one does not put it in place of the reader's own. */
export const borrowed = new WeakSet<Scene>();

/**
 * Opens the stored drawing, and from then on stores each change. A browser tab has a copy of its own, so that
 * two never swap drawings. A new tab starts from the last change that was made in any.
 */
export async function keepDrawing(): Promise<void> {
  const packed = ifAllowed(() => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));
  if (packed)
    await unpackScene(packed).then(startFrom, (error) => warn(({ alerts }) => alerts.stored, error));

  let stored = scene.value;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const flush = (): void => {
    if (scene.value !== stored) store((stored = scene.value));
  };
  scene.subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(flush, REST_MILLISECONDS);
  });
  addEventListener('pagehide', flush);
  document.addEventListener('visibilitychange', flush);
}

function store(current: Scene): void {
  const packed = packScene(current);
  try {
    sessionStorage.setItem(KEY, packed);
    if (!borrowed.has(current)) localStorage.setItem(KEY, packed);
    unkept.value = undefined;
  } catch (error) {
    unkept.value = (error as Error).name === 'QuotaExceededError' ? 'full' : 'forbidden';
  }
}
