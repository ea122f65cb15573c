import { boxOf, Metric } from '../graph/metric.js';
import { perTerrain, type Terrain } from '../graph/terrain.js';

/** Where a link's facts lie among its numbers: its ends in drawn coordinates, its cost, and the walk between its ends. */
export const FROM = 0;
export const TO = 2;
export const COST = 4;
export const LENGTH = 5;
export const LINK_SIZE = 6;

/** With more edits than this to take in, listing the links afresh is quicker than finding each. */
const MOST_EDITS = 64;

/** A mover's links in one list of numbers, in no particular order, which follows edits. */
export class LinkList {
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
      const [entrance, exit] = [boxOf(geometry, cell), boxOf(geometry, to)];
      this.links.push(entrance.u, entrance.v, exit.u, exit.v, cost, this.metric.between(cell, to));
      this.entrances.push(cell);
    }
  }

  private remove(cell: number): void {
    const { links, entrances } = this;
    for (let at; (at = entrances.indexOf(cell)) >= 0; entrances.pop()) {
      entrances[at] = entrances[entrances.length - 1];
      links.copyWithin(LINK_SIZE * at, -LINK_SIZE).length -= LINK_SIZE;
    }
  }
}

export const linkListOf = perTerrain((terrain) => new LinkList(terrain));
