import type { PathOptions } from 'gridchase';
import type { Settings } from '../support/case.js';
import type { Query } from '../support/map.js';
import type { Question, Rules, Scene } from './scene.js';

/** One call to time. It is set up off the clock. */
export interface Trial {
  run: () => unknown;
  /** Throws if `run` gives a wrong answer. */
  check: () => void;
}

export interface Feature extends Rules {
  name: string;
  trial: (scene: Scene, query: Query) => Trial;
}

export type Phrase = (scene: Scene, query: Query) => Question;

/** A trial of `findPath`, which the oracle checks. */
export function asking(phrase: Phrase): Feature['trial'] {
  return (scene, query) => {
    const question = phrase(scene, query);
    return { run: () => scene.ask(question), check: () => scene.check(question) };
  };
}

export function withOptions(options?: Omit<PathOptions, 'avoid'>): Phrase {
  return (_, { from, to }) => ({ from, to, options });
}

/** A trial of any other call. */
export function calling<T>(run: () => T, isRight: (answer: T) => boolean): Trial {
  return {
    run,
    check() {
      if (!isRight(run())) throw new Error('Wrong answer: it disagrees with findPath.');
    },
  };
}

/** The sides of the small and the large map. */
export function sizesOf({ quick }: Settings): number[] {
  return [64, quick ? 128 : 1024];
}

/** There are hundreds of measurements here, so each gets a smaller share of time. */
export function briefly(settings: Settings): Settings {
  return { ...settings, passes: 1, milliseconds: settings.milliseconds / 4 };
}

/** One half is timed, and the other runs between the passes. */
export function halves<T>(items: T[]): [T[], T[]] {
  return [items.slice(0, items.length >> 1), items.slice(items.length >> 1)];
}
