import { ALL_DIRECTIONS } from '../grid/geometry.js';
import { Line, spanBetween } from './line.js';
import type { MoverGraph } from '../graph/mover-graph.js';

/**
 * Whether no wall stands between the centres of two cells, the short way round a wrap. Where two ways are
 * equally short, either will do.
 */
export function lineOfSight(graph: MoverGraph, from: number, to: number): boolean {
  const { geometry } = graph;
  const [spanU, spanV] = spanBetween(geometry, from, to);
  const gapU = geometry.gapU(spanU);
  const gapV = geometry.gapV(spanV);
  for (let u = -gapU; u <= gapU; u += 2 * gapU || 1) {
    for (let v = -gapV; v <= gapV; v += 2 * gapV || 1) {
      const arrives = geometry.gapU(spanU - u) + geometry.gapV(spanV - v) === 0;
      if (arrives && !isBlocked(graph, from, to, new Line(geometry, from, u, v))) return true;
    }
  }
  return false;
}

function isBlocked(graph: MoverGraph, from: number, to: number, line: Line): boolean {
  const { geometry } = graph;
  const isWall = (cell: number): boolean => cell < 0 || (graph.isWall(cell) && cell !== from && cell !== to);
  return line.some(line.touching, (x, y, u, v) => {
    if (from === to || !isWall(geometry.indexAt(x, y))) return false;
    const offset = line.offset(u, v);
    if (Math.abs(offset) < line.touching) return true;
    // A wall that is only grazed blocks together with one that touches it from the other side.
    return line.someStep(
      geometry.layout === 'square' ? ALL_DIRECTIONS : geometry.sides,
      (stepU, stepV, direction) =>
        line.offset(stepU, stepV) === -2 * offset && isWall(geometry.beside(x, y, direction)),
    );
  });
}
