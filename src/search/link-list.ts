import { boxOf, Metric } from '../graph/metric.js';
import { perTerrain, type Terrain } from '../graph/terrain.js';

/** Where a link's facts lie among its numbers, after its entrance. Its ends are in drawn coordinates. */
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
    let hasChanged = false;
    const isKnown = edits.forEachSince(
      this.version,
      (cell, old) => (hasChanged ||= old.links !== terrain.linksAt(cell)),
    );
    this.version = edits.version;
    if (isKnown && !hasChanged) return this;
    links.length = 0;
    for (const cell of Int32Array.from(terrain.links.keys()).sort()) this.append(cell);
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
}

export const linkListOf = perTerrain((terrain) => new LinkList(terrain));

/** Whether any link beats walking on ground of some cost. If none does, H and straight lines can overlook them all. */
export function hasShortcuts(terrain: Terrain, ground: number): boolean {
  return terrain.links.size > 0 && linkListOf(terrain).update().leastRate < ground;
}
