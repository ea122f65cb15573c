import { inLanguage } from '../shell/language.js';
import { CHINESE } from './chinese.js';
import { ENGLISH } from './english.js';

export const words = inLanguage(ENGLISH, CHINESE);

/** The page's own maps have a name in each language. */
export function titleOf({ name, width, height }: { name: string; width: number; height: number }): string {
  const title = new Map(Object.entries(words.value.maps)).get(name) ?? name;
  return `${title}, ${width} × ${height}`;
}
