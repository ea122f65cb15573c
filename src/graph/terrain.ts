import { isSameList } from '../grid/arrays.js';
import { EditLog } from '../grid/edit-log.js';
import type { Geometry } from '../grid/geometry.js';
import { cheapestOf, type Link, NO_LINKS } from '../grid/links.js';
import type { World } from '../grid/world.js';
import { type Area, forEachIn, forEachPart, placementsOver, summarize, surroundings } from './bodies.js';
import { CostLayer, WALL } from './cost-layer.js';
import type { Prices } from './prices.js';
import type { Rules } from './rules.js';
import { legalSteps, type Obstacles } from './steps.js';

/** The links at one cell that a mover takes: between two cells, only the cheapest of those that it may. */
export interface CellLinks {
  readonly leaving: readonly Link[];
  readonly arriving: readonly Link[];
}

/** All that a mover knows of one cell. */
export interface CellState {
  readonly cost: number;
  readonly fences: number;
  readonly links: CellLinks;
}

/** A point in a terrain's history: the version of its log, and its `editCount`. */
export interface Mark {
  readonly version: number;
  readonly editCount: number;
}

const UNLINKED: CellLinks = { leaving: NO_LINKS, arriving: NO_LINKS };

/**
 * The grid as one kind of mover finds it: costs, fences and links by cell. For a big body a "cell" is a
 * placement of its top-left corner. It changes only in `sync` and `setPenalty`, and equal movers share one.
 */
export class Terrain implements Obstacles {
  readonly world: World;
  readonly geometry: Geometry;
  readonly rules: Rules;
  readonly prices: Prices;
  /** The cost of each single cell. */
  readonly ground: CostLayer;
  /** What entering each placement costs. For a one-cell mover it is `ground` itself. */
  readonly costs: CostLayer;
  /** The directions in which a fence stops the body at each cell, once there has been a fence. */
  fences: Uint8Array | undefined = undefined;
  /** 1 for each cell that is in `links`, once there has been a link. */
  linked: Uint8Array | undefined = undefined;
  readonly links = new Map<number, CellLinks>();
  /**
   * For hot loops: the legal steps of cells that have no link and lie on no seam. 0 means "ask the graph",
   * and is also what a cell holds until its steps are first needed.
   */
  readonly plainSteps: Uint8Array;
  /** The cells that changed, each with what it was before. Steps change up to a cell away. */
  readonly edits: EditLog<CellState>;
  /** The cells whose penalty was set, even where no cost changed. */
  readonly penaltyEdits: EditLog;
  /** What has been built on this terrain. See `perTerrain`. */
  readonly caches: unknown[] = [];
  /** Whether the grid had any, as of the last `sync`. */
  hasOneWayFences = false;
  private gridVersion = -1;
  private edgeVersion = 0;

  /** It reads the grid, unless there is an `original` to copy. */
  constructor(world: World, rules: Rules, prices: Prices, original?: Terrain) {
    const { cellCount } = world.geometry;
    this.world = world;
    this.geometry = world.geometry;
    this.rules = rules;
    this.prices = prices;
    this.ground = new CostLayer(cellCount);
    this.costs = rules.size === 1 ? this.ground : new CostLayer(cellCount);
    this.plainSteps = new Uint8Array(cellCount);
    this.edits = new EditLog(cellCount);
    this.penaltyEdits = new EditLog(cellCount);
    if (original) this.copyFrom(original);
    else this.sync();
  }

  /** A copy that stays as this is now, so long as it is never synced. */
  snapshot(): Terrain {
    return new Terrain(this.world, this.rules, this.prices, this);
  }

  /**
   * Counts what the game has done to the grid and the penalties. `edits` has an edit that was undone only if a question
   * came between, so whatever a game can observe goes by this.
   */
  get editCount(): number {
    return this.world.edits.version + this.penaltyEdits.version;
  }

  mark(): Mark {
    return { version: this.edits.version, editCount: this.editCount };
  }

  /** Catches up with the grid. If the mover's cost function throws, the next call takes up the same edits. */
  sync(): void {
    if (this.gridVersion !== this.world.edits.version) this.catchUp();
  }

  private catchUp(): void {
    const { edits, edgeVersion } = this.world;
    // An edit reprices every placement over it, so for a big body a few are as much work as the whole map.
    const work = (edits.version - this.gridVersion) * (this.rules.size ** 2 - 1);
    const reread = (cell: number): void => {
      this.repriceAround(cell);
      if (edgeVersion !== this.edgeVersion) this.readEdges(cell);
    };
    if (work > 2 * this.geometry.cellCount || !edits.forEachSince(this.gridVersion, reread)) this.reload();
    this.gridVersion = edits.version;
    this.edgeVersion = edgeVersion;
    this.hasOneWayFences = this.world.fences.oneWayCount > 0;
  }

  setPenalty(cell: number, extra: number): void {
    if (extra === 0) this.prices.penalties.delete(cell);
    else this.prices.penalties.set(cell, extra);
    this.repriceAround(cell);
    this.penaltyEdits.record(cell);
  }

  isOpen(cell: number): boolean {
    return this.costs.levels[cell] !== WALL;
  }

  fencesAt(cell: number): number {
    return this.fences?.[cell] ?? 0;
  }

  linksAt(cell: number): CellLinks {
    return this.linked?.[cell] ? this.links.get(cell)! : UNLINKED;
  }

  stateOf(cell: number): CellState {
    return { cost: this.costs.at(cell), fences: this.fencesAt(cell), links: this.linksAt(cell) };
  }

