import { ARROWS } from '../ui/cells.js';
import { isBrowserShortcut } from '../ui/keys.js';
import { game, input, pause, phase, play } from './state.js';

/** The control that the keyboard was used to reach. One that was clicked has the focus too, but not the keys. */
let reached: Element | undefined;

function isForControl({ target, code, key }: KeyboardEvent): boolean {
  const control = target as Element;
  if (key === 'Enter') return control.matches('a, button');
  if (control !== reached) return false;
  if (code === 'Space') return control.matches('button, [type=checkbox]');
  return code in ARROWS && control.matches('[type=range], [type=radio]');
}

/** Only Enter leaves the result: the keys of the game are still being hit as a round ends. */
function onPress(event: KeyboardEvent): void {
  const { code, key } = event;
  if (code === 'Escape' || code === 'KeyP') return phase.value === 'paused' ? play() : pause();
  if (phase.value === 'playing') {
    if (code === 'Space') game.value.shutDoor();
    if (code === 'KeyX') game.value.shove();
  } else if (key === 'Enter' || (phase.value !== 'over' && (code === 'Space' || input.steers(event)))) {
    play();
  }
}

function onKeyDown(event: KeyboardEvent, canvas: HTMLCanvasElement): void {
  if (isBrowserShortcut(event) || isForControl(event)) return;
  if (event.code === 'Space' || input.steers(event)) {
    event.preventDefault();
    // A browser may work a control as the key comes up, whatever was done as it went down.
    canvas.focus({ preventScroll: true });
  }
  if (input.steers(event) && phase.value !== 'over') input.press(event);
  // A key that is held steers, and does nothing else twice.
  if (!event.repeat) onPress(event);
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
