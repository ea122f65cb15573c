import { AT_SOURCE, type DistanceField } from '../field/distance-field.js';
import { startEscape } from '../field/escape.js';
import { forEachIn, placementsOver } from '../graph/bodies.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { regionsOf } from '../graph/regions.js';
import { type CachedField, isSameList } from './fields.js';
import type { Handle } from './handle.js';
import type { Kind } from './kind.js';
import { Rings } from './rings.js';

// These three are in cheapest steps.
/** A field this wide is cheap to spread in every step. Beyond it, pursuers head for where the targets lately were. */
const NEAR = 40;
/** How far the targets may get from there. More saves time, and sends far pursuers further astray. */
const MOST_DRIFT = 8;
/** Those who flee look between one and two times this far beyond the farthest of them. */
const FORESIGHT = 32;
/** As many jump searches cost less than one field. Across terrain a single search costs about as much. */
const MOST_LONE_SEARCHES = 8;

/** The name of a goal whose cells a body must stand on. It need only cover those of any other. */
export const DESTINATION = 'to';

/**
 * Some cells that pursuers of one kind are after, and the fields that lead there.
 *
 * Every answer follows from the map and from `cells`, `anchor`, `stillFor` and `horizon`, which are saved. A field
 * spreads only as far as it is asked, so read no cost from one but a known cell's, or one lower than that.
 */
export class Goal {
  readonly kind: Kind;
  readonly graph: MoverGraph;
  readonly name: string;
  cells: readonly number[] = [];
  /** Who stands on each cell. It is empty if they are only cells. */
  owners: readonly Handle[] = [];
  /** The placements in which a body has got there, walls among them. */
  sources: readonly number[] = [];
  /** What `sources` were a few steps ago. From far off that is the same way, and its field is already there. */
  anchor: readonly number[] = [];
  /** For how many steps the cells have stayed the same. */
  stillFor = 0;
  /** The cost up to which those who flee look for a refuge. It only grows while the cells stay, or they would dither. */
  horizon = 0;
  /** The last step in which it was needed, and by how many pursuers. */
  usedAt = -1;
  pursuerCount = 0;
  /** No refuge below this cost would help any who flee in this step. */
  private floor = Infinity;
  private readonly patience: number;
  private isAnchored = false;
  /** The field that `fieldFor` has been giving in this step for costs above `farFrom`. */
  far: CachedField | undefined = undefined;
  private farKey = this.sources;
  private farFrom = 0.5;
  /** All that the way of escape depends on. */
  escapeKey: readonly number[] | undefined = undefined;
  // These follow from the cells, and the last two from one version of the map as well.
  private sorted: Int32Array | undefined = undefined;
  private cachedRings: Rings | undefined = undefined;
  private regions: number[] | undefined = undefined;
  private version = -1;

  constructor(kind: Kind, name: string, patience: number) {
    this.patience = patience;
    this.kind = kind;
    this.graph = kind.graph;
    this.name = name;
  }

  /** Whether one field for all its pursuers is less work than a search for each. Ask after `Pursuit.choose`. */
  get isShared(): boolean {
    return this.pursuerCount > (this.graph.terrain.costs.uniform ? MOST_LONE_SEARCHES : 1);
  }

  /** Leads to where the cells are now. It is good until another goal is asked anything. */
  get field(): DistanceField {
    return this.kind.fields.to(this.graph, this.sources);
  }

  /** Leads away, for those who were noted by `addFleer` in this step. Cells that cost up to `clearance` are barred. */
  escape(clearance: number): DistanceField {
    const { floor, horizon } = this;
    this.escapeKey ??= [-1, clearance, floor, horizon, ...this.sources];
    return this.kind.fields.keyed(this.graph, this.escapeKey, (escape) =>
      startEscape(escape, this.field, { clearance, floor, horizon }),
    );
  }

