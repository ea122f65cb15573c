import type { Event, Facts, Method } from './frames.js';
import type { Piece } from './puzzle.js';

type Lines<Name extends string> = Record<Name, string>;

/** Everything that the lesson says, in one language. Text between pairs of asterisks is set in bold. */
export interface Words {
  chapters(facts: Facts): { title: string; text: string[]; task: string }[];
  beeline: Lines<'repeat' | 'stride' | 'stuck'>;
  code: Lines<'begin' | 'repeat' | 'found' | 'walk' | 'neighbours' | 'exhausted'>;
  bfs: Lines<'pick' | 'test' | 'open'>;
  astar: Lines<'pick' | 'test' | 'open'>;
  pieces: Lines<Piece>;
  labels: Lines<
    | 'chapters'
    | 'next'
    | 'previous'
    | 'sandbox'
    | 'map'
    | 'help'
    | 'keys'
    | 'reset'
    | 'rewind'
    | 'play'
    | 'pause'
    | 'forward'
    | 'back'
    | 'step'
    | 'open'
    | 'closed'
    | 'cell'
    | 'parent'
    | 'empty'
    | 'noLists'
    | 'code'
    | 'g'
    | 'h'
    | 'f'
  >;
  /** The sentence that says what has just happened, and why. */
  tell(event: Event, method: Method): string;
}
