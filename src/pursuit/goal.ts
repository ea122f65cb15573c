import type { DistanceField } from '../field/distance-field.js';
import type { NearestTarget } from '../finder/nearest.js';
import { startEscape } from '../field/escape.js';
import { forEachIn, placementsOver } from '../graph/bodies.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { boxOf } from '../graph/metric.js';
import { flood } from '../graph/flood.js';
import { Edges } from '../graph/graph.js';
import { regionsOf } from '../graph/regions.js';
import type { Cluster } from '../search/clusters.js';
import { type CachedField, isSameList } from './fields.js';
import type { Handle } from './handle.js';
import type { Kind } from './kind.js';
import { movesOnFloor } from './on-floor.js';

// These four are in cheapest steps.
/** A field this wide is cheap to spread in every step. Beyond it, pursuers head for where the targets lately were. */
const NEAR = 40;
/** How far the targets may get from there. More saves time, and sends far pursuers further astray. */
const MOST_DRIFT = 8;
/** Those who flee look between one and two times this far beyond the farthest of them. */
const FORESIGHT = 32;
/** No way to a refuge comes this near a threat. Whoever is inside gets out first. */
const CLEARANCE = 8;

// Work is counted in the cells that a field would spread to in the same time.
/** A search costs so much to begin and to follow. On even ground it costs so much more for each move of the way. */
const WORK_TO_SEARCH = 1000;
const WORK_TO_JUMP = 48;
/** So many of a goal's pursuers are measured, and stand for the rest. */
const SAMPLE = 8;

