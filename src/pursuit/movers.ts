import type { MoverGraph } from '../graph/mover-graph.js';
import { show } from '../grid/checks.js';
import { checkFields } from '../grid/saved.js';
import type { Pursuer } from './pursuer.js';

/** The kinds of mover that a game has named for a save, besides the crowd's own, which is `null`. */
export class Movers<P extends Pursuer> {
  private readonly makers = new Map<unknown, () => P>();
  private readonly names = new Map<MoverGraph, string | null>();
  private readonly noun: string;

  /** `make` checks a mover, and gives a blank member that has it. `noun` is what errors call the record. */
  constructor(own: unknown, named: unknown, noun: string, make: (mover: unknown, name: string) => P) {
    const record = checkFields(named, noun, 'a record such as { ogre, bat }');
    this.noun = noun;
    for (const [name, mover] of [...Object.entries(record), [null, own] as const]) {
      const maker = (): P => make(mover, `${noun}.${name}`);
      this.makers.set(name, maker);
      this.names.set(maker().graph, name);
    }
  }

  /** `owner` is what an error calls whoever has that mover. */
  nameOf(graph: MoverGraph, owner: string): string | null {
    if (this.names.has(graph)) return this.names.get(graph)!;
    throw new RangeError(`The mover of ${owner} has no name. Pass it in ${this.noun}, as in save({ ogre }).`);
  }

  /** A blank member with the mover that a save names. `where` is the place of that name in the save. */
  make(name: unknown, where: string): P {
    if (this.makers.has(name)) return this.makers.get(name)!();
    throw new RangeError(
      `${where} is ${show(name)}, which ${this.noun} lacks. Pass the names that save had.`,
    );
  }
}
