import type { Call, Job } from './call.js';

/** The jobs that wait for a worker. Calls take turns, so one query is not held up by a long batch. */
export class Queue {
  size = 0;
  /** In the order of their turns. */
  private readonly calls = new Set<Call>();

  /** Puts jobs ahead of the others of their calls. */
  add(jobs: readonly Job[]): void {
    const live = jobs.filter(({ call }) => !call.settled);
    for (const { call } of live) this.calls.add(call);
    for (const job of live.reverse()) job.call.waiting.push(job);
    this.size += live.length;
  }

  take(count: number): Job[] {
    const taken: Job[] = [];
    // The loop meets a call again after it has gone to the back.
    for (const call of this.calls) {
      if (taken.length === count) break;
      taken.push(call.waiting.pop()!);
      this.calls.delete(call);
      if (call.waiting.length > 0) this.calls.add(call);
    }
    this.size -= taken.length;
    return taken;
  }

  drop(call: Call): void {
    if (this.calls.delete(call)) this.size -= call.waiting.length;
  }
}
