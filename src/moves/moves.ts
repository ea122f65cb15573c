import { lowestBit } from '../grid/bits.js';
import { EditLog } from '../grid/edit-log.js';
import { type Geometry, opposite } from '../grid/geometry.js';
import type { Links } from '../grid/links.js';
import type { World } from '../grid/world.js';
import { blocksOf, placementsOver, priceBodies } from './bodies.js';
import { CostLayer, WALL } from './cost-layer.js';
import { Metric } from '../graph/metric.js';
import { type MoverOptions, readRules, type Rules } from '../graph/rules.js';
import { StepRules } from './steps.js';
import { TileCosts } from './tile-costs.js';

/** A copy of which cells are open, which has to follow even the walls that last for one call. */
export interface WallMirror {
  flip(cell: number): void;
}

/**
 * What one kind of mover may do on a grid: a cost and a mask of legal steps for each cell. For a big body a
 * "cell" is a placement of its top-left corner. Call `sync` before reading.
 */
export class Moves {
  readonly world: World;
  readonly geometry: Geometry;
  readonly links: Links;
  readonly rules: Rules;
  readonly stepRules: StepRules;
  /** Lengths of paths on an empty map. */
  readonly metric: Metric;
  readonly tileCosts: TileCosts;
  readonly penalties = new Map<number, number>();
  /** The cells whose penalty was set, even where no cost changed, for workers to follow. */
  readonly penaltyEdits: EditLog;
  /** Tile costs plus penalties. */
  readonly ground: CostLayer;
  /** What entering each cell costs. For a one-cell mover it is `ground` itself. */
  readonly costs: CostLayer;
  /** The cells whose cost, fences or links changed, each with its old cost. Steps change up to a cell away. */
  readonly edits: EditLog<number>;
  /** Dropped by a full reload. */
  mirror: WallMirror | undefined = undefined;
  /** What `stepsFrom` has worked out so far; 0 also stands for "not yet". */
  readonly masks: Uint8Array;
  private gridVersion = -1;
  private edgeVersion = 0;

  constructor(world: World, options: MoverOptions<never>) {
    const { geometry } = world;
    this.world = world;
    this.geometry = geometry;
    this.links = world.links;
    this.rules = readRules(options, geometry);
    this.stepRules = new StepRules(world, this.rules);
    this.metric = Metric.ofSteps(geometry, this.rules.diagonals ? this.rules.diagonalCost : 2);
    this.tileCosts = new TileCosts(world.tiles, options.costs);
    this.ground = new CostLayer(geometry.cellCount);
    this.costs = this.rules.size === 1 ? this.ground : new CostLayer(geometry.cellCount);
    this.edits = new EditLog(geometry.cellCount);
    this.penaltyEdits = new EditLog(geometry.cellCount);
    this.masks = new Uint8Array(geometry.cellCount);
    this.sync();
  }

  /** No open cell costs less than this. */
  get cheapest(): number {
    return this.tileCosts.cheapest;
  }

  /** Whether every open cell costs `cheapest`. */
  get uniform(): boolean {
    return this.tileCosts.alike && this.penalties.size === 0;
  }

  /** Whether every move between open cells can be made backwards too, though maybe at another cost. */
  get reversible(): boolean {
    return this.world.fences.oneWayCount === 0 && this.links.oneWayCount === 0;
  }

  /** Catches up with the grid. */
  sync(): void {
    const { edits, edgeVersion } = this.world;
    if (this.gridVersion === edits.version) return;
    this.tileCosts.sync();
    // An edit reprices every placement over it, so for a big body a few are as much work as the whole map.
    const work = (edits.version - this.gridVersion) * (this.rules.size * this.rules.size - 1);
    if (edits.remembers(this.gridVersion) && work <= 2 * this.geometry.cellCount) {
      const edgesChanged = edgeVersion !== this.edgeVersion;
      for (let at = this.gridVersion; at < edits.version; at++) this.reprice(edits.cellAt(at), edgesChanged);
    } else {
      this.reload();
    }
    this.gridVersion = edits.version;
    this.edgeVersion = edgeVersion;
  }

  isOpen(cell: number): boolean {
    return this.costs.levels[cell] !== WALL;
  }

  costAt(cell: number): number {
    return this.costs.at(cell);
  }

  /** A step costs its length times the cost of the cell entered. */
  lengthOf(direction: number): number {
    return direction < 4 ? 1 : this.rules.diagonalCost;
  }

