import { computed, signal } from '@preact/signals';
import { ifAllowed } from '../shell/remembered.js';
import { drawingsIn, type Entry, LATEST, putDrawing, staysBeside } from './drawings.js';
import { scene, startFrom } from './history.js';
import { warn } from './notice.js';
import { packDrawing, unpackDrawing } from './saved-drawing.js';
import type { Draft } from './source.js';

/** Packing a big map takes a moment, so it waits until the hand has rested this long. */
const REST_MILLISECONDS = 400;

type Unkept = 'file' | 'full' | 'forbidden';

/** Why the drawing, or only its file, is not kept. */
export const unkept = signal<Unkept>();

const entries = signal<Entry[]>([]);
const lineage = computed(() => scene.value.lineage);
export const otherDrawings = computed(() =>
  entries.value.filter((entry) => staysBeside(entry, lineage.value)),
);

/**
 * Opens the stored drawing, and from then on stores each change. A browser tab has a copy of its own, so that
 * two never swap drawings. A new tab starts from the last change that was made in any.
 */
export async function keepDrawing(): Promise<void> {
  const text = ifAllowed(() => sessionStorage.getItem(LATEST) ?? localStorage.getItem(LATEST));
  if (text) await unpackDrawing(text).then(startFrom, (error) => warn(({ alerts }) => alerts.stored, error));
  readEntries();

  let stored = scene.value;
  let newest = stored;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const flush = (): void => {
    if (newest !== stored) store((stored = newest));
  };
  scene.subscribe((current) => {
    // The last strokes of a drawing cannot wait once another has taken its place.
    if (current.lineage !== newest.lineage) flush();
    newest = current;
    clearTimeout(timer);
    timer = setTimeout(flush, REST_MILLISECONDS);
  });
  addEventListener('pagehide', flush);
  document.addEventListener('visibilitychange', flush);
  addEventListener('storage', readEntries);
}

export function deleteDrawing({ text }: Entry): void {
  // Another tab may have moved it since it was listed.
  const entry = drawingsIn(localStorage).find((other) => other.text === text);
  if (entry) localStorage.removeItem(entry.key);
  if (unkept.value) store(scene.value);
  else readEntries();
}

function readEntries(): void {
  entries.value = ifAllowed(() => drawingsIn(localStorage)) ?? [];
}

function store(draft: Draft): void {
  const { lineage, isDrawn } = draft;
  const { whole, bare } = packDrawing(draft, Date.now());
  const inTab = write(whole, bare, (text) => sessionStorage.setItem(LATEST, text));
  // A link that has only been looked at is nobody's work.
  if (lineage.isFromLink && !isDrawn) unkept.value = inTab;
  else {
    // A copy with the file holds the work on other levels, so one without must not replace it.
    const hasFile = entries.value.some(({ text, file }) => file && text === lineage.savedAs);
    unkept.value = write(whole, hasFile ? undefined : bare, (text) => {
      putDrawing(localStorage, text, lineage);
      lineage.savedAs = text;
    });
  }
  readEntries();
}

/** Puts the first text that fits, and says what is not kept. */
function write(
  whole: string | undefined,
  bare: string | undefined,
  put: (text: string) => void,
): Unkept | undefined {
  for (const text of new Set([whole, bare].filter((given) => given !== undefined))) {
    try {
      put(text);
      return text === whole ? undefined : 'file';
    } catch (error) {
      if ((error as Error).name !== 'QuotaExceededError') return 'forbidden';
    }
  }
  return 'full';
}
