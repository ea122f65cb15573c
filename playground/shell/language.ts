import { computed, type ReadonlySignal } from '@preact/signals';
import { remembered } from './remembered.js';

const chosen = remembered('language', ['en', 'zh-CN']);

/** The browser's language, until the reader picks the other. */
export const language = computed(
  () => chosen.value ?? (navigator.language.startsWith('zh') ? 'zh-CN' : 'en'),
);
export const otherLanguage = computed(() => (language.value === 'en' ? 'zh-CN' : 'en'));

export function switchLanguage(): void {
  chosen.value = otherLanguage.value;
}

/** Both have one type, so a line that is missing from either does not compile. */
export function inLanguage<Words>(english: Words, chinese: NoInfer<Words>): ReadonlySignal<Words> {
  return computed(() => (language.value === 'en' ? english : chinese));
}
