import type { Geometry } from '../grid/geometry.js';
import type { Rectangle } from '../grid/types.js';

/** A block of cells on one floor, counted from its top-left cell. */
export interface Area extends Rectangle {
  z: number;
}

/**
 * Calls `visit` with each cell of an area, and its place in the area. It goes round a wrap, and skips what lies
 * beyond an edge.
 */
export function forEachIn(
  geometry: Geometry,
  area: Area,
  visit: (cell: number, x: number, y: number) => void,
): void {
  for (let y = 0; y < area.height; y++) {
    for (let x = 0; x < area.width; x++) {
      const cell = geometry.indexAt(area.x + x, area.y + y, area.z);
      if (cell >= 0) visit(cell, x, y);
    }
  }
}

export function cellsIn(geometry: Geometry, area: Area): number[] {
  const cells: number[] = [];
  forEachIn(geometry, area, (cell) => cells.push(cell));
  return cells;
}

/** Whether a test holds for any cell of an area. */
export function someIn(geometry: Geometry, area: Area, test: (cell: number) => boolean): boolean {
  let found = false;
  forEachIn(geometry, area, (cell) => {
    found ||= test(cell);
  });
  return found;
}

/** A square that begins `back` cells above and to the left of a cell. */
export function squareAt(geometry: Geometry, cell: number, back: number, side: number): Area {
  return {
    x: geometry.xOf(cell) - back,
    y: geometry.yOf(cell) - back,
    z: geometry.zOf(cell),
    width: side,
    height: side,
  };
}

/** A cell and those round it: every cell whose steps depend on it. */
export function surroundings(geometry: Geometry, cell: number): Area {
  return squareAt(geometry, cell, 1, 3);
}

/** The cells under a body placed at `cell`. */
export function footprint(geometry: Geometry, cell: number, size: number): Area {
  return squareAt(geometry, cell, 0, size);
}

/** The placements in which a body covers `cell`. */
export function placementsOver(geometry: Geometry, cell: number, size: number): Area {
  return squareAt(geometry, cell, size - 1, size);
}

/** How to sum up the cells under a body. `merge` must not mind meeting a cell twice. */
export interface BodySummary {
  /** `cell` is -1 beyond an edge. */
  valueAt(cell: number): number;
  merge(a: number, b: number): number;
  assign(placement: number, value: number): void;
}

/** Sums up the cells under each placement in an area. */
export function summarize(geometry: Geometry, size: number, area: Area, summary: BodySummary): void {
  const width = area.width + size - 1;
  const height = area.height + size - 1;
  const values: number[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      values.push(summary.valueAt(geometry.indexAt(area.x + x, area.y + y, area.z)));
  }
  // Each round doubles the side of the square that an entry stands for.
  for (let side = 1; side < size; side *= 2) {
    const shift = Math.min(side, size - side);
    for (const offset of [shift, shift * width]) {
      for (let at = 0; at + offset < values.length; at++) {
        if (values[at] !== values[at + offset]) values[at] = summary.merge(values[at], values[at + offset]);
      }
    }
  }
  forEachIn(geometry, area, (placement, x, y) => summary.assign(placement, values[y * width + x]));
}

/** Visits the whole grid, in parts that `summarize` needs no map-sized memory for. */
export function forEachPart(
  { width, height, floors }: Geometry,
  size: number,
  visit: (area: Area) => void,
): void {
  const side = Math.max(128, 2 * size);
  for (let z = 0; z < floors; z++) {
    for (let y = 0; y < height; y += side) {
      for (let x = 0; x < width; x += side)
        visit({ x, y, z, width: Math.min(side, width - x), height: Math.min(side, height - y) });
    }
  }
}
