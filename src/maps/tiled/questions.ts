import { listNames, quote } from '../errors.js';
import { isBlocking, meaningOf } from '../names.js';
import type { TiledOptions } from '../types.js';
import { type Advice, Adviser } from './advice.js';
import type { Claim } from './claims.js';
import { layerNamesOf } from './layers.js';
import { selectionOf } from './options.js';
import type { Reading, Source } from './reading.js';

const MOST_TILES_SHOWN = 8;

/** What must be asked before a reading can be trusted, with options that have been tried on the map. */
export async function questionOn(
  reading: Reading,
  source: Source,
  options: TiledOptions,
): Promise<string | undefined> {
  const adviser = new Adviser(source, options);
  const { claims, templates, empty } = reading.doubts;
  const { walls, cost, ignore = [] } = options;
  const layers = `Layers: ${listNames(layerNamesOf(source.layers))}. Properties: ${listNames(reading.propertyNames)}.`;
  const whichWalls = async (problem: string): Promise<string> =>
    `${problem} ${layers} ${await adviceOnWalls(reading, adviser)}`;

  const storeys = new Set(
    source.layers.map(({ properties }) => properties.at(-1)?.ge_charLayer).filter(Boolean),
  );
  if (walls === undefined && storeys.size > 1 && !ignore.some((name) => /^ge_charLayer$/i.test(name))) {
    const merged = await adviser.check({ ignore: [...ignore, 'ge_charLayer'] });
    const problem = `The property "ge_charLayer" gives the map ${storeys.size} storeys, and a grid has one.`;
    return (await whichWalls(problem)) + (merged ? ` To merge the storeys, pass ${merged.text}.` : '');
  }
  const absent = await absentPart(reading, adviser, options);
  if (absent !== undefined) return whichWalls(absent);

  if (templates.length > 0) {
    const rest = templates.length > 1 ? ` So may ${listNames(templates.slice(1))}.` : '';
    const reason = reading.missingTemplates.get(templates[0])!.replace(/\.?$/, '.');
    const problem = `${reason} It may make its objects solid.${rest}`;
    const without = await adviser.check({ ignore: [...ignore, ...templates] });
    return without ? `${problem} If not, pass ${without.text}.` : whichWalls(problem);
  }
  if (claims.length > 0) {
    const [yes, no] = await answersTo(claims, reading, adviser, options);
    const signs = claims.slice(0, 5).map(({ kind, name }) => `the ${kind} ${quote(name)}`);
    const problem = `Is it a wall? Only a name hints at it: ${signs.join(', ')}${claims.length > 5 ? ' and more' : ''}.`;
    if (!yes && !no) return whichWalls(problem);
    return `${problem}${yes ? ` If so, pass ${yes.text}.` : ''}${no ? ` If not, pass ${no.text}.` : ''}`;
  }
  if (walls === undefined && cost === undefined) {
    if (!reading.marked && options.empty !== 'wall') {
      const vacant = (await adviser.survey()).layers.find(
        ({ name, count }) => count === 0 && isBlocking(meaningOf(name)),
      );
      return whichWalls(
        `Which layer holds the walls? Nothing in the map marks any${vacant ? `, and ${quote(vacant.name)} is empty` : ''}.`,
      );
    }
    // A collision layer may be filled from edge to edge, with one tile for "free".
    const filled = reading.open === 0 && reading.wallLayers.length > 0 && options.empty === undefined;
    const mixed = filled && (await adviser.survey()).tiles.length > 1;
    if (mixed)
      return whichWalls('Which layer holds the walls? By the names of the layers, every cell is one.');
  }
  if (!empty) return undefined;
  return (
    'Can a cell with no tile be walked on? The map has many, and its walls face both those and painted cells. ' +
    'Pass empty: "floor" if they are open ground or sky, or empty: "wall" if they are the void round the floor.'
  );
}

/** Says which part of the `walls` option finds nothing on the map, if one does. */
async function absentPart(
  reading: Reading,
  adviser: Adviser,
  { walls }: TiledOptions,
): Promise<string | undefined> {
  const { properties, tiles } = selectionOf(walls);
  const known = new Set(reading.propertyNames.map((name) => name.toLowerCase()));
  const property = properties.find((name) => !known.has(name.toLowerCase()));
  if (property !== undefined || (properties.length > 0 && !reading.marked))
    return `Nothing on the map has a true ${quote(property ?? properties[0])}.`;
  if (tiles.length === 0 || reading.walls > 0) return undefined;
  if ((await adviser.survey()).tiles.some(({ gid }) => tiles.includes(gid))) return undefined;
  return `The map has no tile with the gid ${tiles[0]}. A gid is a tile's id plus the firstgid of its tileset.`;
}

async function adviceOnWalls({ flags }: Reading, adviser: Adviser): Promise<string> {
  const named = [await adviser.layers(), await adviser.property(flags)].flatMap((it) => it?.text ?? []);
  const sentences = named.length > 0 ? [`Pass ${named.join(' or ')}.`] : [];
  const byTile = await adviser.tiles();
  if (byTile !== undefined) {
    const common = (await adviser.commonTiles()).slice(0, MOST_TILES_SHOWN).map(({ gid }) => gid);
    sentences.push(
      `To choose by tile, list their gids, as in ${byTile.text}. The commonest are ${common.join(', ')}.`,
    );
  }
  if (named.length === 0) {
    const byHoles = await adviser.check({ empty: 'wall' });
    sentences.push(
      byHoles
        ? `If only cells with no tile are walls, pass ${byHoles.text}.`
        : 'If it has no walls, pass cost: () => 1.',
    );
  }
  return sentences.join(' ');
}

/** The options for "these are walls" and for "they are not". */
async function answersTo(
  claims: readonly Claim[],
  { wallLayers, flags }: Reading,
  adviser: Adviser,
  { alsoWalls = [], ignore = [] }: TiledOptions,
): Promise<(Advice | undefined)[]> {
  const names = [...new Set(claims.map(({ name }) => name))];
  const no = await adviser.check({ ignore: [...ignore, ...names] });
  const yes = await adviser.check({ alsoWalls: [...alsoWalls, ...names] });
  // `walls` is the plainer option, where it can say the same.
  const namesOf = (kind: Claim['kind'], known: string[]): string | string[] | undefined => {
    const all = [
      ...new Set([...known, ...claims.filter((claim) => claim.kind === kind).map(({ name }) => name)]),
    ];
    return all.length > 1 ? all : all[0];
  };
  const blocking = flags.filter((name) => isBlocking(meaningOf(name)));
  const plain = await adviser.check({
    walls: { layer: namesOf('layer', wallLayers), property: namesOf('property', blocking) },
  });
  const same = plain?.reading.walls === yes?.reading.walls && plain?.reading.fences === yes?.reading.fences;
  return [same ? plain : yes, no];
}
