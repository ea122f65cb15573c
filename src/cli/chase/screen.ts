import { emitKeypressEvents, type Key } from 'node:readline';
import { onExit } from 'signal-exit';
import type { Host } from '../terminal.js';

/** Hide the cursor and stop long lines from wrapping, and the reverse. */
const ENTER = '\x1b[?25l\x1b[?7l';
const LEAVE = '\x1b[0m\x1b[?7h\x1b[?25h';
const ENTER_ALTERNATE = '\x1b[?1049h';
const LEAVE_ALTERNATE = '\x1b[?1049l';

/** A terminal that is borrowed for an animation, and given back as it was however the process ends. */
export interface Screen {
  draw(lines: readonly string[]): void;
  close(): void;
}

/** A `whole` screen leaves no trace. Otherwise frames are drawn from the cursor down, and the last stays. */
export function borrowScreen({ stdin, stdout }: Host, whole: boolean, onKey: (key: Key) => void): Screen {
  let isHeld = false;
  // How far the cursor is below the top of the last frame.
  let height = 0;
  const suspend = (): void => stop(process.pid);
  const forgetExit = onExit(release);
  if (stdin.isTTY) emitKeypressEvents(stdin);
  take();
  return {
    draw(lines) {
      const home = whole ? '\x1b[H' : height > 0 ? `\r\x1b[${height}A` : '\r';
      stdout.write(`${home}${lines.map((line) => `\x1b[2K${line}\r\n`).join('')}\x1b[J`);
      height = lines.length;
    },
    close() {
      release();
      forgetExit();
    },
  };

  function take(): void {
    isHeld = true;
    height = 0;
    process.on('SIGTSTP', suspend);
    if (stdin.isTTY) stdin.setRawMode!(true).on('keypress', pressed).resume();
    stdout.write((whole ? ENTER_ALTERNATE : '') + ENTER);
  }

  function release(): void {
    if (!isHeld) return;
    isHeld = false;
    stdout.write(LEAVE + (whole ? LEAVE_ALTERNATE : ''));
    if (stdin.isTTY) stdin.off('keypress', pressed).pause().setRawMode!(false);
    process.off('SIGTSTP', suspend);
  }

  function pressed(_text: string | undefined, key: Key): void {
    // Raw mode turns Ctrl-Z into a key. It is meant for the whole job, with any npm or npx that started us.
    if (key.ctrl && key.name === 'z' && process.platform !== 'win32') stop(0);
    else onKey(key);
  }

  /** Gives the terminal back until the shell's `fg`. */
  function stop(pid: number): void {
    release();
    process.kill(pid, 'SIGTSTP');
    take();
  }
}