/** What the name begins with of a goal whose cells a body must stand on. It need only cover those of any other. */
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
  /** Whether a body must stand on one of the cells, so that no `stopAt` applies. */
  readonly isExact: boolean;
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
  /** Whether its pursuers share a field in this step, and do not search one by one. `Pursuit.choose` decides. */
  isShared = false;
  /** Of the pursuers that were measured: the work of their searches, and the moves from the farthest, walls aside. */
  private searchWork = 0;
  private farthest = 0;
  /** No refuge below this cost would help any who flee in this step. */
  floor = Infinity;
  /** The field that leads to the anchor, once this step has asked for it, and the cost up to which it is not used. */
  private far: CachedField | undefined = undefined;
  private near = 0;
  /** All that the way of escape depends on. */
  private escapeKey: readonly number[] | undefined = undefined;
  // These follow from the cells, and all but the first from one version of the map as well.
  private nearest: NearestTarget | undefined = undefined;
  /** The fewest moves from each cell that is within `radius` of a source. A map, so that memory follows the sources. */
  private moveCounts: Map<number, number> | undefined = undefined;
  private radius = -1;
  private regions: Set<number> | undefined = undefined;
  private version = -1;

  constructor(kind: Kind, name: string) {
    this.kind = kind;
    this.graph = kind.graph;
    this.name = name;
    this.isExact = name.startsWith(DESTINATION);
  }

  /**
   * About how much less work one field is than a search for each pursuer. How often the cells move is left out, as
   * that starts a field again about as often as it outdates a route.
   */
  get workSaved(): number {
    const { pursuerCount, cells, farthest, graph } = this;
    // At worst a field covers a square round each cell.
    const fieldWork = Math.min(graph.geometry.cellCount, 4 * cells.length * (farthest + MOST_DRIFT) ** 2);
    return pursuerCount < 2 ? 0 : this.searchWork * Math.max(1, pursuerCount / SAMPLE) - fieldWork;
  }

  /** Leads to where the cells are now. It is good until another goal is asked anything. */
  get field(): DistanceField {
    return this.kind.fields.to(this.graph, this.sources);
  }

  /** The cost within which no way to a refuge comes. */
  get clearance(): number {
    return CLEARANCE * this.graph.cheapest;
  }

  /** Leads away, for those who were noted by `addFleer` in this step. */
  get escape(): DistanceField {
    // No list of sources begins with -1.
    this.escapeKey ??= [-1, this.floor, this.horizon, ...this.sources];
    return this.kind.fields.to(this.graph, this.escapeKey, (escape) => startEscape(escape, this.field, this));
  }

  /** Begins a step. */
  moveTo(cells: readonly number[], owners: readonly Handle[]): void {
    this.owners = owners;
    this.pursuerCount = this.searchWork = this.farthest = 0;
    this.isShared = false;
    this.floor = Infinity;
    this.far = this.escapeKey = undefined;
    this.stillFor++;
    if (isSameList(cells, this.cells)) return;
    this.cells = cells;
    this.sources = this.isExact ? cells : this.placementsOver(cells);
    this.stillFor = this.horizon = 0;
    this.nearest = undefined;
    this.version = -1;
  }

  addPursuer(cell: number): void {
    if (++this.pursuerCount > SAMPLE) return;
    const moves = this.cells.reduce(
      (least, end) => Math.min(least, this.kind.ruler.moves(cell, end)),
      Infinity,
    );
    this.searchWork += WORK_TO_SEARCH + moves * (this.graph.terrain.costs.uniform ? WORK_TO_JUMP : moves);
    this.farthest = Math.max(this.farthest, moves);
  }

  /** A field that knows an open cell, or `undefined` if there is no route. Far off, it may lead to `anchor`. */
  fieldFor(cell: number): DistanceField | undefined {
    if (this.far === undefined) this.dropAnchor();
    if (!this.isKnown(cell) && !this.spreads((this.far = this.kind.fields.to(this.graph, this.anchor)), cell))
      return undefined;
    return this.far!.costs[cell] <= this.near && this.field.reach(cell, Infinity) ? this.field : this.far;
  }

  /** The shared field, if this step has already found that a cell is far off, and more than so many moves. */
  farField(cell: number, moveCount: number): DistanceField | undefined {
    const isFar = this.isShared && this.isKnown(cell) && this.far!.costs[cell] > this.near;
    return isFar && this.radius >= moveCount && !this.moveCounts!.has(cell) ? this.far : undefined;
  }

  /** The cost from any cell, even a wall: `Infinity` if there is no route, or none within `limit`. */
  costFrom(cell: number, limit = Infinity): number {
    if (!this.graph.isOpen(cell))
      return this.byWayOut(cell, limit, (next, cost) => cost + this.costFrom(next, limit));
    const { field } = this;
    return (limit < Infinity ? isWithin(field, cell, limit) : this.spreads(field, cell))
      ? field.costs[cell]
      : Infinity;
  }

  /** The fewest legal moves from any cell, on its floor: `Infinity` if that is above `limit`. */
  movesFrom(cell: number, limit: number): number {
    if (!this.graph.isOpen(cell))
      return this.byWayOut(cell, limit, (next) =>
        this.graph.geometry.sharesFloor(cell, next) ? 1 + this.movesFrom(next, limit) : Infinity,
      );
    this.sync();
    while (this.radius < limit && !this.moveCounts?.has(cell))
      this.countMoves(Math.min(limit, 2 * this.radius + 4));
    const moves = this.moveCounts!.get(cell) ?? Infinity;
    return moves <= limit ? moves : Infinity;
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
    this.regions ??= new Set(this.openSources.map((at) => regions.regionOf(at)));
    const leadsThere = (region: number): boolean => this.regions!.has(region);
    if (!leadsThere(regions.regionOf(cell)) && ![...regions.regionsFrom(cell)].some(leadsThere)) return true;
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
    if (graph.isOpen(cell) && this.movesFrom(cell, moveCount) < Infinity) end = this.sourceNear(cell);
    else if (this.leadsFrom(cell))
      for (let at = cell; at >= 0; at = kind.descent.next(this.field, at)) end = at;
    return cells.indexOf(graph.rules.size === 1 && end !== cell ? end : this.nearestBy(end, Infinity));
  }

  /** The nearest of `cells`, walls aside, that is within some moves and passes a test: -1 if none does. */
  nearestBy(cell: number, limit: number, passes?: (target: number) => boolean): number {
    const nearest = (this.nearest ??= this.kind.ruler.nearestOf(this.cells));
    const from = boxOf(this.graph.geometry, cell);
    const gapTo = ({ box }: Cluster): number => nearest.metric.betweenBoxes(from, box);
    // A test may cost far more than a measure, and a near target that passes spares the tests of the rest.
    const clusters = passes && [...nearest.clusters].sort((a, b) => gapTo(a) - gapTo(b));
    nearest.measure(from, limit, passes, clusters);
    return nearest.target;
  }

  private get openSources(): number[] {
    return this.sources.filter((cell) => this.graph.isOpen(cell));
  }

  /** Whether `far` knows a cell. The cache may have put that field to another use. */
  private isKnown(cell: number): boolean {
    const { far } = this;
    return far?.key === this.anchor && far.graph === this.graph && far.knows(cell);
  }

  private sync(): void {
    if (this.version === this.graph.version) return;
    this.version = this.graph.version;
    this.moveCounts = this.regions = undefined;
    this.radius = -1;
  }

  private countMoves(radius: number): void {
    const { graph } = this;
    const { moves, stoppedAt } = flood(
      this.openSources,
      movesOnFloor(graph, 'predecessors'),
      (cell, seen) => seen.get(cell)! >= radius,
    );
    this.moveCounts = moves;
    this.radius = stoppedAt < 0 ? Infinity : radius;
  }

  /** The source that is fewest moves from a cell. */
  private sourceNear(cell: number): number {
    const successors = movesOnFloor(this.graph, 'successors');
    return flood([cell], successors, (at) => this.moveCounts!.get(at) === 0).stoppedAt;
  }

  /** Spreads a field to a cell, unless the regions show that it would flood the map in vain. */
  private spreads(field: DistanceField, cell: number): boolean {
    if (field.reach(cell, NEAR * this.graph.cheapest)) return true;
    return field.frontier < Infinity && !this.rulesOut(cell) && field.reach(cell, Infinity);
  }

  /** The anchor holds while each source is near one of its cells and the reverse, so the same cells reach both. */
  private dropAnchor(): void {
    const { graph, sources, anchor } = this;
    // Many targets share out the area of one.
    this.near = Math.max(1.5 * MOST_DRIFT, NEAR / Math.sqrt(this.cells.length)) * graph.cheapest;
    const limit = Math.min(MOST_DRIFT * graph.cheapest, this.near / 2);
    const covers = (ends: readonly number[], cells: readonly number[]): boolean => {
      const field = this.kind.fields.to(graph, ends);
      return cells.every((cell) => !graph.isOpen(cell) || isWithin(field, cell, limit));
    };
    const holds =
      this.isShared &&
      !this.isExact &&
      this.stillFor === 0 &&
      covers(anchor, sources) &&
      covers(sources, anchor);
    if (!holds) this.anchor = sources;
  }

  /** No field enters a wall, so a pursuer that a door has shut on is judged by its best way out. */
  private byWayOut(cell: number, limit: number, measure: (next: number, cost: number) => number): number {
    if (this.sources.includes(cell)) return 0;
    const edges = new Edges();
    this.graph.successors(cell, edges);
    const least = Math.min(...edges.nodes.map((next, edge) => measure(next, edges.costs[edge])));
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

export function isWithin(field: DistanceField, cell: number, limit: number): boolean {
  return field.reach(cell, limit) && field.costs[cell] <= limit;
}