  /** Begins a step. */
  moveTo(cells: readonly number[], owners: readonly Handle[]): void {
    this.owners = owners;
    this.pursuerCount = 0;
    this.floor = Infinity;
    this.isAnchored = false;
    this.far = this.escapeKey = undefined;
    this.stillFor++;
    if (isSameList(cells, this.cells)) return;
    this.cells = cells;
    this.sources =
      this.name === DESTINATION || this.graph.rules.size === 1 ? cells : this.placementsOver(cells);
    this.stillFor = this.horizon = 0;
    this.sorted = undefined;
    this.version = -1;
  }

  /** A field that knows an open cell, or `undefined` if there is no route. Far off, it may lead to `anchor`. */
  fieldFor(cell: number): DistanceField | undefined {
    const { far } = this;
    if (far?.key === this.farKey && far.graph === this.graph && far.knows(cell))
      return this.nearerOf(far, cell);
    const mayMove = this.name !== DESTINATION;
    if (mayMove && !this.isAnchored) this.dropAnchor();
    const lags = mayMove && this.anchor !== this.sources;
    this.farKey = lags ? this.anchor : this.sources;
    const field = (this.far = this.kind.fields.to(this.graph, this.farKey));
    this.farFrom = lags ? this.near : 0;
    return this.spreads(field, cell) ? this.nearerOf(field, cell) : undefined;
  }

  /** A quick look at what this step has found so far: true only if a cell has a route of more than so many moves. */
  isFarAndKnown(cell: number, moveCount: number): boolean {
    const { far } = this;
    return (
      far?.key === this.farKey &&
      far.graph === this.graph &&
      far.knows(cell) &&
      this.rings.movesFrom(cell, moveCount) === Infinity
    );
  }

  /** The cost from any cell, even a wall: `Infinity` if there is no route, or none within `limit`. */
  costFrom(cell: number, limit = Infinity): number {
    if (!this.graph.isOpen(cell))
      return this.byWayOut(cell, limit, (next) => this.costFrom(next, limit), true);
    const { field } = this;
    const isKnown = limit < Infinity ? field.reach(cell, limit) : this.spreads(field, cell);
    return isKnown && field.costs[cell] <= limit ? field.costs[cell] : Infinity;
  }

  /** The fewest legal moves from any cell: `Infinity` if that is above `limit`. */
  movesFrom(cell: number, limit: number): number {
    if (!this.graph.isOpen(cell))
      return this.byWayOut(cell, limit, (next) => this.movesFrom(next, limit), false);
    return this.rings.movesFrom(cell, limit);
  }

  /** Whether there is any route from a cell. */
  leadsFrom(cell: number): boolean {
    if (!this.graph.followsRegions || !this.graph.isOpen(cell)) return this.costFrom(cell) < Infinity;
    return !this.rulesOut(cell);
  }

  /** Whether it is plain, without a search, that there is no route from an open cell. */
  rulesOut(cell: number): boolean {
    const { graph, sources } = this;
    const regions = regionsOf(graph.terrain).update();
    this.sync();
    this.regions ??= [...new Set(sources.filter((at) => graph.isOpen(at)).map((at) => regions.regionOf(at)))];
    if (!this.regions.includes(regions.regionOf(cell))) return true;
    return !graph.followsRegions && this.kind.closest.rulesOut(cell, sources);
  }

  /** Whether the body could stand on one of the cells. */
  hasRoomAt(cell: number): boolean {
    return this.placementsOver([cell]).some((placement) => this.graph.isOpen(placement));
  }

  /** Notes that a pursuer flees from so far off. Note them all before asking for `escape`. */
  addFleer(cost: number): void {
    const stride = FORESIGHT * this.graph.cheapest;
    const floor = Math.floor(cost / stride) * stride;
    this.escapeKey = undefined;
    this.floor = Math.min(this.floor, floor);
    this.horizon = Math.max(this.horizon, floor + 2 * stride);
  }

