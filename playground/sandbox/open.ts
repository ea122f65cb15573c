import { signal } from '@preact/signals';
import type { MapOptions } from 'gridchase/maps';
import { route } from '../shell/route.js';
import { answersIn, labelOf, questionIn } from './advice.js';
import type { Words } from './english.js';
import { record, scene } from './history.js';
import { checkIsMap, mapAmong, type MapFile, mapFileOf, NotAMap, readMap } from './map-file.js';
import { warn } from './notice.js';
import { type Line, Problem } from './problem.js';
import { gridOf } from './scene.js';
import { decodeScene } from './share-link.js';
import { type Draft, withNewFile, withRereading } from './source.js';
import { borrowed } from './store.js';

/** A map that could not be opened, but that other options or more files may open. */
export const unopened = signal<MapFile>();
let latestRequest = 0;

/** Loading takes time, so it gives a change to make to the scene as that stands afterwards. */
type Load = () => Promise<(current: Draft) => Draft>;

/** A map that the library refused, perhaps with a question. */
class Refusal extends Error {
  readonly file: MapFile;

  constructor(file: MapFile, cause: Error) {
    super(cause.message, { cause });
    this.file = file;
  }
}

/** Makes one step to undo. If loading fails, or something else is opened meanwhile, nothing changes. */
async function open(load: Load, failure: Line = ({ alerts }) => alerts.file): Promise<void> {
  const request = ++latestRequest;
  try {
    const edit = await load();
    if (request !== latestRequest) return;
    const next = edit(scene.value);
    gridOf(next.world);
    record(next);
    const { warnings = [] } = next.source ?? {};
    if (warnings.length > 0) warn(({ alerts }) => alerts.incomplete, warnings);
  } catch (error) {
    if (request === latestRequest) report(failure, error);
  }
}

function report(failure: Line, error: unknown): void {
  if (error instanceof NotAMap)
    warn(error.say, error.cause ?? new Problem(({ problems }) => problems.formats));
  else if (error instanceof Refusal) {
    const answers = answersIn(error.message).map((options) => ({
      label: (words: Words) => labelOf(options, words),
      choose: () => reread(error.file, () => options),
    }));
    warn(failure, questionIn(error.message), answers);
  } else warn(failure, error);
}

/** Reads `file`, which is new, or is `earlier` with other options or more files. */
async function loadFile(file: MapFile, earlier?: MapFile): ReturnType<Load> {
  const isOpen = earlier !== undefined && earlier !== unopened.value;
  const reading = await readMap(file).catch(async (error: Error) => {
    if (!earlier) await checkIsMap(file);
    if (!isOpen && file.choices.format !== 'unknown') unopened.value = file;
    throw error instanceof Problem ? error : new Refusal(file, error);
  });
  if (!isOpen) unopened.value = undefined;
  return (current) =>
    isOpen && current.source?.file.text === file.text
      ? withRereading(current, current.source, reading)
      : withNewFile(current, reading);
}

/** `options` may throw, as what was typed may make no sense. */
export function reread(file: MapFile, options: () => MapOptions): void {
  void open(() => loadFile({ ...file, options: { ...file.options, ...options() } }, file));
}

export function openFiles(dropped: readonly File[]): void {
  if (dropped.length === 0) return;
  if (route.value.tab !== 'sandbox') location.hash = 'sandbox';
  void open(async () => {
    const known = [unopened.value, scene.value.source?.file].filter((file) => file !== undefined);
    const { file, earlier } = await mapAmong(dropped, known);
    return loadFile(file, earlier);
  });
}

async function loadServedMap(): ReturnType<Load> {
  const response = await fetch('map.json');
  if (!response.ok) throw new Problem(({ problems }) => problems.server(response.status));
  const served = (await response.json()) as {
    name: string;
    text: string;
    files?: Record<string, string>;
    options?: MapOptions;
  };
  const { name, text, files = {}, options } = served;
  return loadFile(await mapFileOf(name, text, new Map(Object.entries(files)), options));
}

async function loadLink(shared: string): ReturnType<Load> {
  const linked = await decodeScene(shared);
  borrowed.add(linked);
  unopened.value = undefined;
  return () => linked;
}

/** Opens maps from the server, from share links and from drops, for as long as the page lives. */
export function listenForMaps(): void {
  route.subscribe(({ shared, isServed }) => {
    if (shared !== undefined)
      void open(
        () => loadLink(shared),
        ({ alerts }) => alerts.link,
      );
    else if (isServed) void open(loadServedMap);
  });
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFiles([...event.dataTransfer.files]);
  });
}
