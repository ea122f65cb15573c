import type { Grid } from '../../grid/grid.js';
import type { Rectangle } from '../../grid/types.js';
import { listNames, quote } from '../errors.js';
import type { TiledOptions } from '../types.js';
import { buildGrid, terrainsOf } from './build-grid.js';
import { Canvas, OUTSIDE } from './canvas.js';
import { type Claim, settleClaims } from './claims.js';
import { Conventions } from './conventions.js';
import { bearsOnMovement, BARE } from './effect.js';
import { emptyCellsOf } from './empty-cells.js';
import { type Layer, layerNamesOf } from './layers.js';
import type { Library } from './library.js';
import { selectionOf } from './options.js';
import { Painter } from './painter.js';
import type { PlacedObject } from './placed-object.js';
import type { Projection } from '../pixels/projection.js';
import { WallRules } from './wall-rules.js';

/** A map as it is before any option is applied. */
export interface Source {
  layers: readonly Layer[];
  library: Library;
  projection: Projection;
  /** In the file's columns and rows. */
  area: Rectangle;
}

/** What one set of options makes of a map, and what it leaves in doubt. */
export interface Reading {
  grid: Grid;
  objects: PlacedObject[];
  /** The cells that something on the map makes a wall, the fences, and the cells that can be walked on. */
  walls: number;
  fences: number;
  open: number;
  /** Whether any cell has no tile, and nothing else that makes it a wall. */
  hasEmpty: boolean;
  /** Whether anything on the map makes a wall, a fence or a cost, or has a collision shape that says it does not. */
  marked: boolean;
  /** The layers that their names make walls. */
  wallLayers: string[];
  propertyNames: string[];
  /** The properties that are true on something. */
  flags: string[];
  /** Why each template that could not be read was not. */
  missingTemplates: Map<string, string>;
  doubts: { claims: Claim[]; templates: string[]; empty: boolean };
}

export async function readWith(source: Source, options: TiledOptions): Promise<Reading> {
  const { layers, library, projection, area } = source;
  checkLayers(layers, options);
  const marksAllObjects = options.cost !== undefined;
  const canvas = new Canvas(projection, area, marksAllObjects);
  const rules = new WallRules(options);
  const conventions = new Conventions(options, rules, projection, canvas);
  const painter = new Painter({ canvas, conventions, rules, library, projection, marksAllObjects });
  for (const layer of layers) await painter.paint(layer);

  const { stacks } = canvas;
  const counts = canvas.countStacks();
  const claims = settleClaims(rules, canvas, counts);
  const terrain = terrainsOf(canvas, options.cost);
  const isEmpty = (at: number): boolean => stacks[at].effect.footing === BARE;
  const cellsThat = (test: (at: number) => boolean): number =>
    counts.reduce((sum, count, at) => (count > 0 && at !== OUTSIDE && test(at) ? sum + count : sum), 0);
  // A `cost` function is not asked about empty cells until they are known to be floor.
  const isWall = (at: number): boolean =>
    isEmpty(at) ? stacks[at].effect.wall !== undefined : terrain(at).cost === Infinity;

  const hasEmpty = cellsThat((at) => isEmpty(at) && !isWall(at)) > 0;
  const empty = options.empty ?? (hasEmpty ? emptyCellsOf(canvas, counts, isWall, painter) : 'floor');
  const isVoid = (at: number): boolean => empty === 'wall' && isEmpty(at) && !isWall(at);
  const grid = buildGrid(canvas, counts, (at) => (isVoid(at) ? { cost: Infinity, type: '' } : terrain(at)));

  const { fences, links } = grid.world;
  const tiles = library.tilesets.flatMap((tileset) => [...tileset.described.values()]);
  const accepted = rules.claims.filter(
    (claim) => claim.kind === 'layer' && ['certain', 'likely'].includes(claim.strength),
  );
  // A `cost` function may make a wall of anything, so it has the last word on what only hints at one.
  const asks = options.cost === undefined;
  return {
    grid,
    objects: painter.objects,
    walls: cellsThat(isWall),
    fences: fences.count,
    open: cellsThat((at) => !isVoid(at) && !isWall(at)),
    hasEmpty,
    marked:
      rules.hasSensors ||
      fences.count +
        links.count +
        cellsThat((at) => bearsOnMovement(stacks[at].effect) && terrain(at).cost !== 1) >
        0,
    wallLayers: [...new Set([...rules.wallLayers.keys(), ...accepted.map(({ name }) => name)])],
    // Tiles come first: their properties are the likeliest to mean a wall.
    propertyNames: [
      ...new Set([
        ...tiles.flatMap(({ properties }) => Object.keys(properties)),
        ...conventions.propertyNames,
      ]),
    ],
    flags: [...conventions.flags],
    missingTemplates: painter.templates.missing,
    doubts: {
      claims: asks ? claims : [],
      templates: asks ? painter.templates.inDoubt() : [],
      empty: empty === undefined,
    },
  };
}

function checkLayers(layers: readonly Layer[], { walls }: TiledOptions): void {
  const names = layerNamesOf(layers);
  const absent = selectionOf(walls).layers.find((name) => !names.includes(name));
  if (absent === undefined) return;
  throw new RangeError(
    `The map has no tile or object layer ${quote(absent)}. Its layers are ${listNames(names)}.`,
  );
}