  /** The place in `cells` of the one that is within some moves, or else cheapest to reach, or else nearest. */
  nearestTo(cell: number, moveCount: number): number {
    const { cells, graph, kind } = this;
    if (cells.length === 1) return 0;
    let end = cell;
    if (graph.isOpen(cell) && this.movesFrom(cell, moveCount) < Infinity) end = this.rings.sourceOf(cell);
    else if (this.leadsFrom(cell))
      for (let at = cell; at >= 0; at = kind.descent.next(this.field, at)) end = at;
    return cells.indexOf(graph.rules.size === 1 && end !== cell ? end : this.nearestBy(end, Infinity));
  }

  /** The nearest of `cells`, walls aside, that is within some moves and passes a test: -1 if none does. */
  nearestBy(cell: number, limit: number, passes?: (target: number) => boolean): number {
    let nearest = -1;
    const sorted = (this.sorted ??= Int32Array.from(this.cells).sort());
    this.kind.ruler.forEachNear(cell, sorted, limit, (target, moves) => {
      if (passes !== undefined && !passes(target)) return limit;
      nearest = target;
      return (limit = moves - 1);
    });
    return nearest;
  }

  /** The cost up to which the way is exact. Many targets share out the area of one. */
  private get near(): number {
    return Math.max(1.5 * MOST_DRIFT, NEAR / Math.sqrt(this.cells.length)) * this.graph.cheapest;
  }

  private get rings(): Rings {
    this.sync();
    return (this.cachedRings ??= new Rings(this.graph, this.sources));
  }

  private sync(): void {
    if (this.version !== this.graph.version) this.cachedRings = this.regions = undefined;
    this.version = this.graph.version;
  }

  private nearerOf(far: DistanceField, cell: number): DistanceField {
    if (far.costs[cell] > this.farFrom) return far;
    const { field } = this;
    return field.reach(cell, Infinity) ? field : far;
  }

  /** Spreads a field to a cell, unless the regions show that it would flood the map in vain. */
  private spreads(field: DistanceField, cell: number): boolean {
    if (field.knows(cell)) return true;
    if (field.reach(cell, NEAR * this.graph.cheapest)) return true;
    return field.frontier < Infinity && !this.rulesOut(cell) && field.reach(cell, Infinity);
  }

  /** The anchor holds while each source is near one of its cells and the reverse, so the same cells reach both. */
  private dropAnchor(): void {
    const { graph, sources, anchor } = this;
    const limit = Math.min(MOST_DRIFT * graph.cheapest, this.near / 2);
    const covers = (field: DistanceField, cells: readonly number[]): boolean =>
      cells.every((cell) => !graph.isOpen(cell) || (field.reach(cell, limit) && field.costs[cell] <= limit));
    const holds =
      this.stillFor <= this.patience &&
      anchor.length > 0 &&
      covers(this.kind.fields.to(graph, anchor), sources) &&
      covers(this.field, anchor);
    // Equal lists become one list, so that comparing the two by identity is comparing their cells, which a save keeps.
    if (!holds || isSameList(anchor, sources)) this.anchor = sources;
    this.isAnchored = true;
  }

  /** No field enters a wall, so a pursuer that a door has shut on is judged by its best way out. */
  private byWayOut(cell: number, limit: number, measure: (next: number) => number, isCost: boolean): number {
    if (this.sources.includes(cell)) return isCost ? AT_SOURCE : 0;
    const { edges } = this.kind;
    let least = Infinity;
    for (let edge = this.graph.successors(cell, edges) - 1; edge >= 0; edge--)
      least = Math.min(least, (isCost ? edges.costs[edge] : 1) + measure(edges.nodes[edge]));
    return least <= limit ? least : Infinity;
  }

  private placementsOver(cells: readonly number[]): number[] {
    const { geometry, rules } = this.graph;
    const placements: number[] = [];
    for (const cell of cells)
      forEachIn(geometry, placementsOver(geometry, cell, rules.size), (at) => placements.push(at));
    return placements;
  }
}
