import { boxOf, Metric } from '../graph/metric.js';
import { perTerrain, type Terrain } from '../graph/terrain.js';

/** Where a link's facts lie among its numbers. Its ends are in drawn coordinates. */
const ENTRANCE = 0;
export const FROM_U = 1;
export const FROM_V = 2;
export const FROM_Z = 3;
export const TO_U = 4;
export const TO_V = 5;
export const TO_Z = 6;
export const COST = 7;
/** What it costs for each step of the walk between its ends, as seen from above. */
export const RATE = 8;
export const LINK_SIZE = 9;

/** With more links than this to take in, listing them all afresh is quicker than moving the list for each cell. */
const MOST_CHANGES = 64;

/** A mover's links in one list of numbers, which follows edits. It is sorted by entrance, so their order leaves no trace. */
class LinkList {
  readonly metric: Metric;
  readonly links: number[] = [];
  /** On ground that costs no more than this, no link beats walking. Stairs that go straight up never do. */
  leastRate = Infinity;
  private readonly terrain: Terrain;
  private version = -1;

  constructor(terrain: Terrain) {
    this.terrain = terrain;
    this.metric = Metric.ofWalks(terrain.geometry, terrain.rules);
  }

  update(): this {
    const { terrain, links } = this;
    const { edits } = terrain;
    if (this.version === edits.version) return this;
    const changed: number[] = [];
    let changes = 0;
    const isKnown = edits.forEachSince(this.version, (cell, old) => {
      if (old.links === terrain.linksAt(cell)) return;
      changed.push(cell);
      changes += 1 + terrain.linksAt(cell).leaving.length;
    });
    this.version = edits.version;
    if (isKnown && changes === 0) return this;
    if (isKnown && changes <= MOST_CHANGES) {
      for (const cell of changed) this.relist(cell);
    } else {
      links.length = 0;
      for (const cell of Int32Array.from(terrain.links.keys()).sort()) this.append(cell);
    }
    let least = Infinity;
    for (let at = RATE; at < links.length; at += LINK_SIZE) if (links[at] < least) least = links[at];
    this.leastRate = least;
    return this;
  }

  private append(cell: number): void {
    const { geometry } = this.terrain;
    const entrance = boxOf(geometry, cell);
    for (const { to, cost } of this.terrain.linksAt(cell).leaving) {
      const exit = boxOf(geometry, to);
      const rate = cost / this.metric.between(cell, to);
      this.links.push(cell, entrance.u, entrance.v, entrance.z, exit.u, exit.v, exit.z, cost, rate);
    }
  }

  /** Appends a cell's links as they are now, and moves them into the place of its old ones. */
  private relist(cell: number): void {
    const { links } = this;
    const { length } = links;
    let first = 0;
    while (first < length && links[first + ENTRANCE] < cell) first += LINK_SIZE;
    let end = first;
    while (end < length && links[end + ENTRANCE] === cell) end += LINK_SIZE;
    this.append(cell);
    links.splice(first, end - first, ...links.splice(length));
  }
}

export const linkListOf = perTerrain((terrain) => new LinkList(terrain));

/** Whether any link beats walking on ground of some cost. If none does, H and straight lines can overlook them all. */
export function hasShortcuts(terrain: Terrain, ground: number): boolean {
  return terrain.links.size > 0 && linkListOf(terrain).update().leastRate < ground;
}