  /**
   * Visits each cell that is not as it was at a mark, with what it was then. Says false, instead, if so many edits
   * could have overrun the log. Neither depends on what was asked meanwhile.
   */
  forEachChangeSince({ version, editCount }: Mark, visit: (cell: number, old: CellState) => void): boolean {
    const { size, wallPenalty } = this.rules;
    // An edit may reprice a block of nine, and each placement over a cell may change in cost and in fences.
    const entriesAnEdit = (wallPenalty > 0 ? 9 : 1) * (2 * size * size - 1);
    if ((this.editCount - editCount) * entriesAnEdit > this.edits.memory) return false;
    const seen = new Set<number>();
    return this.edits.forEachSince(version, (cell, old) => {
      if (seen.has(cell)) return;
      seen.add(cell);
      const isSame =
        old.cost === this.costs.at(cell) &&
        old.fences === this.fencesAt(cell) &&
        this.hasLinks(cell, old.links);
      if (!isSame) visit(cell, old);
    });
  }

  stepsFrom(cell: number): number {
    const steps = this.plainSteps[cell];
    return steps !== 0 ? steps : this.findSteps(cell);
  }

  private copyFrom(original: Terrain): void {
    for (const layer of ['ground', 'costs'] as const) this[layer].copyFrom(original[layer]);
    for (const [cell, links] of original.links) this.setLinks(cell, links);
    this.fences = original.fences?.slice();
    this.hasOneWayFences = original.hasOneWayFences;
  }

  private findSteps(cell: number): number {
    const steps = legalSteps(this, cell);
    if (this.linksAt(cell) === UNLINKED && !this.geometry.isOnSeam(cell)) this.plainSteps[cell] = steps;
    return steps;
  }

  private repriceAround(cell: number): void {
    if (this.rules.wallPenalty === 0) this.reprice(cell);
    else forEachIn(this.geometry, surroundings(this.geometry, cell), (near) => this.reprice(near));
  }

  private reprice(cell: number): void {
    const cost = this.prices.at(cell);
    if (cost === this.ground.at(cell)) return;
    this.beforeChanging(cell);
    this.ground.set(cell, cost);
    if (this.rules.size > 1) this.readPlacementsOver(cell);
  }

  /** Reads the fences and links at a cell. */
  private readEdges(cell: number): void {
    this.readPlacementsOver(cell);
    const links = this.readLinks(cell);
    if (this.hasLinks(cell, links)) return;
    this.beforeChanging(cell);
    this.setLinks(cell, links);
  }

  private hasLinks(cell: number, links: CellLinks): boolean {
    const { leaving, arriving } = this.linksAt(cell);
    return isSameList(leaving, links.leaving) && isSameList(arriving, links.arriving);
  }

  private readPlacementsOver(cell: number): void {
    this.readPlacements(placementsOver(this.geometry, cell, this.rules.size), true);
  }

  /** A placement has all the fences of the cells under it, and the highest of their costs. */
  private readPlacements(area: Area, isEdit: boolean): void {
    const { geometry, ground, costs } = this;
    const { size } = this.rules;
    const { blocked } = this.world.fences;
    if (blocked) {
      summarize(geometry, size, area, {
        valueAt: (cell) => (cell < 0 ? 0 : blocked[cell]),
        merge: (a, b) => a | b,
        assign: (placement, fences) => {
          if (fences === this.fencesAt(placement)) return;
          if (isEdit) this.beforeChanging(placement);
          this.fences ??= new Uint8Array(geometry.cellCount);
          this.fences[placement] = fences;
        },
      });
    }
    summarize(geometry, size, area, {
      valueAt: (cell) => (cell < 0 ? Infinity : ground.at(cell)),
      merge: Math.max,
      assign: (placement, highest) => {
        const cost = this.rules.isSplit?.(this, placement) ? Infinity : highest;
        if (cost === costs.at(placement)) return;
        if (isEdit) this.beforeChanging(placement);
        costs.set(placement, cost);
      },
    });
  }

  private beforeChanging(cell: number): void {
    this.edits.record(cell, this.stateOf(cell));
    forEachIn(this.geometry, surroundings(this.geometry, cell), (near) => {
      this.plainSteps[near] = 0;
    });
  }

  /** Reads the whole grid afresh. */
  private reload(): void {
    const { size } = this.rules;
    this.edits.forget();
    if (this.gridVersion >= 0) this.plainSteps.fill(0);
    this.prices.fill(this.ground);
    this.fences = this.world.fences.blocked?.slice();
    if (size > 1) forEachPart(this.geometry, size, (area) => this.readPlacements(area, false));
    for (const cell of this.links.keys()) this.setLinks(cell, UNLINKED);
    for (const { from, to } of this.world.links.all()) {
      for (const end of [from, to]) if (!this.links.has(end)) this.setLinks(end, this.readLinks(end));
    }
  }

  private readLinks(cell: number): CellLinks {
    const { tags } = this.rules;
    const mayTake = ({ tag }: Link): boolean => tag === undefined || tags === undefined || tags.includes(tag);
    const leaving = cheapestOf(this.world.links.from(cell).filter(mayTake));
    const arriving = cheapestOf(this.world.links.into(cell).filter(mayTake));
    return leaving.length + arriving.length > 0 ? { leaving, arriving } : UNLINKED;
  }

  private setLinks(cell: number, links: CellLinks): void {
    if (links === UNLINKED) this.links.delete(cell);
    else this.links.set(cell, links);
    this.linked ??= new Uint8Array(this.geometry.cellCount);
    this.linked[cell] = Number(links !== UNLINKED);
  }
}

let cacheCount = 0;

/** Gives each terrain one of something, made on first need. It should follow `terrain.edits` by itself. */
export function perTerrain<T>(make: (terrain: Terrain) => T): (terrain: Terrain) => T {
  const slot = cacheCount++;
  return (terrain) => (terrain.caches[slot] ??= make(terrain)) as T;
}
