import { listNames, quote } from '../errors.js';
import type { TiledOptions } from '../types.js';
import { listSources } from '../wall-sources.js';
import type { Reading } from './reading.js';
import type { Studio } from './stamps.js';

const WHICH = 'Which layer holds the walls?';

/** What must be asked before a reading can be trusted, if anything. No layer is advised: only the game knows. */
export function questionOn(
  reading: Reading,
  { rules, layers }: Studio,
  options: TiledOptions,
): string | undefined {
  const { walls, cost, empty } = options;
  const { painting, tallies } = reading;
  const onLayers = tallies.filter(({ kind }) => kind !== 'property');
  const properties = tallies.filter(({ kind }) => kind === 'property');
  const withChoices = (problem: string): string =>
    `${problem} Layers: ${listSources(onLayers)}. Properties: ${listSources(properties)}. ` +
    'Name them with walls: { layer }, { property } or { tiles }.';

  const storeys = new Set(layers.map(({ properties }) => properties.at(-1)!.ge_charLayer).filter(Boolean));
  if (!walls && storeys.size > 1 && !rules.ignores('ge_charLayer')) {
    const problem = `The property "ge_charLayer" gives the map ${storeys.size} storeys, and a grid has one.`;
    return `${withChoices(problem)} To merge the storeys, pass ignore: ["ge_charLayer"].`;
  }

  const { layers: named, keys, tiles } = rules.selection;
  const known = layers.filter(({ kind }) => kind).map(({ name }) => name);
  const absent = named.find((name) => !known.includes(name));
  if (absent !== undefined)
    return `The map has no tile or object layer ${quote(absent)}. Its layers are ${listNames(known)}.`;
  const isOnMap = properties.some(({ name }) => keys.includes(name.toLowerCase()));
  if (keys.length > 0 && !(isOnMap && reading.isMarked))
    return withChoices(`Nothing on the map has a true ${listNames(keys)}.`);
  if (tiles.length > 0 && !onLayers.some(({ isUsed, count }) => isUsed && count > 0)) {
    return withChoices(
      `The map has no tile with the gid ${tiles[0]}. A gid is a tile's id plus the firstgid of its tileset.`,
    );
  }

  // A `cost` function may make a wall of anything, so it has the last word on what is unclear.
  const heedsTemplates = !cost && (named.length === 0 || keys.length + tiles.length > 0 || options.alsoWalls);
  const templates = painting.templates.inDoubt().filter((path) => heedsTemplates && !rules.ignores(path));
  if (templates.length > 0) {
    const reason = painting.templates.missing.get(templates[0])!.replace(/\.?$/, '.');
    return `${reason} It may make its objects solid. If not, pass ignore: [${listNames(templates)}].`;
  }
  if (!cost && !walls) {
    if (!reading.isMarked && empty !== 'wall') {
      return (
        withChoices(`${WHICH} Nothing in the map marks any.`) +
        (reading.hasEmpty ? ' If only cells with no tile are walls, pass empty: "wall".' : '') +
        ' If it has no walls, pass cost: () => 1.'
      );
    }
    // A collision layer may be filled from edge to edge, with one tile for "free".
    if (!reading.hasOpen && !empty && rules.usesNames && onLayers.filter(({ count }) => count > 0).length > 1)
      return withChoices(`${WHICH} By the names on the map, every cell is one.`);
  }
  if (reading.empty !== undefined) return undefined;
  return (
    'Can a cell with no tile be walked on? The map has many, and neither its walls nor its objects tell. ' +
    'Pass empty: "floor" if they are open ground or sky, or empty: "wall" if they are the void round the floor.'
  );
}
