import { type Box, boxOf, Metric } from '../graph/metric.js';
import { perTerrain, type Terrain } from '../graph/terrain.js';

/** A link, in drawn coordinates, and how far it would be to walk with no walls. */
export interface ListedLink {
  readonly from: Box;
  readonly to: Box;
  readonly cost: number;
  readonly length: number;
}

/** With more edits than this to take in, listing the links afresh is quicker than finding each. */
const MOST_EDITS = 64;

/** A mover's links in one list, in no particular order, which follows edits. */
export class LinkList {
  readonly metric: Metric;
  readonly links: ListedLink[] = [];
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
    if (edits.remembers(this.version) && edits.version - this.version <= MOST_EDITS) {
      for (let at = this.version; at < edits.version; at++) {
        const cell = edits.cellAt(at);
        if (edits.oldValueAt(at).links === terrain.linksAt(cell)) continue;
        this.remove(cell);
        this.add(cell);
      }
    } else {
      links.length = entrances.length = 0;
      for (const cell of terrain.links.keys()) this.add(cell);
    }
    this.version = edits.version;
    return this;
  }

  private add(cell: number): void {
    const { geometry } = this.terrain;
    for (const { to, cost } of this.terrain.linksAt(cell).leaving) {
      this.links.push({
        from: boxOf(geometry, cell),
        to: boxOf(geometry, to),
        cost,
        length: this.metric.between(cell, to),
      });
      this.entrances.push(cell);
    }
  }

  private remove(cell: number): void {
    const { links, entrances } = this;
    for (let at; (at = entrances.indexOf(cell)) >= 0; links.pop(), entrances.pop()) {
      links[at] = links[links.length - 1];
      entrances[at] = entrances[entrances.length - 1];
    }
  }
}

export const linkListOf = perTerrain((terrain) => new LinkList(terrain));
