import { type Summary, summaryOf } from './saved-drawing.js';
import type { Lineage } from './source.js';

// The drawings in a browser's storage, which all its tabs share. Only a later state of a drawing replaces it.

/** Holds the drawing that was changed last. The others have this key, a dot and a number. */
export const LATEST = 'gridchase.drawing';

export interface Entry extends Partial<Summary> {
  key: string;
  text: string;
}

/** The latest comes first. */
export function drawingsIn(storage: Storage): Entry[] {
  const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index)!);
  const numbered = keys.filter((key) => numberOf(key) > 0).toSorted((a, b) => numberOf(b) - numberOf(a));
  return [LATEST, ...numbered].flatMap((key) => {
    const text = storage.getItem(key);
    return text ? { ...summaryOf(text), key, text } : [];
  });
}

/** Whether an entry stays beside the drawing in hand. A map that nobody drew on gives way, but never to a link. */
export function staysBeside({ key, text, isDrawn }: Entry, { savedAs, isFromLink }: Lineage): boolean {
  return text !== savedAs && (key !== LATEST || isDrawn || isFromLink);
}

/** Makes `text` the latest drawing. If there is no room it throws, and every drawing is still there. */
export function putDrawing(storage: Storage, text: string, lineage: Lineage): void {
  const entries = drawingsIn(storage);
  const latest = entries.find(({ key }) => key === LATEST);
  if (latest && staysBeside(latest, lineage)) {
    const number = 1 + Math.max(...entries.map(({ key }) => numberOf(key)));
    replace(storage, latest, `${LATEST}.${number}`, latest.text);
  }
  const before = entries.find((entry) => entry.text === lineage.savedAs);
  if (before) replace(storage, before, LATEST, text);
  else storage.setItem(LATEST, text);
}

/** The old entry goes first, so that no drawing needs room for two copies. */
function replace(storage: Storage, old: Entry, key: string, text: string): void {
  storage.removeItem(old.key);
  try {
    storage.setItem(key, text);
  } catch (error) {
    storage.setItem(old.key, old.text);
    throw error;
  }
}

function numberOf(key: string): number {
  return key.startsWith(`${LATEST}.`) ? Number(key.slice(LATEST.length + 1)) || 0 : 0;
}
