import { effect, signal } from '@preact/signals';
import type { JSX } from 'preact';
import { IconButton } from '../ui/controls.js';
import { inPageWords, type Line } from './problem.js';
import { words } from './words.js';

interface Answer {
  label: Line;
  choose: () => void;
}

interface Message {
  title: Line;
  causes: unknown[];
  answers: Answer[];
}

const notice = signal<Message>();
const request = signal<Message & { isDue: () => boolean }>();
effect(() => {
  if (request.value?.isDue() === false) clearRequest();
});

/** Tells the reader what went wrong. The message stays until it is dismissed or the scene changes. */
export function warn(title: Line, cause: unknown): void {
  notice.value = { title, causes: [cause].flat(), answers: [] };
}

/** Asks for what a file needs. The request outlasts changes and warnings, for as long as it `isDue`. */
export function ask(title: Line, cause: unknown, answers: Answer[], isDue: () => boolean): void {
  clearNotice();
  request.value = { title, causes: [cause], answers, isDue };
}

export function clearNotice(): void {
  notice.value = undefined;
}

function clearRequest(): void {
  request.value = undefined;
}

export function Notice(): JSX.Element | null {
  const message = notice.value ?? request.value;
  if (!message) return null;
  const { title, causes, answers } = message;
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
      <IconButton
        icon="close"
        label={words.value.labels.dismiss}
        onClick={notice.value ? clearNotice : clearRequest}
      />
    </div>
  );
}
