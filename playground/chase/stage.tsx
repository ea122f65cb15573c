import { useSignal, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useSurface } from '../draw/canvas.js';
import { palette } from '../draw/palette.js';
import { reducedMotion } from '../shell/media.js';
import { Icon } from '../ui/icons.js';
import { formatNumber } from '../ui/numbers.js';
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
  play,
  run,
  shoveCharge,
  showField,
  wholeMap,
} from './state.js';
import { words } from './words.js';

/** A Space or a tap that was meant for a door must not start the next round and wipe the score. */
const LAST_GASP_MILLISECONDS = 800;

export function Stage(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const surface = useSurface(canvas);
  const stick = useSignal<Input['stick']>();

  useSignalEffect(() => {
    if (!surface.value) return undefined;
    const look = {
      wholeMap: wholeMap.value,
      field: showField.value,
      calm: reducedMotion.value,
      flashes: words.value.flashes,
    };
    const painter = new Painter(game.value, surface.value, palette.value, look);
    painter.draw(1);
    return phase.value === 'playing' ? run(game.value, (blend) => painter.draw(blend)) : undefined;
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
    return () => {
      listening.abort();
      pause();
    };
  }, []);

  const steer = (action: 'touch' | 'drag' | 'lift') => (event: PointerEvent) => {
    if (action === 'touch') canvas.current!.setPointerCapture(event.pointerId);
    input[action](event);
    stick.value = input.stick && { ...input.stick };
  };
  return (
    <div class="viewport">
      <canvas
        ref={canvas}
        tabIndex={-1}
        role="application"
        aria-label={words.value.labels.canvas}
        onPointerDown={steer('touch')}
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
      {phase.value === 'playing' ? <DoorButton /> : <Curtain key={phase.value} />}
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

function Curtain(): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  const [isArmed, setArmed] = useState(phase.value !== 'over');
  const { labels, curtains } = words.value;
  const { hearts, score } = game.value;
  const moment =
    phase.value === 'ready' || phase.value === 'paused' ? phase.value : hearts > 0 ? 'won' : 'lost';
  const [title, text, action] = curtains(mode.value, count.value, formatNumber(score))[moment];
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), LAST_GASP_MILLISECONDS);
    return () => clearTimeout(timer);
  }, []);
  useEffect(() => {
    const wasPlaying = phase.value !== 'ready' && document.activeElement instanceof HTMLCanvasElement;
    if (isArmed && wasPlaying) button.current!.focus({ preventScroll: true });
  }, [isArmed]);
  return (
    <div class="curtain">
      <h1 id="curtain-title">{title}</h1>
      <p id="curtain-text">{text}</p>
      <button
        aria-describedby="curtain-title curtain-text"
        class="primary"
        ref={button}
        disabled={!isArmed}
        onClick={play}
      >
        <Icon name="play" /> {action}
      </button>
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
    </div>
  );
}
