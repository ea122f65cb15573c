import { signal } from '@preact/signals';
import type { MapOptions } from 'gridchase/maps';
import { route } from '../shell/route.js';
import { answersIn, labelOf, questionIn } from './advice.js';
import type { Words } from './english.js';
import { record, scene } from './history.js';
import { checkIsMap, mapAmong, type MapFile, mapFileOf, NotAMap, readMap } from './map-file.js';
import { ask, warn } from './notice.js';
import { type Line, Problem } from './problem.js';
import { unpackDrawing } from './saved-drawing.js';
import { gridOf } from './scene.js';
import { decodeScene } from './share-link.js';
import { type Draft, newDrawing, withNewFile, withRereading } from './source.js';

/** A map that could not be opened, but that other options or more files may open. */
export const unopened = signal<MapFile>();
let latestRequest = 0;
/** The last change to the open file that was refused. It may only have lacked a file, such as another level. */
let refusedChange: Refusal | undefined;

/** Loading takes time, so it gives a change to make to the scene as that stands afterwards. */
type Load = () => Promise<(current: Draft) => Draft>;

/** A map that the library refused, perhaps with a question. */
class Refusal extends Error {
  readonly file: MapFile;
  /** The file as it is open now, if this was a change to it. */
  readonly asOpen: MapFile | undefined;

  constructor(file: MapFile, asOpen: MapFile | undefined, cause: Error) {
    super(cause.message, { cause });
    this.file = file;
    this.asOpen = asOpen;
  }
}

function openFile(): MapFile | undefined {
  return scene.value.source?.file;
}

function isSameMap(a: MapFile, b: MapFile | undefined): boolean {
  return a.name === b?.name && a.text === b.text;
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
  else if (!(error instanceof Refusal)) warn(failure, error);
  else if (error.asOpen || error.file === unopened.value) askAbout(error);
  else warn(failure, error);
}

function askAbout(refusal: Refusal): void {
  const { file, asOpen, message } = refusal;
  if (asOpen) refusedChange = refusal;
  const answers = answersIn(message).map((options) => ({
    label: (words: Words) => labelOf(options, words),
    choose: () => reread(file, () => options),
  }));
  const isDue = (): boolean => (asOpen ? asOpen === openFile() : file === unopened.value);
  // The library's message begins with the file's name, which the page shows already.
  const question = questionIn(message.replace(`${file.name}: `, ''));
  ask(headingFor(file, asOpen !== undefined), question, answers, isDue);
}

function headingFor({ name }: MapFile, isOpen: boolean): Line {
  return ({ alerts }) => (isOpen ? alerts.notChanged : alerts.notOpen(name));
}

/** Reads `file`, which is new, or is `earlier` with other options or more files. */
async function loadFile(file: MapFile, earlier?: MapFile): ReturnType<Load> {
  const isOpen = earlier !== undefined && earlier !== unopened.value;
  const reading = await readMap(file).catch(async (error: Error) => {
    if (!earlier) await checkIsMap(file);
    if (!isOpen && file.choices.format !== 'unknown') unopened.value = file;
    throw error instanceof Problem ? error : new Refusal(file, isOpen ? openFile() : undefined, error);
  });
  if (!isOpen) unopened.value = undefined;
  return (current) =>
    current.source && isSameMap(file, current.source.file)
      ? withRereading(current, current.source, reading)
      : withNewFile(current, reading);
}

/** `options` may throw, as what was typed may make no sense. */
export function reread(file: MapFile, options: () => MapOptions): void {
  const load: Load = () => loadFile({ ...file, options: { ...file.options, ...options() } }, file);
  void open(load, headingFor(file, file !== unopened.value));
}

/** Begins another drawing on the same file. */
export function openWithoutEdits(file: MapFile): void {
  void open(async () => {
    const reading = await readMap(file);
    return (current) => withNewFile(current, reading);
  });
}

export function openFiles(dropped: readonly File[]): void {
  if (dropped.length === 0) return;
  if (route.value.tab !== 'sandbox') location.hash = 'sandbox';
  void open(async () => {
    const known = [unopened.value, changeAwaiting(dropped) ?? openFile()].filter(
      (file) => file !== undefined,
    );
    const { file, earlier } = await mapAmong(dropped, known);
    const same = earlier ? undefined : known.find((other) => isSameMap(file, other));
    // A map that is dropped again keeps its options, and the files that came with it before.
    if (same) return loadFile({ ...same, files: new Map([...same.files, ...file.files]) }, same);
    return loadFile(file, earlier);
  });
}

/** The open file with the change that was refused for want of one of these. */
function changeAwaiting(dropped: readonly File[]): MapFile | undefined {
  if (!refusedChange || refusedChange.asOpen !== openFile()) return undefined;
  const { file, message } = refusedChange;
  return dropped.some(({ name }) => message.includes(name)) ? file : undefined;
}

/** Opens a drawing that the browser has kept. */
export function openDrawing(text: string): void {
  const load: Load = async () => {
    const drawing = await unpackDrawing(text);
    return () => drawing;
  };
  void open(load, ({ alerts }) => alerts.stored);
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
  const linked = newDrawing(await decodeScene(shared), { isFromLink: true });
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
