import { UnreadFile } from '../external-files.js';
import type { Fields } from '../fields.js';
import { meaningOf } from '../names.js';
import type { Library, ResolvedObject } from './library.js';

/** Keeps track of the templates that cannot be read, since any of them may have made its objects solid. */
export class Templates {
  /** The reason for each, by its path as the map gives it. */
  readonly missing = new Map<string, string>();
  private readonly undecided = new Set<string>();
  /** Whether the objects of the other templates are solid: either, both or neither. */
  private readonly others = new Set<boolean>();

  /** Without its template, an object has what the map says of it. */
  async resolve(library: Library, fields: Fields, isRequired: boolean): Promise<ResolvedObject> {
    try {
      return await library.object(fields, true);
    } catch (error) {
      if (isRequired || !(error instanceof UnreadFile)) throw error;
      this.missing.set(fields.text('template', ''), error.message);
      return library.object(fields, false);
    }
  }

  /** Notes whether an object that has a template blocks, as far as that is known. */
  note(path: string, blocks: boolean | undefined): void {
    if (!this.missing.has(path)) this.others.add(blocks === true);
    else if (blocks === undefined) this.undecided.add(path);
  }

  /** One that is named for an item is no wall, and nor is any if the map's other templates make none. */
  inDoubt(): string[] {
    const isHarmless = this.others.size === 1 && this.others.has(false);
    return [...this.undecided].filter((path) => {
      const meaning = meaningOf(path.replace(/^.*[/\\]|\.\w+$/g, ''));
      return meaning === 'unknown' ? !isHarmless : meaning === 'wall' || meaning === 'collision';
    });
  }
}
