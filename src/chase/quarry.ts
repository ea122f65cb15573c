import { startEscape } from './old-escape.js';
import { Wave } from '../moves/wave.js';
import type { Pathfinder } from '../finder/pathfinder.js';
import { regionsOf } from '../graph/regions.js';
import { forEachInBlock, placementsOver } from '../moves/bodies.js';
import type { Moves } from '../moves/moves.js';
import type { Route } from './route.js';
import { Surroundings } from './surroundings.js';
import { Throng } from './throng.js';

/** A wave with fewer cells than this is as quick to spread again as to think about. */
const SMALL_WAVE = 512;
const CELLS_A_MEMBER = 32;
/** An older wave serves only those who are this many times as far off as the targets have since moved. */
const LAG_RATIO = 5;
/** Those who flee look this many cheapest steps beyond twice their own distance, and at this many cells. */
const FORESIGHT = 32;
const FORESEEN_CELLS = 2048;

/** The targets as one kind of mover sees them, and the waves that all monsters of that kind share. */
export class Quarry {
  readonly finder: Pathfinder;
  readonly moves: Moves;
  readonly surroundings: Surroundings;
  readonly throng = new Throng();
  /** The placements that cover a target, walls among them. */
  sources: readonly number[] = [];
  /** Goes up when the targets move or the map changes. */
  version = 0;
  /** The last version that may have changed who has a route. */
  era = 0;
  /** The last step in which the targets moved. */
  movedAt = 0;
  /** Leads to where the targets are. */
  wave: Wave;
  /**
   * Leads to where they were a few steps ago, which from far off is the same way. It serves cells that cost more
   * than `lagsBeyond`, and only while the targets keep moving.
   */
  lagging: Wave;
  lagsBeyond = Infinity;
  /** How many monsters are of this kind. */
  members = 0;
  /** Beyond this cost a chaser is far off: the wave to it would be large for their number. */
  nearLimit = 0;
  /** The cost from the farthest that flees. */
  farthestFleer = 0;
  /** How many chasers are far off, in this step and in the last. */
  farCount = 0;
  lastFarCount = 0;
  /** How many have searched alone in this step. */
  searchCount = 0;
  /** Whether a long search has failed, so that it pays to ask the regions first. */
  hasCutOff = false;
  /** Routes that monsters have done with, as a list. */
  spareRoute: Route | undefined = undefined;
  /** The cells spread since `lagging` was new. Once they come to as many as its own, a new one is cheaper. */
  private spreadSince = 0;
  private editVersion = -1;
  private escape: Wave | undefined = undefined;
  private escapeVersion = -1;
  private horizon = 0;
  private gathering: Wave | undefined = undefined;
  private gatheringAt = -1;

  constructor(finder: Pathfinder) {
    this.finder = finder;
    this.moves = finder.moves();
    this.surroundings = new Surroundings(this.moves);
    this.wave = this.lagging = new Wave(this.moves);
  }

  /** Begins a step. Says whether the map has changed. */
  update(targets: readonly number[], moved: boolean, now: number): boolean {
    const { moves } = this;
    moves.sync();
    const edited = this.editVersion !== moves.edits.version;
    this.editVersion = moves.edits.version;
    if (edited) this.gatheringAt = -1;
    this.lastFarCount = this.farCount;
    this.farCount = this.searchCount = this.farthestFleer = 0;
    this.nearLimit = Math.sqrt(CELLS_A_MEMBER * (this.members + 3)) * moves.cheapest;
    if (moved) this.movedAt = now;
    if (!moved && !edited) {
      this.lagsBeyond = Infinity;
      return false;
    }
    const sources = moves.rules.size === 1 ? targets : this.placementsOver(targets);
    const alike = !edited && this.reachesAlike(sources);
    this.sources = sources;
    this.version++;
    if (alike) {
      this.updateLag();
    } else {
      this.lagsBeyond = Infinity;
      this.era = this.version;
    }
    this.wave.restart(sources);
    this.surroundings.restart(sources);
    return edited;
  }

