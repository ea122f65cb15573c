import { useComputed, useSignal, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useSurface } from '../draw/canvas.js';
import { palette } from '../draw/palette.js';
import { reducedMotion } from '../shell/media.js';
import { Icon } from '../ui/icons.js';
import { formatNumber } from '../ui/numbers.js';
import type { Member } from './horde.js';
import type { Input } from './input.js';
import { listenForKeys } from './keys.js';
import { Painter } from './painter.js';
import {
  canShut,
  count,
  game,
  input,
  mode,
  pause,
  phase,
  pick,
  picked,
  play,
  run,
  shoveCharge,
  showField,
  wholeMap,
} from './state.js';
import { words } from './words.js';

/** The round pauses when less than this share of the map is on the screen. */
const LEAST_IN_VIEW = 0.9;
/** A tap that was meant for the game must not start the next round and wipe the score. */
const LAST_GASP_MILLISECONDS = 800;

export function Stage(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const surface = useSurface(canvas);
  const stick = useSignal<Input['stick']>();
  /** The monster under a press. It may have moved on by the time that the press turns out to be a tap. */
  const pressed = useRef<Member | undefined>(undefined);

  const painter = useComputed(() => {
    if (!surface.value) return undefined;
    const look = {
      wholeMap: wholeMap.value,
      field: showField.value,
      calm: reducedMotion.value,
      flashes: words.value.flashes,
    };
    return new Painter(game.value, surface.value, palette.value, look);
  });
  useSignalEffect(() => {
    const draw = (blend: number): void => painter.value?.draw(blend, picked.value);
    draw(1);
    return phase.value === 'playing' ? run(game.value, draw) : undefined;
  });
  useSignalEffect(() => {
    if (phase.value !== 'playing') return;
    canvas.current!.focus({ preventScroll: true });
    canvas.current!.closest('.pane')!.scrollIntoView({ block: 'nearest' });
  });
  useEffect(() => {
    const listening = new AbortController();
    listenForKeys(canvas.current!, listening);
    addEventListener('blur', pause, listening);
    document.addEventListener('visibilitychange', () => document.hidden && pause(), listening);
    const onScroll = (entries: IntersectionObserverEntry[]): void => {
      if (entries.at(-1)!.intersectionRatio < LEAST_IN_VIEW) pause();
    };
    const observer = new IntersectionObserver(onScroll, { threshold: LEAST_IN_VIEW });
    observer.observe(canvas.current!);
    return () => {
      listening.abort();
      observer.disconnect();
      pause();
    };
  }, []);

  const steer = (action: 'touch' | 'drag' | 'lift') => (event: PointerEvent) => {
    input[action](event);
    stick.value = input.stick && { ...input.stick };
  };
  const onPointerDown = (event: PointerEvent): void => {
    canvas.current!.setPointerCapture(event.pointerId);
    pressed.current = painter.value?.memberAt({ x: event.offsetX, y: event.offsetY });
    steer('touch')(event);
  };
  return (
    <div class="viewport">
      <canvas
        ref={canvas}
        tabIndex={-1}
        role="application"
        aria-label={words.value.labels.canvas}
        onPointerDown={onPointerDown}
        onPointerUp={(event) => input.isTap(event) && pick(pressed.current)}
        onPointerMove={steer('drag')}
        onLostPointerCapture={steer('lift')}
      />
      {stick.value &&
        (['base', 'tip'] as const).map((part) => (
          <i
            class={`stick ${part}`}
            style={{ translate: `${stick.value![part].x}px ${stick.value![part].y}px` }}
          />
        ))}
      {(phase.value === 'ready' || phase.value === 'over') && <Curtain key={phase.value} />}
      {phase.value === 'playing' && <DoorButton />}
      {phase.value === 'playing' && mode.value === 'free' && <ShoveButton />}
    </div>
  );
}

/** It acts on the press, since a second finger makes no click while the first is steering. */
function DoorButton(): JSX.Element {
  return (
    <button
      class="door-button"
      tabIndex={-1}
      aria-disabled={!canShut.value}
      onPointerDown={() => game.value.shutDoor()}
    >
      <Icon name="door" /> {words.value.labels.shut}
    </button>
  );
}

/** It fills as the next shove gets ready, so it is shown to those with a keyboard too. */
function ShoveButton(): JSX.Element {
  return (
    <button
      class="shove-button"
      tabIndex={-1}
      aria-disabled={shoveCharge.value < 1}
      style={{ '--charge': `${shoveCharge.value}turn` }}
      onPointerDown={() => game.value.shove()}
    >
      <Icon name="shove" />
      <span>
        {words.value.labels.shove} <kbd class="for-keys">X</kbd>
      </span>
    </button>
  );
}

/** The card before and after a round. It takes the half of the map that the player is not in. */
function Curtain(): JSX.Element {
  const isOver = phase.value === 'over';
  const [isArmed, setArmed] = useState(!isOver);
  const { labels, curtains } = words.value;
  const { hearts, score, player, arena } = game.value;
  const moment = !isOver ? 'ready' : hearts > 0 ? 'won' : 'lost';
  const [title, text, action] = curtains(mode.value, count.value, formatNumber(score))[moment];
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), LAST_GASP_MILLISECONDS);
    return () => clearTimeout(timer);
  }, []);
  const isHigh = isOver && player.y > arena.grid.height / 2;
  return (
    <div class={isHigh ? 'curtain high' : 'curtain'} role={isOver ? 'alert' : undefined}>
      <h1 id="curtain-title">{title}</h1>
      <p id="curtain-text">{text}</p>
      <button
        aria-describedby="curtain-title curtain-text"
        class="primary"
        disabled={!isArmed}
        onClick={play}
      >
        <Icon name="play" /> {action}
      </button>
      {isOver ? (
        <p class="hint for-keys">
          <kbd>Enter</kbd> {labels.playsAgain}
        </p>
      ) : (
        <HowToPlay />
      )}
    </div>
  );
}

function HowToPlay(): JSX.Element {
  const { labels } = words.value;
  return (
    <>
      <p class="hint for-keys">
        <kbd>←</kbd> <kbd>↑</kbd> <kbd>↓</kbd> <kbd>→</kbd> {labels.move} <kbd>{labels.space}</kbd>{' '}
        {labels.shutsDoor}
        {mode.value === 'free' && (
          <>
            {' '}
            <kbd>X</kbd> {labels.shoves}
          </>
        )}
      </p>
      <p class="hint for-touch">{labels.drag}</p>
    </>
  );
}