  /** The directions of the legal steps out of a cell, which may itself be a wall. */
  stepsFrom(cell: number): number {
    const mask = this.masks[cell];
    return mask !== 0 ? mask : this.findSteps(cell);
  }

  /** The directions in which lie the open neighbours that can step into an open cell. */
  stepsInto(cell: number): number {
    if (this.world.fences.oneWayCount === 0) return this.stepsFrom(cell);
    let mask = 0;
    for (let rest = this.openAround(cell); rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const steps = this.stepsFrom(this.geometry.neighbor(cell, direction));
      mask |= ((steps >> opposite(direction)) & 1) << direction;
    }
    return mask;
  }

  /** The cost of the cheapest single move, by step or link, between two cells: `Infinity` if there is none. */
  costBetween(from: number, to: number): number {
    if (!this.isOpen(to)) return Infinity;
    const linked = this.links.costBetween(from, to);
    const directions = this.geometry.directionsBetween(from, to, this.stepsFrom(from));
    return directions === 0
      ? linked
      : Math.min(linked, this.lengthOf(lowestBit(directions)) * this.costAt(to));
  }

  setPenalty(cell: number, extra: number): void {
    if (extra === 0) this.penalties.delete(cell);
    else this.penalties.set(cell, extra);
    this.penaltyEdits.record(cell);
    this.reprice(cell, false);
  }

  /** Changes what entering a cell costs, without logging it. */
  assign(cell: number, cost: number): void {
    const wasOpen = this.isOpen(cell);
    this.costs.set(cell, cost);
    if (wasOpen === cost < Infinity) return;
    this.forgetStepsAround(cell);
    this.mirror?.flip(cell);
  }

  private findSteps(cell: number): number {
    return (this.masks[cell] = this.stepRules.legalSteps(cell, this.openAround(cell)));
  }

  private openAround(cell: number): number {
    const { geometry } = this;
    const { levels } = this.costs;
    const y = geometry.yOf(cell);
    const x = cell - y * geometry.width;
    const inland = geometry.isInland(x, y);
    let open = 0;
    for (let rest = this.rules.directions; rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const next = inland ? cell + geometry.offsets[direction] : geometry.beside(x, y, direction);
      // Adding 255 carries for every level but a wall's, with no branch to mispredict.
      if (next >= 0) open |= ((levels[next] + 255) >> 8) << direction;
    }
    return open;
  }

  private forgetStepsAround(cell: number): void {
    const { geometry, masks } = this;
    const y = geometry.yOf(cell);
    const x = cell - y * geometry.width;
    for (let nearY = y - 1; nearY <= y + 1; nearY++) {
      for (let nearX = x - 1; nearX <= x + 1; nearX++) {
        const near = geometry.indexAt(nearX, nearY);
        if (near >= 0) masks[near] = 0;
      }
    }
  }

  private groundCost(cell: number): number {
    const cost = this.tileCosts.ofId[this.world.tiles.ids[cell]];
    return this.penalties.size === 0 ? cost : cost + (this.penalties.get(cell) ?? 0);
  }

  private reprice(cell: number, edgesChanged: boolean): void {
    const { geometry, ground } = this;
    const { size } = this.rules;
    if (size === 1) return this.update(cell, this.groundCost(cell), edgesChanged);
    const sightChanged = ground.at(cell) !== this.groundCost(cell);
    ground.set(cell, this.groundCost(cell));
    priceBodies(geometry, ground, size, placementsOver(geometry, cell, size), (placement, cost) =>
      this.update(placement, cost, edgesChanged || (sightChanged && placement === cell)),
    );
  }

  private update(cell: number, cost: number, otherwiseChanged: boolean): void {
    const oldCost = this.costAt(cell);
    if (cost === oldCost && !otherwiseChanged) return;
    this.assign(cell, cost);
    if (otherwiseChanged) this.forgetStepsAround(cell);
    this.edits.record(cell, oldCost);
  }

  private reload(): void {
    const { geometry, ground, costs } = this;
    const { size } = this.rules;
    ground.load(this.world.tiles.ids, this.tileCosts.ofId, this.world.tiles.counts);
    for (const cell of this.penalties.keys()) ground.set(cell, this.groundCost(cell));
    if (size > 1) {
      for (const block of blocksOf(geometry, size)) {
        priceBodies(geometry, ground, size, block, (cell, cost) => costs.set(cell, cost));
      }
    }
    if (this.gridVersion >= 0) this.masks.fill(0);
    this.mirror = undefined;
    this.edits.forget();
  }
}
