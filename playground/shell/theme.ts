import { computed } from '@preact/signals';
import { systemIsDark } from './media.js';
import { remembered } from './remembered.js';

const chosen = remembered('theme', ['light', 'dark']);
chosen.subscribe((name) => name && (document.documentElement.dataset.theme = name));

/** The system's theme, until the reader picks the other. */
export const theme = computed(() => chosen.value ?? (systemIsDark.value ? 'dark' : 'light'));
export const otherTheme = computed(() => (theme.value === 'dark' ? 'light' : 'dark'));

export function switchTheme(): void {
  chosen.value = otherTheme.value;
}
