import type { Grid } from '../../grid/grid.js';
import type { TiledOptions } from '../types.js';
import type { Tally } from '../wall-sources.js';
import { buildGrid, terrainsOf, VOID } from './build-grid.js';
import { OUTSIDE } from './canvas.js';
import type { Finding } from './conventions.js';
import { BARE, bearsOnMovement, traces } from './effect.js';
import { emptyCellsOf } from './empty-cells.js';
import type { Layer } from './layers.js';
import { type Painting, paintMap } from './painter.js';
import type { Studio } from './stamps.js';

/** What the options make of a map, and what decides whether it can be trusted. */
export interface Reading {
  grid: Grid;
  painting: Painting;
  /** Every layer and property. */
  tallies: Tally[];
  /** Whether anything is a wall, or has a cost, a closed side, or a collision shape that says it does not block. */
  isMarked: boolean;
  /** Whether any cell can be walked on. */
  hasOpen: boolean;
  /** Whether any cell has no tile, and nothing else that makes it a wall. */
  hasEmpty: boolean;
  /** What such a cell is, if the options or the map tell. */
  empty: TiledOptions['empty'];
}

export async function readWith(studio: Studio, options: TiledOptions): Promise<Reading> {
  const { canvas, rules, conventions } = studio;
  const painting = await paintMap(studio);
  const { stacks } = canvas;
  const counts = canvas.countStacks();
  const stands = settleClaims(studio, counts);

  const terrain = terrainsOf(canvas, options.cost);
  const isEmpty = (at: number): boolean =>
    stacks[at].effect.footing === BARE && stacks[at].effect.wall === undefined;
  // A `cost` function is not asked about empty cells until they are known to be floor.
  const isWall = (at: number): boolean => !isEmpty(at) && terrain(at).cost === Infinity;
  const someCell = (test: (at: number) => boolean): boolean =>
    counts.some((count, at) => count > 0 && at !== OUTSIDE && test(at));

  const hasEmpty = someCell(isEmpty);
  const empty = options.empty ?? (hasEmpty ? emptyCellsOf(canvas, counts, isWall, painting) : 'floor');
  const grid = buildGrid(canvas, counts, (at) => (empty === 'wall' && isEmpty(at) ? VOID : terrain(at)));
  const { findings } = conventions;
  return {
    grid,
    painting,
    tallies: findings.flatMap((finding) => talliesOf(finding, stands)),
    isMarked:
      canvas.cuts.length > 0 ||
      findings.some(({ subject }) => subject.hasShapes && rules.conventional) ||
      someCell((at) => bearsOnMovement(stacks[at].effect)),
    hasOpen: someCell((at) => !isWall(at)),
    hasEmpty,
    empty,
  };
}

/** Makes walls of the tile layers whose names say so, but for those that give way, and tells which. */
function settleClaims(
  { canvas: { stacks }, rules, layers }: Studio,
  counts: Int32Array,
): (layer: Layer) => boolean {
  // For each layer, how many more of its cells are walls already than are not.
  const traced = new Int32Array(layers.length);
  stacks.forEach(({ effect }, at) => {
    for (const { index } of effect.claims) traced[index] += traces(effect) ? counts[at] : -counts[at];
  });
  const stands = (layer: Layer): boolean => traced[layer.index] <= 0 && !rules.markedLayers.has(layer);
  for (const stack of stacks) {
    const { wall, claims, claimant } = stack.effect;
    if (claims.some(stands)) stack.effect = { ...stack.effect, wall: wall ?? claimant };
  }
  return stands;
}

function talliesOf(
  { subject: { layer }, properties, effect, blocks, hasSolidShape, count }: Finding,
  stands: (layer: Layer) => boolean,
): Tally[] {
  const tallies = properties.map(({ name, isUsed }): Tally => ({
    name,
    kind: 'property',
    count,
    isUsed: isUsed || undefined,
  }));
  const isUsed = blocks || hasSolidShape || effect.claims.map(stands)[0];
  return layer?.kind ? [{ name: layer.name, kind: layer.kind, count, isUsed }, ...tallies] : tallies;
}
