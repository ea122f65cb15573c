import { MessageChannel, Worker } from 'node:worker_threads';
import { expose } from 'comlink';
import { onTestFinished } from 'vitest';
import { openPool } from '../../src/worker/pool.js';
import { Replica } from '../../src/worker/replica.js';

/** A pool on the given kind of worker. `workers` lists all that it has ever started. */
export async function poolOn(spawnOne, finder, count = 2) {
  const workers: ReturnType<typeof onThisThread>[] = [];
  const spawn = (onDeath) => workers[workers.push(spawnOne(onDeath, workers.length)) - 1];
  const pool = await openPool({ cores: 2, spawn }, finder, { workers: count });
  onTestFinished(() => pool.close());
  return { pool, workers };
}

/** The real protocol over a real channel, without the cost of a thread. Tests can watch it and break it. */
export function onThisThread(onDeath, _index?) {
  const { port1, port2 } = new MessageChannel();
  const replica = new Replica();
  const worker = {
    endpoint: port1 as never,
    updates: [] as Parameters<Replica['answer']>[0][],
    asked: 0,
    /** Runs after each batch is answered, before the answers arrive. */
    meanwhile: (): unknown => undefined,
    terminated: false,
    terminate: (): unknown => ((worker.terminated = true), port1.close()),
    crash: (): unknown => onDeath(new Error('Out of memory.')),
  };
  const spy = {
    async answer(update, questions) {
      const reply = replica.answer(update, questions);
      worker.updates.push(update);
      if (questions.length === 0) return reply;
      worker.asked += questions.length;
      await worker.meanwhile();
      return reply;
    },
  };
  expose(spy, port2 as never);
  return worker;
}

/** A real thread, running the source. */
export function onThread(onDeath) {
  const { port1, port2 } = new MessageChannel();
  const [tsx, source] = [
    '../../node_modules/tsx/dist/esm/api/index.mjs',
    '../../src/worker/node-worker.ts',
  ].map((path) => JSON.stringify(new URL(path, import.meta.url)));
  const code = `import(${tsx}).then(({ register }) => (register(), import(${source})))`;
  const thread = new Worker(code, { eval: true, execArgv: [], workerData: port2, transferList: [port2] });
  thread.on('error', onDeath).on('exit', onDeath);
  return { endpoint: port1, terminate: () => thread.terminate(), crash: () => thread.terminate() };
}
