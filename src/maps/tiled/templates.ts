import { UnreadFile } from '../external-files.js';
import { isBlocking } from '../names.js';
import type { Library } from './library.js';
import type { WallRules } from './wall-rules.js';

/** Keeps track of the templates that cannot be read, since any of them may have made its objects solid. */
export class Templates {
  /** The reason for each, by its path as the map gives it. */
  readonly missing = new Map<string, string>();
  private readonly unsettled = new Set<string>();
  private solid = false;
  private harmless = false;
  private readonly library: Library;
  private readonly rules: WallRules;

  constructor(library: Library, rules: WallRules) {
    this.library = library;
    this.rules = rules;
  }

  async canRead(path: string): Promise<boolean> {
    try {
      await this.library.template(path);
      return true;
    } catch (error) {
      if (!(error instanceof UnreadFile)) throw error;
      this.missing.set(path, error.message);
      return false;
    }
  }

  /** Notes whether an object that has a template blocks, as far as that is known. */
  note(path: string, blocks: boolean | undefined): void {
    if (this.missing.has(path)) {
      if (blocks === undefined && this.rules.heedsTemplates && !this.rules.signs.ignores(path))
        this.unsettled.add(path);
    } else if (blocks) this.solid = true;
    else this.harmless = true;
  }

  /** A template's name speaks for it, and failing that, the map's other templates do. */
  inDoubt(): string[] {
    return [...this.unsettled].filter((path) => {
      const meaning = this.rules.signs.meaningOf(path.replace(/^.*[/\\]|\.\w+$/g, ''));
      if (meaning === 'unknown') return this.solid || !this.harmless;
      return isBlocking(meaning) || meaning === 'hint' || meaning === 'scenery';
    });
  }
}
