import { computed, useSignalEffect } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton, Slider } from '../ui/controls.js';
import { Icon } from '../ui/icons.js';
import { Board } from './board.js';
import * as lesson from './state.js';
import { Workings } from './workings.js';

const MILLISECONDS_A_FRAME = 750;

const chapters = computed(() => lesson.words.value.chapters(lesson.facts.value));
const chapter = computed(() => chapters.value[lesson.chapterIndex.value]);

function withBold(text: string): ComponentChildren {
  return text.split('**').map((part, index) => (index % 2 === 1 ? <b>{part}</b> : part));
}

/** Only the text scrolls. The chapters' buttons and the task stand outside it, so they are always in view. */
export function LearnTab(): JSX.Element {
  const reading = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // Which of these scrolls depends on the size of the window.
    for (const scroller of [reading.current!, reading.current!.firstElementChild!]) scroller.scrollTo(0, 0);
  }, [lesson.chapterIndex.value]);
  return (
    <main class="learn">
      <Contents />
      <div class="reading" ref={reading}>
        <Chapter />
        <Workings />
      </div>
      <p class="task">{chapter.value.task}</p>
      <BackAndNext />
      <div class="lesson-stage">
        <Board />
        <Transport />
        <p class="sentence" role="status">
          {withBold(lesson.words.value.tell(lesson.frame.value.event, lesson.method.value))}
        </p>
      </div>
    </main>
  );
}

function Contents(): JSX.Element {
  return (
    <nav aria-label={lesson.words.value.labels.chapters}>
      {chapters.value.map(({ title }, at) => (
        <button
          title={title}
          aria-label={title}
          aria-current={at === lesson.chapterIndex.value ? 'step' : undefined}
          onClick={() => lesson.openChapter(at)}
        >
          {at + 1}
        </button>
      ))}
    </nav>
  );
}

function Chapter(): JSX.Element {
  const { labels } = lesson.words.value;
  const { title, text } = chapter.value;
  return (
    <article class="chapter">
      <h1>{title}</h1>
      {text.map((paragraph) => (
        <p>{withBold(paragraph)}</p>
      ))}
      {lesson.method.value === 'astar' && <Key />}
      <div class="editing">
        <p class="hint pointer-help">{labels.help}</p>
        <p class="hint key-help" id="board-keys">
          {labels.keys}
        </p>
        <button aria-disabled={!lesson.isEdited.value} onClick={lesson.resetPuzzle}>
          {labels.reset}
        </button>
      </div>
    </article>
  );
}

function BackAndNext(): JSX.Element {
  const { labels } = lesson.words.value;
  const index = lesson.chapterIndex.value;
  const isLast = index === chapters.value.length - 1;
  return (
    <footer>
      <button
        class="back"
        aria-disabled={index === 0}
        onClick={() => lesson.openChapter(Math.max(0, index - 1))}
      >
        {labels.previous}
      </button>
      <button
        class="primary"
        onClick={() => (isLast ? location.assign('#sandbox') : lesson.openChapter(index + 1))}
      >
        {isLast ? labels.sandbox : labels.next}
        <Icon name="forward" />
      </button>
    </footer>
  );
}

/** Shows where each number stands in a cell. */
function Key(): JSX.Element {
  const { labels } = lesson.words.value;
  const letters = ['f', 'g', 'h'] as const;
  return (
    <div class="key">
      <div class="cell open" aria-hidden="true">
        {letters.map((letter) => (
          <span class={letter}>{letter.toUpperCase()}</span>
        ))}
      </div>
      <dl>
        {letters.map((letter) => (
          <>
            <dt>{letter.toUpperCase()}</dt>
            <dd>{labels[letter]}</dd>
          </>
        ))}
      </dl>
    </div>
  );
}

function Transport(): JSX.Element {
  const { atEnd, playing, position, seek } = lesson;
  const { labels } = lesson.words.value;
  const last = lesson.lastPosition.value;

  useSignalEffect(() => {
    if (atEnd.value) playing.value = false;
    if (!playing.value) return undefined;
    const timer = setInterval(() => seek(position.value + 1), MILLISECONDS_A_FRAME);
    return () => clearInterval(timer);
  });
  const playOrPause = (): void => {
    if (!playing.value) seek(atEnd.value ? 0 : position.value + 1);
    playing.value = !playing.value;
  };
  const stopAt = (to: number): void => {
    playing.value = false;
    seek(to);
  };

  return (
    <div class="transport">
      <IconButton
        icon="rewind"
        label={labels.rewind}
        disabled={position.value === 0}
        onClick={() => stopAt(0)}
      />
      <IconButton
        icon="back"
        label={labels.back}
        disabled={position.value === 0}
        onClick={() => stopAt(position.value - 1)}
      />
      <IconButton
        primary
        icon={playing.value ? 'pause' : 'play'}
        label={playing.value ? labels.pause : labels.play}
        onClick={playOrPause}
      />
      <IconButton
        icon="forward"
        label={labels.forward}
        disabled={atEnd.value}
        onClick={() => stopAt(position.value + 1)}
      />
      <Slider
        label={labels.step}
        min={0}
        max={last}
        value={position.value}
        text={`${position.value} / ${last}`}
        onChange={stopAt}
      />
    </div>
  );
}
