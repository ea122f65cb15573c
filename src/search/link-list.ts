import { type Box, boxOf, Metric } from '../graph/metric.js';
import { perTerrain, type Terrain } from '../graph/terrain.js';

/** A link as a heuristic sees it. */
export interface ListedLink {
  /** The cell that it leaves. */
  readonly cell: number;
  readonly from: Box;
  readonly to: Box;
  readonly cost: number;
  /** What it costs for each step of the walk between its ends, as seen from above. */
  readonly rate: number;
}

/** With more cells than this to take in, listing the links afresh is quicker than copying the list for each. */
const MOST_CHANGES = 64;

/** A mover's links in one list, which follows edits. It is sorted by entrance, so their order leaves no trace. */
class LinkList {
  readonly metric: Metric;
  /** An edit replaces it, so a search may keep the one that it began with. */
  links: readonly ListedLink[] = [];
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
    const changed = new Set<number>();
    const isKnown = edits.forEachSince(this.version, (cell, old) => {
      if (old.links !== terrain.linksAt(cell)) changed.add(cell);
    });
    if (isKnown && changed.size <= MOST_CHANGES) for (const cell of changed) this.relist(cell);
    else this.links = [...terrain.links.keys()].sort((a, b) => a - b).flatMap((cell) => this.leaving(cell));
    if (this.links !== links)
      this.leastRate = this.links.reduce((least, { rate }) => Math.min(least, rate), Infinity);
    this.version = edits.version;
    return this;
  }

  private leaving(cell: number): ListedLink[] {
    const { geometry } = this.terrain;
    return this.terrain.linksAt(cell).leaving.map(({ to, cost }) => ({
      cell,
      from: boxOf(geometry, cell),
      to: boxOf(geometry, to),
      cost,
      rate: cost / this.metric.between(cell, to),
    }));
  }

  private relist(cell: number): void {
    const { links } = this;
    const first = links.findLastIndex((link) => link.cell < cell) + 1;
    let end = first;
    while (links[end]?.cell === cell) end++;
    this.links = links.slice(0, first).concat(this.leaving(cell), links.slice(end));
  }
}

export const linkListOf = perTerrain((terrain) => new LinkList(terrain));

/** Whether any link beats walking on ground of some cost. If none does, H and straight lines can overlook them all. */
export function hasShortcuts(terrain: Terrain, ground: number): boolean {
  return terrain.links.size > 0 && linkListOf(terrain).update().leastRate < ground;
}
