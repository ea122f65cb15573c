import { zlibSync } from 'fflate';
import { type Cell, Grid, type GridOptions } from 'gridchase';
import { Problem } from './problem.js';
import {
  addJoins,
  ALGORITHMS,
  checkLimit,
  checkSize,
  type Edge,
  LIMITS,
  type Link,
  type Scene,
  type Settings,
  worldFrom,
} from './scene.js';
import { toText } from './text-map.js';

// The format is set out in docs/playground.md. Links and stored drawings outlive releases: a new field must
// be optional, and any other change needs a new version, with this one still read.
const VERSION = '1';
const LONGEST_LINK = 1_000_000;
const LARGEST_JSON = 32 * 2 ** 20;

interface Version1 extends Pick<GridOptions, 'costs' | 'layout' | 'wrap' | 'origin'> {
  name: string;
  rows: string[];
  links: readonly Link[];
  edges: readonly Edge[];
  idleEdges?: readonly Edge[];
  [setting: string]: unknown;
}

/** The part of a share link that follows `#sandbox/`. */
export function encodeScene(scene: Scene): string {
  return checkLength(packScene(scene));
}

export async function decodeScene(shared: string): Promise<Scene> {
  return unpackScene(checkLength(shared));
}

function checkLength(shared: string): string {
  if (shared.length <= LONGEST_LINK) return shared;
  throw new Problem(({ problems }) => problems.longLink);
}

/** A link's text, of any length. */
export function packScene(scene: Scene): string {
  const { world, start, goal, moves, corners, size, shape, algorithms, smooth, field, range, sight, radius } =
    scene;
  // They are named one by one, since a scene may come with things that are not for sharing, such as its file.
  const settings: Settings = {
    start,
    goal,
    moves,
    corners,
    size,
    shape,
    algorithms,
    smooth,
    field,
    range,
    sight,
    radius,
  };
  const { name, layout, wrap, origin, links, edges, idleEdges } = world;
  const saved: Version1 = { name, ...toText(world), layout, wrap, origin, links, edges, ...settings };
  if (idleEdges.length > 0) saved.idleEdges = idleEdges;
  const packed = packJson(saved);
  if (packed === undefined) throw new Problem(({ problems }) => problems.largeLink);
  return `${VERSION}.${packed}`;
}

/**
 * JSON, compressed as zlib, in base64url; or nothing, if `unpackJson` would refuse its size. It does not wait for
 * the browser's compressor, as a closing page cannot.
 */
export function packJson(value: unknown): string | undefined {
  const json = new TextEncoder().encode(JSON.stringify(value));
  if (json.length > LARGEST_JSON) return undefined;
  const base64 = btoa(Array.from(zlibSync(json), (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export async function unpackScene(packed: string): Promise<Scene> {
  const [, version, base64] = /^(\d{1,6})\.(.*)$/.exec(packed) ?? [];
  if (version === undefined) throw new Problem(({ problems }) => problems.noVersion);
  if (version !== VERSION) throw new Problem(({ problems }) => problems.version(version, VERSION));
  return sceneFrom(await unpackJson<Version1>(base64));
}

export async function unpackJson<T>(base64: string): Promise<T> {
  let size = 0;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const limited = new WritableStream<Uint8Array<ArrayBuffer>>({
    write(chunk, controller) {
      size += chunk.length;
      if (size > LARGEST_JSON) controller.error();
      else chunks.push(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(base64.replaceAll('-', '+').replaceAll('_', '/')), (byte) =>
      byte.charCodeAt(0),
    );
    await new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).pipeTo(limited);
    return JSON.parse(await new Blob(chunks).text()) as T;
  } catch (cause) {
    throw new Problem(({ problems }) => (size > LARGEST_JSON ? problems.largeLink : problems.damaged), {
      cause,
    });
  }
}

function ensure(isValid: boolean, field: string): asserts isValid {
  if (!isValid) throw new Problem(({ problems }) => problems.field(field));
}

/** Trusts nothing: the library checks the map as it builds it, and the settings are checked here. */
function sceneFrom(saved: Version1): Scene {
  ensure(Array.isArray(saved?.rows) && typeof saved.rows[0] === 'string', 'rows');
  const { name, rows, costs, layout, wrap, origin, links, edges, idleEdges = [] } = saved;
  ensure(typeof name === 'string', 'name');
  ensure(Array.isArray(links) && links.every(Boolean), 'links');
  ensure(Array.isArray(edges) && edges.every(Boolean), 'edges');
  ensure(Array.isArray(idleEdges) && idleEdges.every(Boolean), 'idleEdges');
  checkLimit('edges', edges.length + idleEdges.length);
  checkSize(rows[0].length, rows.length);
  const grid = Grid.fromText(rows.join('\n'), { costs, layout, wrap, origin });
  addJoins(grid, links, edges);

  const oneOf = <const T>(field: string, choices: readonly T[], value = saved[field]): T => {
    ensure(choices.includes(value as T), field);
    return value as T;
  };
  const whole = (field: string, least: number, most: number, value = saved[field]): number => {
    ensure(Number.isInteger(value) && Number(value) >= least && Number(value) <= most, field);
    return Number(value);
  };
  const cell = (field: string, value = saved[field]): Cell => {
    const { x, y } = (value ?? {}) as Cell;
    ensure(Number.isInteger(x) && Number.isInteger(y) && grid.contains({ x, y }), field);
    return { x, y };
  };
  const idle = idleEdges.map(({ from, to }) => ({
    from: cell('idleEdges', from),
    to: cell('idleEdges', to),
  }));
  const { algorithms, sight = 0, radius = 0 } = saved;
  ensure(typeof radius === 'number' && radius >= 0 && radius <= LIMITS.radius, 'radius');
  ensure(Array.isArray(algorithms) && [1, 2].includes(algorithms.length), 'algorithms');
  return {
    world: { ...worldFrom(grid, name), idleEdges: idle },
    start: cell('start'),
    goal: cell('goal'),
    moves: oneOf('moves', [4, 8]),
    corners: oneOf('corners', ['avoid', 'cut', 'squeeze']),
    size: whole('size', 1, LIMITS.body),
    shape: oneOf('shape', [undefined, 'few-turns', 'line']),
    algorithms: algorithms.map((algorithm) => oneOf('algorithms', ALGORITHMS, algorithm)),
    smooth: oneOf('smooth', [true, false]),
    field: oneOf('field', [true, false]),
    range: whole('range', 0, LIMITS.range),
    sight: whole('sight', 0, LIMITS.sight, sight),
    radius,
  };
}
