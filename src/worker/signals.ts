import type { Call } from './call.js';

/**
 * Rejects calls when their signals abort. It gives a function that ties a call to a signal, which gives one that unties
 * it. It listens once to each signal, because Node warns of an eleventh listener.
 */
export function watchSignals(afterAbort: () => void): (signal: AbortSignal, call: Call) => () => void {
  const callsOf = new WeakMap<AbortSignal, Set<Call>>();
  function onAbort(this: AbortSignal): void {
    for (const call of callsOf.get(this)!) call.reject(this.reason);
    afterAbort();
  }
  return (signal, call) => {
    const calls = callsOf.get(signal) ?? new Set();
    callsOf.set(signal, calls.add(call));
    signal.addEventListener('abort', onAbort);
    return () => {
      calls.delete(call);
      if (calls.size === 0) signal.removeEventListener('abort', onAbort);
    };
  };
}
