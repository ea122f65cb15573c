import { useSignalEffect } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton, Slider } from '../ui/controls.js';
import { Icon } from '../ui/icons.js';
import { Board } from './board.js';
import * as lesson from './state.js';
import { Workings } from './workings.js';

const MILLISECONDS_A_FRAME = 750;

function withBold(text: string): ComponentChildren {
  return text.split('**').map((part, index) => (index % 2 === 1 ? <b>{part}</b> : part));
}

export function LearnTab(): JSX.Element {
  const reading = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    for (const scroller of [window, reading.current!]) scroller.scrollTo(0, 0);
  }, [lesson.chapterIndex.value]);
  return (
    <main class="learn">
      <div class="reading" ref={reading}>
        <Chapter />
        <Workings />
      </div>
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

function Chapter(): JSX.Element {
  const { labels } = lesson.words.value;
  const chapters = lesson.words.value.chapters(lesson.facts.value);
  const index = lesson.chapterIndex.value;
  const { title, text, task } = chapters[index];
  const isLast = index === chapters.length - 1;
  return (
    <article class="chapter">
      <nav aria-label={labels.chapters}>
        {chapters.map((chapter, at) => (
          <button
            title={chapter.title}
            aria-label={chapter.title}
            aria-current={at === index ? 'step' : undefined}
            onClick={() => lesson.openChapter(at)}
          >
            {at + 1}
          </button>
        ))}
      </nav>
      <h1>{title}</h1>
      {text.map((paragraph) => (
        <p>{withBold(paragraph)}</p>
      ))}
      {lesson.method.value === 'astar' && <Key />}
      <p class="task">{task}</p>
      <p class="hint pointer-help">{labels.help}</p>
      <p class="hint key-help" id="board-keys">
        {labels.keys}
      </p>
      <footer>
        <button aria-disabled={index === 0} onClick={() => lesson.openChapter(Math.max(0, index - 1))}>
          {labels.previous}
        </button>
        <button
          class="primary"
          onClick={() => (isLast ? location.assign('#sandbox') : lesson.openChapter(index + 1))}
        >
          {isLast ? labels.sandbox : labels.next}
          <Icon name="forward" />
        </button>
        <button class="reset" aria-disabled={!lesson.isEdited.value} onClick={lesson.resetPuzzle}>
          {labels.reset}
        </button>
      </footer>
    </article>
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
