import { quote } from '../errors.js';
import { type Meaning, meaningOf } from '../names.js';
import type { TiledOptions, TiledSurvey } from '../types.js';
import { type Reading, readWith, type Source } from './reading.js';
import { surveyLayers } from './survey.js';

/** Each trial reads the whole map, so only the likeliest few of each kind get one. */
const MOST_TRIALS = 4;
/** A layer that leaves fewer open cells than this for each wall is a floor with a few holes in it. */
const LEAST_OPEN = 1 / 20;
/** The likeliest to hold walls comes first. */
const PROSPECTS: Meaning[] = ['collision', 'wall', 'hint', 'scenery', 'unknown', 'item', 'floor'];

/** Options that have been tried on the map, as a user would write them. */
export interface Advice {
  text: string;
  reading: Reading;
}

/** Finds options that work on a map, by trying them. */
export class Adviser {
  private readonly source: Source;
  private readonly options: TiledOptions;
  private surveyed: Promise<TiledSurvey> | undefined;

  constructor(source: Source, options: TiledOptions) {
    this.source = source;
    this.options = options;
  }

  survey(): Promise<TiledSurvey> {
    return (this.surveyed ??= surveyLayers(this.source.layers));
  }

  /** The commonest first. */
  async commonTiles(): Promise<TiledSurvey['tiles']> {
    return [...(await this.survey()).tiles].sort((a, b) => b.count - a.count);
  }

  /** Gives advice only if the map then loads, with something in the way and room to walk. */
  async check(more: TiledOptions): Promise<Advice | undefined> {
    const options = { ...this.options, ...more };
    const reading = await readWith(this.source, options).catch(() => undefined);
    if (reading === undefined || reading.open <= reading.walls * LEAST_OPEN) return undefined;
    const { walls, fences, marked, doubts } = reading;
    if (more.walls ? walls + fences === 0 : !marked && options.empty !== 'wall') return undefined;
    if (doubts.claims.length > 0) return undefined;
    if (doubts.templates.length > 0)
      return this.check({ ...more, ignore: [...(options.ignore ?? []), ...doubts.templates] });
    return doubts.empty ? this.check({ ...more, empty: 'floor' }) : { text: textOf(more), reading };
  }

  /** The layers that are likeliest to be the walls. Those that show solid things are named together. */
  async layers(): Promise<Advice | undefined> {
    const filled = (await this.survey()).layers.filter(({ count }) => count > 0).map(({ name }) => name);
    const ranked = byProspect(filled.reverse());
    const solid = ranked.filter((name) => PROSPECTS.indexOf(meaningOf(name)) < PROSPECTS.indexOf('unknown'));
    const choices = solid.length > 1 ? [solid.reverse(), ...ranked] : ranked;
    return this.firstOf(choices.map((layer) => ({ walls: { layer } })));
  }

  property(names: readonly string[]): Promise<Advice | undefined> {
    return this.firstOf(byProspect(names).map((property) => ({ walls: { property } })));
  }

  /** The commonest tile is taken for the floor, and the next for a wall. */
  async tiles(): Promise<Advice | undefined> {
    const common = await this.commonTiles();
    return this.firstOf(
      [...common.slice(1), ...common.slice(0, 1)].map(({ gid }) => ({ walls: { tiles: [gid] } })),
    );
  }

  private async firstOf(choices: readonly TiledOptions[]): Promise<Advice | undefined> {
    for (const choice of choices.slice(0, MOST_TRIALS)) {
      const advice = await this.check(choice);
      if (advice !== undefined) return advice;
    }
    return undefined;
  }
}

function byProspect(names: readonly string[]): string[] {
  const meanings = names.map(meaningOf);
  return PROSPECTS.flatMap((meaning) => names.filter((_, at) => meanings[at] === meaning));
}

function textOf(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (Array.isArray(value)) return `[${value.map(textOf).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const parts = Object.entries(value)
    .filter(([, each]) => each !== undefined)
    .map(([key, each]) => (key === 'walls' ? `walls: { ${textOf(each)} }` : `${key}: ${textOf(each)}`));
  return parts.join(', ');
}
