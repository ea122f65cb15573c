import { Grid, Pathfinder, type Point } from 'gridchase';
import { isOpen, type TileMap } from '../support/map.js';

/** An 8-way path that may run along the faces of walls is at most this many times as long as a straight one, give or take its ends. */
const OCTILE_EXCESS = 1.0824;
const ENDS = 2;
const SLACK = 1e-9;

const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
const nodeOf = ({ x, y }: Point): Point => ({ x: Math.round(2 * x), y: Math.round(2 * y) });

/** True shortest routes for a square of half-width below half a cell, by A* on the visibility graph. */
export class Shortest {
  private readonly map: TileMap;
  private readonly radius: number;
  /** It walks on the middles, sides and corners of the open cells, half a cell at a time. */
  private readonly lattice: Pathfinder;
  readonly corners: Point[] = [];

  constructor(map: TileMap, radius: number) {
    this.map = map;
    this.radius = radius;
    const width = 2 * map.width + 1;
    const nodes = new Uint8Array(width * (2 * map.height + 1)).map((_, node) => {
      const [x, y] = [node % width, Math.floor(node / width)];
      return Number(![0, 1, 2, 3].some((side) => isOpen(map, (x - (side & 1)) >> 1, (y - (side >> 1)) >> 1)));
    });
    this.lattice = new Pathfinder(Grid.fromArray(nodes, width), { moves: 8 });
    for (let y = 0; y < map.height; y++) {
      for (let x = 0; x < map.width; x++) {
        for (let corner = 0; corner < 4 && !isOpen(map, x, y); corner++) {
          const [across, down] = [corner & 1 ? 1 : -1, corner & 2 ? 1 : -1];
          if (isOpen(map, x + across, y) && isOpen(map, x, y + down) && isOpen(map, x + across, y + down))
            this.corners.push({ x: x + 0.5 + across * (0.5 + radius), y: y + 0.5 + down * (0.5 + radius) });
        }
      }
    }
  }

  /** Whether the square can move along a line, checked one column of cells at a time. */
  isClear(a: Point, b: Point): boolean {
    const radius = this.radius - SLACK;
    const step = b.x < a.x ? -1 : 1;
    const yAt = (x: number, otherwise: number): number =>
      a.x === b.x ? otherwise : a.y + (b.y - a.y) * Math.min(1, Math.max(0, (x - a.x) / (b.x - a.x)));
    for (let x = Math.floor(a.x - step * radius); x !== Math.floor(b.x + step * radius) + step; x += step) {
      const first = yAt(x - radius, a.y);
      const second = yAt(x + 1 + radius, b.y);
      for (let y = Math.floor(Math.min(first, second) - radius); y < Math.max(first, second) + radius; y++)
        if (!isOpen(this.map, x, y)) return false;
    }
    return true;
  }

  /** The shortest length, given that of some route. 8-way distances only rule out corners that are too far off. */
  lengthOf(from: Point, to: Point, known: number): number {
    const [atLeastFrom, atLeastTo] = [from, to].map((end) => {
      const field = this.lattice.field(nodeOf(end));
      return (at: Point) =>
        Math.max(distance(at, end), (field.costFrom(nodeOf(at)) / 2 - ENDS) / OCTILE_EXCESS);
    });
    const open = [to, ...this.corners]
      .filter((at) => distance(at, from) + distance(at, to) <= known + SLACK)
      .map((at) => ({
        x: at.x,
        y: at.y,
        least: atLeastFrom(at),
        rest: atLeastTo(at),
        line: distance(at, to),
        cost: Infinity,
      }))
      .filter(({ least, rest }) => least + rest <= known + SLACK);
    const goal = open[0];
    for (let here = { ...goal, ...from, cost: 0 }; here !== goal;) {
      let best = 0;
      open.forEach((next, at) => {
        const cost = here.cost + distance(here, next);
        const helps = cost < next.cost && cost + SLACK >= next.least && cost + next.rest <= known + SLACK;
        if (helps && this.isClear(here, next)) next.cost = cost;
        if (next.cost + next.line < open[best].cost + open[best].line) best = at;
      });
      [here] = open.splice(best, 1);
    }
    return goal.cost;
  }
}
