import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { IconButton } from '../ui/controls.js';
import { inPageWords, type Line } from './problem.js';
import { words } from './words.js';

interface Answer {
  label: Line;
  choose: () => void;
}

const notice = signal<{ title: Line; causes: unknown[]; answers: Answer[] }>();

/** Tells the reader what went wrong. The message stays until it is dismissed or the scene changes. */
export function warn(title: Line, cause: unknown, answers: Answer[] = []): void {
  notice.value = { title, causes: [cause].flat(), answers };
}

export function clearNotice(): void {
  notice.value = undefined;
}

export function Notice(): JSX.Element | null {
  if (!notice.value) return null;
  const { title, causes, answers } = notice.value;
  return (
    <div class="notice" role="alert">
      <div>
        <p>
          <strong>{title(words.value)}</strong>{' '}
          {causes.map((cause) => inPageWords(cause, words.value)).join(' ')}
        </p>
        {answers.map(({ label, choose }) => (
          <button onClick={choose}>{label(words.value)}</button>
        ))}
      </div>
      <IconButton icon="close" label={words.value.labels.dismiss} onClick={clearNotice} />
    </div>
  );
}
