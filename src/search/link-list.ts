import { boxOf, Metric } from '../graph/metric.js';
import { perTerrain, type Terrain } from '../graph/terrain.js';

/** Where a link's facts lie among its numbers: its ends in drawn coordinates, its cost, and the walk between its ends. */
export const FROM_U = 0;
export const FROM_V = 1;
export const TO_U = 2;
export const TO_V = 3;
export const COST = 4;
export const LENGTH = 5;
export const LINK_SIZE = 6;

/** With more cells than this to take in, listing the links afresh is quicker than moving the list for each. */
const MOST_CHANGES = 64;
const MOST_ARGUMENTS = 4096;

/** A mover's links in one list of numbers, which follows edits. It is sorted by entrance, so their order leaves no trace. */
class LinkList {
  readonly metric: Metric;
  readonly links: number[] = [];
  /** The cell that each link leaves. */
  private readonly entrances: number[] = [];
  private readonly terrain: Terrain;
  private version = -1;

  constructor(terrain: Terrain) {
    const { geometry, rules } = terrain;
    this.terrain = terrain;
    this.metric = Metric.ofWalks(geometry, rules);
  }

  update(): this {
    const { terrain, links, entrances } = this;
    const { edits } = terrain;
    if (this.version === edits.version) return this;
    const changed = new Set<number>();
    const isKnown = edits.remembers(this.version);
    for (let at = this.version; isKnown && at < edits.version; at++)
      if (edits.oldValueAt(at).links !== terrain.linksAt(edits.cellAt(at))) changed.add(edits.cellAt(at));
    if (isKnown && changed.size <= MOST_CHANGES) {
      for (const cell of changed) this.relist(cell);
    } else {
      links.length = entrances.length = 0;
      for (const cell of Int32Array.from(terrain.links.keys()).sort()) this.append(cell);
    }
    this.version = edits.version;
    return this;
  }

  private append(cell: number): void {
    const { geometry } = this.terrain;
    const entrance = boxOf(geometry, cell);
    for (const { to, cost } of this.terrain.linksAt(cell).leaving) {
      const exit = boxOf(geometry, to);
      this.links.push(entrance.u, entrance.v, exit.u, exit.v, cost, this.metric.between(cell, to));
      this.entrances.push(cell);
    }
  }

  /** Appends a cell's links as they are now, and moves them into the place of its old ones. */
  private relist(cell: number): void {
    const { links, entrances } = this;
    let first = 0;
    while (first < entrances.length && entrances[first] < cell) first++;
    let end = first;
    while (end < entrances.length && entrances[end] === cell) end++;
    const count = entrances.length;
    this.append(cell);
    replace(entrances, first, end, entrances.splice(count));
    replace(links, LINK_SIZE * first, LINK_SIZE * end, links.splice(LINK_SIZE * count));
  }
}

/** `splice`, for more items than a call can take. */
function replace(list: number[], first: number, end: number, items: readonly number[]): void {
  list.splice(first, end - first);
  for (let at = 0; at < items.length; at += MOST_ARGUMENTS)
    list.splice(first + at, 0, ...items.slice(at, at + MOST_ARGUMENTS));
}

export const linkListOf = perTerrain((terrain) => new LinkList(terrain));
