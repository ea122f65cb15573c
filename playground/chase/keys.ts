import { game, input, pause, phase, play } from './state.js';

/** The control that the keyboard was used to reach. One that was clicked has the focus too, but not the keys. */
let reached: Element | undefined;

function isForControl({ target, code }: KeyboardEvent): boolean {
  const control = target as Element;
  if (code !== 'Space') return control === reached && control.matches('[type=range], [type=radio]');
  return control.matches(control === reached ? 'button, [type=checkbox]' : '.curtain button');
}

function onKeyDown(event: KeyboardEvent, canvas: HTMLCanvasElement): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.code === 'Escape' || event.code === 'KeyP') return phase.value === 'paused' ? play() : pause();
  if (event.code === 'KeyX' && phase.value === 'playing') return game.value.shove();
  const isSpace = event.code === 'Space';
  if (!(isSpace || input.steers(event)) || isForControl(event)) return;
  event.preventDefault();
  if (phase.value === 'over') return;
  // A browser may work a control as the key comes up, whatever was done as it went down.
  canvas.focus({ preventScroll: true });
  if (!isSpace) input.press(event);
  if (phase.value !== 'playing') play();
  else if (isSpace && !event.repeat) game.value.shutDoor();
}

/** Gives the keyboard to the game until the signal aborts. */
export function listenForKeys(canvas: HTMLCanvasElement, until: { signal: AbortSignal }): void {
  const onFocus = ({ target }: FocusEvent): void => {
    reached = target instanceof Element && target.matches(':focus-visible') ? target : undefined;
  };
  addEventListener('focusin', onFocus, until);
  addEventListener('pointerdown', () => (reached = undefined), until);
  addEventListener('keydown', (event) => onKeyDown(event, canvas), until);
  addEventListener('keyup', (event) => input.release(event), until);
}
