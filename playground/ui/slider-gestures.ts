import { historyStepOf } from './keys.js';

/** In pixels: how far a finger goes before its direction is judged. */
const SWIPE_LENGTH = 8;

interface Finger {
  from: Touch;
  /** Unset until it has gone far enough to tell. */
  does?: 'slide' | 'scroll';
  /** The change that it makes if it turns out to be a tap. */
  tap?: () => void;
}

/** Tells one use of a slider from the next, and a finger that slides it from one that scrolls past. */
export class SliderGestures {
  /** One object for the whole of a drag, or for as long as a key is held. */
  private current: object = {};
  private previous = this.current;
  private finger: Finger | undefined;

  /**
   * Makes a change if it is meant, and says whether it did. The browser moves the thumb as a finger lands, before
   * anyone knows which way that finger will go.
   */
  offer(change: (gesture: object) => void): boolean {
    const { finger, current } = this;
    const isMeant = !finger || finger.does === 'slide';
    if (isMeant) change(current);
    else finger.tap = () => change(current);
    return isMeant;
  }

  readonly listeners = {
    onPointerDown: (): void => {
      this.current = {};
    },
    onChange: (): void => {
      this.previous = this.current;
      this.current = {};
    },
    onKeyDown: (event: KeyboardEvent): void => {
      this.current = event.repeat ? this.previous : {};
      const step = historyStepOf(event);
      if (step === undefined) return;
      // Chromium's slider takes every arrow key for itself, even those for Back and Forward.
      event.preventDefault();
      history.go(step);
    },
    onTouchStart: ({ targetTouches }: TouchEvent): void => {
      this.finger = { from: targetTouches[0] };
    },
    onTouchMove: ({ targetTouches: [to] }: TouchEvent): void => {
      if (!this.finger) return;
      const across = Math.abs(to.clientX - this.finger.from.clientX);
      const down = Math.abs(to.clientY - this.finger.from.clientY);
      if (Math.max(across, down) >= SWIPE_LENGTH) this.finger.does ??= across > down ? 'slide' : 'scroll';
    },
    onTouchEnd: (): void => {
      if (!this.finger?.does) this.finger?.tap?.();
      this.finger = undefined;
    },
    onTouchCancel: (): void => {
      this.finger = undefined;
    },
  };
}
