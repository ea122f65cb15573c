import type { MapOptions } from 'gridchase/maps';
import { parseJson } from './choices.js';
import { type MapFile, mapFileOf, readMap } from './map-file.js';
import { Problem } from './problem.js';
import type { Edge, Link, Scene } from './scene.js';
import { packJson, packScene, unpackJson, unpackScene } from './share-link.js';
import { allWork, type Draft, type Source, type Work } from './source.js';

// How the browser keeps a drawing. Version 1 was the text of a share link, and version 2 is `2.` and this JSON.
// Both outlive releases: a new field must be optional, and any other change needs a new version.
const VERSION = '2';
const PREFIX = `${VERSION}.`;

/** What can be told of a drawing without unpacking it. */
export interface Summary {
  name: string;
  width: number;
  height: number;
  /** As `Date.now()` gives it. */
  savedAt: number;
  isDrawn: boolean;
  isFromLink: boolean;
  /** A packed `SavedFile`. */
  file?: string | undefined;
}

interface Version2 extends Summary {
  /** As in a share link. */
  scene: string;
  /** A packed list of `SavedWork`, if there is a file. */
  work?: string;
}

/** Here and in `SavedWork`, a cost of `null` is a wall: JSON has no `Infinity`. */
interface SavedFile {
  name: string;
  text: string;
  files: [path: string, text: string][];
  /** `cost` is what every tile costs, which is the only function that the page passes. */
  options: Omit<MapOptions, 'cost' | 'costs'> & { cost?: number; costs?: Record<string, number | null> };
}

interface SavedWork extends Pick<Work, 'start' | 'goal' | 'shape'> {
  level?: string | undefined;
  cells: [key: string, { x: number; y: number; cost: number | null }][];
  links: [key: string, Link | null][];
  edges: [key: string, Edge | null][];
}

/** The texts that stand for a drawing, best first: with its file, and without for a store that lacks the room. */
export function packDrawing(draft: Draft, savedAt: number): { whole: string | undefined; bare: string } {
  const { world, source, isDrawn, lineage } = draft;
  const { name, width, height } = world;
  const { isFromLink } = lineage;
  const saved: Version2 = { name, width, height, savedAt, isDrawn, isFromLink, scene: packScene(draft) };
  const bare = PREFIX + JSON.stringify(saved);
  if (!source) return { whole: bare, bare };
  const file = packFile(source.file);
  const work = file && packJson(savedWork(draft, source));
  return { whole: work && PREFIX + JSON.stringify({ ...saved, file, work }), bare };
}

/** Other versions tell nothing, and are taken to be somebody's work. */
export function summaryOf(text: string): Partial<Summary> {
  return { isDrawn: true, ...(text.startsWith(PREFIX) && parseJson(text.slice(PREFIX.length))) };
}

export async function unpackDrawing(text: string): Promise<Draft> {
  const [, version = '1'] = /^(\d{1,6})\./.exec(text) ?? [];
  if (version === '1')
    return { ...(await unpackScene(text)), isDrawn: true, lineage: { isFromLink: false, savedAs: text } };
  if (version !== VERSION) throw new Problem(({ problems }) => problems.version(version, VERSION));
  const {
    scene: packed,
    file,
    work,
    isDrawn = true,
    isFromLink = false,
  }: Partial<Version2> = summaryOf(text);
  if (typeof packed !== 'string') throw new Problem(({ problems }) => problems.damaged);
  const scene = await unpackScene(packed);
  const source = file && work ? await unpackSource(scene, file, work) : undefined;
  return { ...scene, source, isDrawn, lineage: { isFromLink, savedAs: text } };
}

/** A file may be large, and does not change from stroke to stroke. */
const packedFiles = new WeakMap<MapFile, string | undefined>();

function packFile(file: MapFile): string | undefined {
  if (packedFiles.has(file)) return packedFiles.get(file);
  const { name, text, options } = file;
  const files = [...file.files].filter(([path]) => path !== name);
  const packed = packJson({ name, text, files, options: { ...options, cost: options.cost && 1 } });
  packedFiles.set(file, packed);
  return packed;
}

function savedWork(scene: Scene, source: Source): SavedWork[] {
  return [...allWork(scene, source)].map(([level, { cells, links, edges, ...rest }]) => ({
    level,
    ...rest,
    cells: [...cells],
    links: [...links],
    edges: [...edges],
  }));
}

async function unpackSource({ world }: Scene, packedFile: string, packedWork: string): Promise<Source> {
  const { name, text, files, options } = await unpackJson<SavedFile>(packedFile);
  const file = await mapFileOf(name, text, new Map(files), optionsFrom(options));
  // Another release may refuse the file. The drawing does not depend on it, and other options may still read it.
  const reading = await readMap(file).catch(() => ({ file, walls: { used: [], unused: [] }, warnings: [] }));
  const levels = await unpackJson<SavedWork[]>(packedWork);
  return { ...reading, world, work: new Map(levels.map((saved) => [saved.level, workFrom(saved)])) };
}

function optionsFrom({ cost, costs, ...rest }: SavedFile['options']): MapOptions {
  const entries = Object.entries(costs ?? {}).map(([tile, given]) => [tile, given ?? Infinity] as const);
  return { ...rest, ...(cost && { cost: () => cost }), ...(costs && { costs: Object.fromEntries(entries) }) };
}

function workFrom({ start, goal, shape, cells, links, edges }: SavedWork): Work {
  return {
    start,
    goal,
    shape,
    cells: new Map(cells.map(([key, cell]) => [key, { ...cell, cost: cell.cost ?? Infinity }])),
    links: new Map(links),
    edges: new Map(edges),
  };
}
