import { listNames, quote } from '../errors.js';
import { isBlocking, meaningOf } from '../names.js';
import type { TiledOptions } from '../types.js';
import { type Advice, Adviser } from './advice.js';
import type { Claim } from './claims.js';
import { layerNamesOf } from './layers.js';
import { selectionOf } from './options.js';
import type { Reading, Source } from './reading.js';

const MOST_SHOWN = 8;

/** A reading that may have to be asked about. */
interface Case {
  reading: Reading;
  source: Source;
  options: TiledOptions;
  adviser: Adviser;
}

/** What must be asked before a reading can be trusted, with options that have been tried on the map. */
export async function questionOn(
  reading: Reading,
  source: Source,
  options: TiledOptions,
): Promise<string | undefined> {
  const it = { reading, source, options, adviser: new Adviser(source, options) };
  for (const ask of [onStoreys, onSelection, onTemplates, onClaims, onUnmarked, onEmptyCells]) {
    const question = await ask(it);
    if (question !== undefined) return question;
  }
  return undefined;
}

async function onStoreys(it: Case): Promise<string | undefined> {
  const { walls, ignore = [] } = it.options;
  const storeys = new Set(
    it.source.layers.map(({ properties }) => properties.at(-1)?.ge_charLayer).filter(Boolean),
  );
  if (walls !== undefined || storeys.size < 2 || ignore.some((name) => /^ge_charLayer$/i.test(name)))
    return undefined;
  const merged = await it.adviser.check({ ignore: [...ignore, 'ge_charLayer'] });
  const problem = `The property "ge_charLayer" gives the map ${storeys.size} storeys, and a grid has one.`;
  return (await whichWalls(it, problem)) + (merged ? ` To merge the storeys, pass ${merged.text}.` : '');
}

/** Asks about a part of the `walls` option that finds nothing on the map. */
async function onSelection(it: Case): Promise<string | undefined> {
  const { reading, adviser } = it;
  const { properties, tiles } = selectionOf(it.options.walls);
  const known = new Set(reading.propertyNames.map((name) => name.toLowerCase()));
  const property = properties.find((name) => !known.has(name.toLowerCase()));
  if (property !== undefined || (properties.length > 0 && !reading.marked))
    return whichWalls(it, `Nothing on the map has a true ${quote(property ?? properties[0])}.`);
  if (tiles.length === 0 || reading.walls > 0) return undefined;
  if ((await adviser.survey()).tiles.some(({ gid }) => tiles.includes(gid))) return undefined;
  return whichWalls(
    it,
    `The map has no tile with the gid ${tiles[0]}. A gid is a tile's id plus the firstgid of its tileset.`,
  );
}

async function onTemplates(it: Case): Promise<string | undefined> {
  const { doubts, missingTemplates } = it.reading;
  const [first, ...rest] = doubts.templates;
  if (first === undefined) return undefined;
  const reason = missingTemplates.get(first)!.replace(/\.?$/, '.');
  const problem = `${reason} It may make its objects solid.${rest.length > 0 ? ` So may ${listNames(rest)}.` : ''}`;
  const without = await it.adviser.check({ ignore: [...(it.options.ignore ?? []), first, ...rest] });
  return without ? `${problem} If not, pass ${without.text}.` : whichWalls(it, problem);
}

async function onClaims(it: Case): Promise<string | undefined> {
  const { claims } = it.reading.doubts;
  if (claims.length === 0) return undefined;
  const [yes, no] = await answersTo(claims, it);
  const signs = claims.slice(0, MOST_SHOWN).map(({ kind, name }) => `the ${kind} ${quote(name)}`);
  const problem = `Is it a wall? Only a name hints at it: ${signs.join(', ')}${claims.length > MOST_SHOWN ? ' and more' : ''}.`;
  if (!yes && !no) return whichWalls(it, problem);
  return `${problem}${yes ? ` If so, pass ${yes.text}.` : ''}${no ? ` If not, pass ${no.text}.` : ''}`;
}

/** Asks where the conventions have found no wall, or nothing else. */
async function onUnmarked(it: Case): Promise<string | undefined> {
  const { reading, adviser } = it;
  const { walls, cost, empty } = it.options;
  if (walls !== undefined || cost !== undefined) return undefined;
  const question = 'Which layer holds the walls?';
  if (!reading.marked && empty !== 'wall') {
    const { layers } = await adviser.survey();
    const vacant = layers.find(({ name, count }) => count === 0 && isBlocking(meaningOf(name)));
    return whichWalls(
      it,
      `${question} Nothing in the map marks any${vacant ? `, and ${quote(vacant.name)} is empty` : ''}.`,
    );
  }
  // A collision layer may be filled from edge to edge, with one tile for "free".
  const filled = reading.open === 0 && reading.wallLayers.length > 0 && empty === undefined;
  if (!filled || (await adviser.survey()).tiles.length < 2) return undefined;
  return whichWalls(it, `${question} By the names of the layers, every cell is one.`);
}

async function onEmptyCells({ reading }: Case): Promise<string | undefined> {
  if (!reading.doubts.empty) return undefined;
  return (
    'Can a cell with no tile be walked on? The map has many, and neither its walls nor its objects tell. ' +
    'Pass empty: "floor" if they are open ground or sky, or empty: "wall" if they are the void round the floor.'
  );
}

/** A problem, with what the map has to choose from, and the choices that work. */
async function whichWalls({ reading, source, adviser }: Case, problem: string): Promise<string> {
  const { flags, walls, hasEmpty, propertyNames } = reading;
  const named = [await adviser.layers(), await adviser.property(flags)].flatMap((it) => it?.text ?? []);
  const sentences = [
    problem,
    `Layers: ${listNames(layerNamesOf(source.layers))}. Properties: ${listNames(propertyNames)}.`,
  ];
  if (named.length > 0) sentences.push(`Pass ${named.join(' or ')}.`);
  const byTile = await adviser.tiles();
  if (byTile !== undefined) {
    const common = (await adviser.commonTiles()).slice(0, MOST_SHOWN).map(({ gid }) => gid);
    sentences.push(
      `To choose by tile, list their gids, as in ${byTile.text}. The commonest are ${common.join(', ')}.`,
    );
  }
  if (named.length === 0) {
    const byHoles = hasEmpty && (await adviser.check({ empty: 'wall' }));
    if (byHoles) sentences.push(`If only cells with no tile are walls, pass ${byHoles.text}.`);
    else if (walls === 0) sentences.push('If it has no walls, pass cost: () => 1.');
  }
  return sentences.join(' ');
}

/** The options for "these are walls" and for "they are not". */
async function answersTo(claims: readonly Claim[], it: Case): Promise<(Advice | undefined)[]> {
  const { adviser } = it;
  const { wallLayers, flags } = it.reading;
  const { alsoWalls = [], ignore = [] } = it.options;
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