  isLagging(cell: number): boolean {
    if (this.lagsBeyond === Infinity) return false;
    const cost = this.lagging.costs[cell];
    return cost > this.lagsBeyond && cost < this.lagging.frontier;
  }

  /** Whether the regions prove that an open cell has no route. */
  isCutOff(cell: number): boolean {
    const { moves, sources } = this;
    const regions = regionsOf(this.finder.graph.sync().terrain).update();
    const region = regions.regionOf(cell);
    for (let at = 0; at < sources.length; at++) {
      if (moves.isOpen(sources[at]) && regions.regionOf(sources[at]) === region) return false;
    }
    return true;
  }

  /** Notes that the wave has run out without finding a monster. */
  noteMiss(): void {
    this.hasCutOff ||= this.wave.size > SMALL_WAVE;
  }

  /** The wave that leads away. Ask once `farthestFleer` is known. */
  escapeWave(): Wave {
    const { wave, moves } = this;
    const escape = (this.escape ??= new Wave(moves));
    const needed = 2 * this.farthestFleer + FORESIGHT * moves.cheapest;
    if (this.escapeVersion === this.version && needed <= this.horizon) return escape;
    // A horizon that crept along with a monster would be drawn again at every step.
    const horizon = this.escapeVersion === this.version ? 2 * needed : needed;
    while (wave.frontier < Infinity && (wave.frontier <= horizon || wave.size < FORESEEN_CELLS))
      wave.advance();
    this.horizon = wave.frontier;
    this.escapeVersion = this.version;
    startEscape(escape, wave);
    return escape;
  }

  /** A wave to any cell, good until the next call. */
  waveTo(cell: number): Wave {
    const wave = (this.gathering ??= new Wave(this.moves));
    if (this.gatheringAt !== cell) wave.restart([cell]);
    this.gatheringAt = cell;
    return wave;
  }

  private placementsOver(targets: readonly number[]): number[] {
    const { geometry, rules } = this.moves;
    const cells: number[] = [];
    for (const target of targets) {
      forEachInBlock(geometry, placementsOver(geometry, target, rules.size), (cell) => cells.push(cell));
    }
    return cells;
  }

  /** Whether each new source and the old one in its place are known to reach each other. */
  private reachesAlike(sources: readonly number[]): boolean {
    const { moves } = this;
    const regions = regionsOf(this.finder.graph.sync().terrain).update();
    if (sources.length !== this.sources.length) return false;
    for (let at = 0; at < sources.length; at++) {
      const [from, to] = [this.sources[at], sources[at]];
      if (moves.isOpen(from) !== moves.isOpen(to)) return false;
      if (from === to || !moves.isOpen(to)) continue;
      if (moves.costBetween(from, to) + moves.costBetween(to, from) < Infinity) continue;
      // Labelling the map is worth it only to save waves of about its size.
      const isLarge = this.lagsBeyond < Infinity || this.wave.size > moves.geometry.cellCount >> 3;
      if (!isLarge || !moves.reversible) return false;
      if (regions.regionOf(from) !== regions.regionOf(to)) return false;
    }
    return true;
  }

  /** Keeps a large wave for far monsters, rather than spread another. */
  private updateLag(): void {
    const { wave, lagging, moves, sources } = this;
    this.spreadSince += wave.size;
    if (this.lagsBeyond === Infinity) {
      if (wave.size < SMALL_WAVE || this.members === 1) return;
      this.lagging = wave;
      this.wave = lagging === wave ? new Wave(moves) : lagging;
      this.spreadSince = 0;
    } else if (this.spreadSince > lagging.size) {
      this.lagsBeyond = Infinity;
      return;
    }
    let drift = 2 * moves.cheapest;
    for (const cell of sources) {
      if (moves.isOpen(cell))
        drift = Math.max(drift, this.lagging.knows(cell) ? this.lagging.costs[cell] : Infinity);
    }
    this.lagsBeyond = LAG_RATIO * drift;
  }
}
