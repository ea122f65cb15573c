import type { Call, Job } from './call.js';

/** The jobs that wait for a worker. Calls take turns, so one query is not held up by a long batch. */
export class Queue {
  size = 0;
  /** Each call's jobs, last first. */
  private readonly waiting = new Map<Call, Job[]>();

  /** Puts jobs ahead of the others of their calls. */
  add(jobs: readonly Job[]): void {
    const live = jobs.filter(({ call }) => !call.settled);
    for (const { call } of live) if (!this.waiting.has(call)) this.waiting.set(call, []);
    for (const job of live.reverse()) this.waiting.get(job.call)!.push(job);
    this.size += live.length;
  }

  take(count: number): Job[] {
    const taken: Job[] = [];
    // The loop meets a call again after it has gone to the back.
    for (const [call, jobs] of this.waiting) {
      if (taken.length === count) break;
      taken.push(jobs.pop()!);
      this.waiting.delete(call);
      if (jobs.length > 0) this.waiting.set(call, jobs);
    }
    this.size -= taken.length;
    return taken;
  }

  drop(call: Call): void {
    this.size -= this.waiting.get(call)?.length ?? 0;
    this.waiting.delete(call);
  }
}
