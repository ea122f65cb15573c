// Vitest's own time limit is a timer, which never fires while a loop holds the thread.
import { createContext, Script } from 'node:vm';
import { Worker } from 'node:worker_threads';

/** No case is timed: this is far more than any needs. */
const limit = () => 1000 * Number(process.env.HANG_SECONDS ?? 60);

export class Hang extends Error {}

const context = createContext();
const call = new Script('run()');

/** Runs a function, and throws a `Hang` if it does not return. */
export function runOrHang(run: () => void) {
  context.run = run;
  try {
    call.runInContext(context, { timeout: limit(), displayErrors: false });
  } catch (error) {
    if (error?.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Hang(`hangs: no end after ${limit() / 1000} s. Later seeds were not run.`);
  }
}

const WATCH = `
  const { parentPort, workerData: limit } = require('node:worker_threads');
  let timer;
  parentPort.on('message', (name) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      require('node:fs').writeSync(2, name + ': hangs: no end after ' + limit / 1000 + ' s.\\n');
      process.kill(process.pid, 'SIGKILL');
    }, limit);
  });
`;

/** A loop that follows an `await` is out of `runOrHang`'s reach, so a thread names the case and ends the file's process. */
export class Watchdog {
  private readonly thread = new Worker(WATCH, { eval: true, workerData: limit(), execArgv: [] });

  startCase(name: string) {
    this.thread.postMessage(name);
  }

  async stop() {
    await this.thread.terminate();
  }
}
