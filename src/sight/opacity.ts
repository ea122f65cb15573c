import { WALL } from '../graph/cost-layer.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { Rules } from '../graph/rules.js';
import type { Tile } from '../grid/types.js';
import type { World } from '../grid/world.js';

const UNASKED = 0;
const CLEAR = 1;
const OPAQUE = 2;
/** The tile blocks sight just where it is a wall. */
const AS_WALL = 3;

/** What a mover's `opaque` option says of the tile on each cell. It asks when a tile is first looked at. */
class Answers {
  /** New memory needs no filling, so this costs nothing where nobody looks. */
  byCell: Uint8Array;
  private readonly world: World;
  private readonly opacityOf: NonNullable<Rules['opacityOf']>;
  /** By id: the answer, and the tile that it was for, since the grid uses ids again. */
  private readonly byId = new Map<number, { tile: Tile; answer: number }>();
  private version: number;

  constructor(world: World, opacityOf: NonNullable<Rules['opacityOf']>) {
    this.world = world;
    this.opacityOf = opacityOf;
    this.byCell = new Uint8Array(world.geometry.cellCount);
    this.version = world.edits.version;
  }

  /** Follows the grid's own log, as smoke may cost what the floor did and leave the graph as it was. */
  sync(): this {
    const { edits } = this.world;
    if (!edits.remembers(this.version)) this.byCell = new Uint8Array(this.byCell.length);
    else for (let at = this.version; at < edits.version; at++) this.byCell[edits.cellAt(at)] = UNASKED;
    this.version = edits.version;
    return this;
  }

  ask(cell: number): number {
    const { tiles } = this.world;
    const [id, tile] = [tiles.ids[cell], tiles.at(cell)];
    let known = this.byId.get(id);
    // Unlisted tiles share one id, so they are asked about once for each cell at most, as their costs are.
    if (known?.tile !== tile) {
      const opaque = this.opacityOf(tile);
      known = { tile, answer: opaque === undefined ? AS_WALL : opaque ? OPAQUE : CLEAR };
      this.byId.set(id, known);
    }
    return (this.byCell[cell] = known.answer);
  }
}

const answersFor = new WeakMap<Rules, Answers>();

/** Which cells block a mover's sight. Make one for each question: it does not follow edits. */
export class Opacity {
  private readonly graph: MoverGraph;
  /** What the mover pays for each cell, unless a patch may say otherwise. */
  private readonly levels: Uint8Array | undefined;
  private readonly answers: Answers | undefined;

  constructor(graph: MoverGraph) {
    const { rules, world } = graph;
    this.graph = graph;
    this.levels = graph.patch === undefined ? graph.terrain.ground.levels : undefined;
    if (rules.opacityOf !== undefined && !answersFor.has(rules))
      answersFor.set(rules, new Answers(world, rules.opacityOf));
    this.answers = rules.opacityOf && answersFor.get(rules)!.sync();
  }

  /** Whether the walls of the mover's terrain are all that is opaque. */
  get isJustWalls(): boolean {
    return this.answers === undefined && this.levels !== undefined;
  }

  /** -1, which is beyond an edge, is opaque. */
  at(cell: number): boolean {
    if (cell < 0) return true;
    const { answers, levels } = this;
    if (answers !== undefined) {
      const answer = answers.byCell[cell] || answers.ask(cell);
      if (answer !== AS_WALL) return answer === OPAQUE;
    }
    return levels === undefined ? this.graph.isWall(cell) : levels[cell] === WALL;
  }
}
