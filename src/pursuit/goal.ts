import type { DistanceField } from '../field/distance-field.js';
import type { NearestTarget } from '../search/nearest-target.js';
import { forEachIn, placementsOver } from '../graph/bodies.js';
import { boxOf } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { isSameList } from '../grid/arrays.js';
import { Approaches } from './approaches.js';
import type { CachedField } from './fields.js';
import type { Handle } from './handle.js';
import type { Kind } from './kind.js';
import { wayDown } from './way-down.js';

// These two are in cheapest steps.
/** A field this wide is cheap to spread in every step. Beyond it, pursuers head for where the targets lately were. */
const NEAR = 40;
/** How far the targets may get from there. More saves time, and sends far pursuers further astray. */
const MOST_DRIFT = 8;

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
  /** The last step in which it was needed. */
  usedAt = -1;
  /** How many are after it in this step, the cells of the first few, and what a field would save them. See `demand.ts`. */
  pursuerCount = 0;
  sample: number[] = [];
  workSaved = 0;
  /** Whether its pursuers share a field in this step, and do not search one by one. `Pursuit.choose` decides. */
  isShared = false;
  /** No refuge below this cost would help any who flee in this step. */
  floor = Infinity;
  /** The field that leads to the anchor, once this step has asked for it, and the cost up to which it is not used. */
  private far: CachedField | undefined = undefined;
  private near = 0;
  /** All that the way of escape depends on. See `flight.ts`. */
  escapeKey: readonly number[] | undefined = undefined;
  // These follow from the cells.
  private nearest: NearestTarget | undefined = undefined;
  private cachedApproaches: Approaches | undefined = undefined;

  constructor(kind: Kind, name: string) {
    this.kind = kind;
    this.graph = kind.graph;
    this.name = name;
    this.isExact = name.startsWith(DESTINATION);
  }

  /** Leads to where the cells are now. It is good until another goal is asked anything. */
  get field(): DistanceField {
    return this.kind.fields.to(this.graph, this.sources);
  }

  /** Begins a step. */
  moveTo(cells: readonly number[], owners: readonly Handle[]): void {
    this.owners = owners;
    this.pursuerCount = 0;
    this.sample = [];
    this.isShared = false;
    this.floor = Infinity;
    this.far = this.escapeKey = undefined;
    this.stillFor++;
    if (isSameList(cells, this.cells)) return;
    this.cells = cells;
    this.sources = this.isExact ? cells : coverings(this.graph, cells);
    this.stillFor = this.horizon = 0;
    this.nearest = this.cachedApproaches = undefined;
  }

  /** A field that knows an open cell, or `undefined` if there is no route. Far off, it may lead to `anchor`. */
  fieldFor(cell: number): DistanceField | undefined {
    if (this.far === undefined) this.dropAnchor();
    const { far, anchor, graph } = this;
    // The cache may have put that field to another use.
    const isKnown = far?.key === anchor && far.graph === graph && far.knows(cell);
    if (!isKnown && !this.spreads((this.far = this.kind.fields.to(graph, anchor)), cell)) return undefined;
    return this.far!.costs[cell] <= this.near && this.field.reach(cell, Infinity) ? this.field : this.far;
  }

  /** The cost from any cell, even a wall: `Infinity` if there is no route, or none within `limit`. */
  costFrom(cell: number, limit = Infinity): number {
    if (!this.graph.isOpen(cell)) return this.costByWayOut(cell, limit);
    const { field } = this;
    return (limit < Infinity ? isWithin(field, cell, limit) : this.spreads(field, cell))
      ? field.costs[cell]
      : Infinity;
  }

  /** The fewest legal moves from any cell, on its floor: `Infinity` if that is above `limit`. */
  movesFrom(cell: number, limit: number): number {
    const { approaches, sources, pursuerCount } = this;
    if (!this.graph.isOpen(cell)) return sources.includes(cell) ? 0 : approaches.movesOutFrom(cell, limit);
    // The last move is looked for from the end that has fewer to look from.
    if (limit > 0 && sources.length > pursuerCount) return approaches.movesOutFrom(cell, limit);
    return approaches.movesFrom(cell, limit);
  }

  /** Whether there is any route from a cell. */
  leadsFrom(cell: number): boolean {
    if (!this.graph.followsRegions || !this.graph.isOpen(cell)) return this.costFrom(cell) < Infinity;
    return !this.rulesOut(cell);
  }

  /** Whether it is plain, without a search, that there is no route from an open cell. */
  rulesOut(cell: number): boolean {
    if (!this.approaches.sharesRegionWith(cell)) return true;
    return !this.graph.followsRegions && this.kind.closest.rulesOut(cell, this.sources);
  }

  /** The place in `cells` of the one that is within some moves, or else cheapest to reach, or else nearest. */
  nearestTo(cell: number, moveCount: number): number {
    const { cells, graph } = this;
    if (cells.length === 1) return 0;
    let end = cell;
    if (graph.isOpen(cell) && this.movesFrom(cell, moveCount) < Infinity)
      end = this.approaches.sourceNear(cell);
    else if (this.leadsFrom(cell)) end = wayDown(this.field, cell, Infinity).at(-1)!;
    return cells.indexOf(graph.rules.size === 1 && end !== cell ? end : this.nearestBy(end));
  }

  /** The nearest of `cells`, walls aside, that is within some moves and passes a test: -1 if none does. */
  nearestBy(cell: number, limit = Infinity, passes?: (target: number) => boolean): number {
    const nearest = (this.nearest ??= this.kind.ruler.nearestOf(this.cells));
    nearest.measure(boxOf(this.graph.geometry, cell), limit, passes);
    return nearest.target;
  }

  private get approaches(): Approaches {
    if (this.cachedApproaches?.version !== this.graph.version)
      this.cachedApproaches = new Approaches(this.graph, this.sources);
    return this.cachedApproaches;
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
  private costByWayOut(cell: number, limit: number): number {
    const { graph, sources } = this;
    if (sources.includes(cell)) return 0;
    const least = Math.min(
      ...graph.exitsFrom(cell).map((next) => graph.costBetween(cell, next) + this.costFrom(next, limit)),
    );
    return least <= limit ? least : Infinity;
  }
}

/** The placements in which a body covers any of some cells, walls among them. */
function coverings({ geometry, rules }: MoverGraph, cells: readonly number[]): number[] {
  const placements: number[] = [];
  for (const cell of cells)
    forEachIn(geometry, placementsOver(geometry, cell, rules.size), (at) => placements.push(at));
  return placements;
}

/** The open placements in which a body covers a cell. */
export function roomOver(graph: MoverGraph, cell: number): number[] {
  return coverings(graph, [cell]).filter((placement) => graph.isOpen(placement));
}

export function isWithin(field: DistanceField, cell: number, limit: number): boolean {
  return field.reach(cell, limit) && field.costs[cell] <= limit;
}
