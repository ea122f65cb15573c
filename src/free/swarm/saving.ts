import { checkCount, refuse } from '../../grid/checks.js';
import type { Geometry } from '../../grid/geometry.js';
import { getOrAdd } from '../../grid/get-or-add.js';
import { checkText, type Reader, readList, rowOf, type Saved, type Unchecked } from '../../grid/saved.js';
import { between, MOST, oneOf, readFields, readFlag, wholeBetween } from '../../pursuit/records.js';
import type { SaveFields } from '../../pursuit/saving.js';
import { FARTHEST, readPoint } from '../points.js';
import type { Loads } from './congestion.js';
import type { Group } from './formation.js';
import type { Particle } from './particle.js';
import { ENDINGS } from './plan.js';
import { MOST_STALL } from './resting.js';

export const SWARM_VERSION = 2;

/** What `Swarm.save` gives: plain data, to be kept whole. */
export type SavedSwarm = Saved<'swarm'>;

type Fields = Readonly<Record<string, Reader<unknown>>>;

const anyPlace = /* @__PURE__ */ between(-FARTHEST, FARTHEST);
const finite = /* @__PURE__ */ between(-MOST, MOST);
const amount = /* @__PURE__ */ between(0);
const unit = /* @__PURE__ */ between(-1, 1);
const whole = /* @__PURE__ */ wholeBetween(-MOST);

/** What a body has in every version. */
const MOTION: Fields = {
  x: anyPlace,
  y: anyPlace,
  mass: /* @__PURE__ */ between(Number.MIN_VALUE),
  velocityX: finite,
  velocityY: finite,
  knockX: anyPlace,
  knockY: anyPlace,
  pause: amount,
};

/** How it fares among others, and its plan. From version 1, these start afresh. */
const PROGRESS: Fields = {
  targetX: anyPlace,
  targetY: anyPlace,
  heldUp: /* @__PURE__ */ between(0, 1),
  stall: /* @__PURE__ */ between(0, MOST_STALL),
  circling: amount,
  leaning: amount,
  struggle: (value = 0, name) => amount(value, name),
  driftX: unit,
  driftY: unit,
  veer: unit,
  rank: amount,
  movesUp: readFlag,
  isTouched: readFlag,
};

const PLAN: Fields = {
  x: anyPlace,
  y: anyPlace,
  later: (value, name) => readList(value, name, readPoint),
  beyond: amount,
  outX: finite,
  outY: finite,
  ending: /* @__PURE__ */ oneOf(ENDINGS),
  targetIndex: /* @__PURE__ */ wholeBetween(-1, 2 ** 30),
  targetX: anyPlace,
  targetY: anyPlace,
  isDirect: readFlag,
  isCutOff: readFlag,
  isBarred: readFlag,
  dueIn: finite,
};

/** A group is saved as its place in `groups`, or -1 for none. */
export function saveMotion(body: Particle, groups: readonly Group[], saveFields: SaveFields): Unchecked {
  const later = body.plan.later.map(({ x, y }) => ({ x: x + 0, y: y + 0 }));
  return {
    ...saveFields(body, Object.keys(MOTION)),
    ...saveFields(body, Object.keys(PROGRESS)),
    ...(body.graph.geometry.isStacked && { z: body.z, targetZ: body.targetZ }),
    plan: { ...saveFields(body.plan, Object.keys(PLAN)), later },
    group: groups.indexOf(body.group!),
  };
}

/** Fills in a blank body. */
export function readMotion(
  body: Particle,
  saved: Unchecked,
  name: string,
  version: unknown,
  groups: Group[],
): void {
  readFields(saved, name, MOTION, body);
  const { geometry } = body.graph;
  const readFloor = (key: string): number =>
    geometry.isStacked || key in saved ? checkCount(saved[key], `${name}.${key}`, 0, geometry.floors - 1) : 0;
  body.z = readFloor('z');
  const { x, y } = body.space.toCells(body);
  if (geometry.indexAt(Math.floor(x), Math.floor(y), body.z) < 0)
    refuse(name, `(${body.x}, ${body.y})`, 'at a point on the grid', 'string');
  body.placeAt(body);
  if (version === 1) return;
  readFields(saved, name, PROGRESS, body);
  body.targetZ = readFloor('targetZ');
  const group = checkCount(saved.group, `${name}.group`, -1, groups.length);
  if (group >= 0 && body.intended.aim === 'walk') body.group = groups[group] ??= { speed: 0, wayLeft: 0 };
  readFields(saved.plan, `${name}.plan`, PLAN, body.plan);
}

/** A cell has a row for each of its blockers. */
export function saveCongestion(layers: ReadonlyMap<string, Loads>, geometry: Geometry): unknown[] {
  return [...layers].flatMap(([layer, loads]) =>
    [...loads].flatMap(([cell, { load, blockers }]) => {
      const { x, y, z } = geometry.cellAt(cell);
      return blockers.map((blocker) => [layer, x, y, load, blocker, ...(z === undefined ? [] : [z])]);
    }),
  );
}

/** Cells that a window has slid away from are left out. */
export function readCongestion(saved: unknown, geometry: Geometry): Map<string, Loads> {
  const readBlocker: Reader<string | boolean> = (value, name) =>
    typeof value === 'string' ? value : readFlag(value, name);
  const layers = new Map<string, Loads>();
  const rows = readList(
    saved,
    'saved.congestion',
    rowOf<[string, number, number, number, string | boolean, number]>([
      checkText,
      whole,
      whole,
      between(0, FARTHEST),
      readBlocker,
      (z = 0, name) => whole(z, name),
    ]),
  );
  for (const [layer, x, y, load, blocker, z] of rows) {
    if (!geometry.contains(x, y, z)) continue;
    const loads = getOrAdd(layers, layer, (): Loads => new Map());
    getOrAdd(loads, geometry.indexOf({ x, y, z }, 'cell'), () => ({ load, blockers: [] })).blockers.push(
      blocker,
    );
  }
  return layers;
}
