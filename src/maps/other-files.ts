import { isRecord } from '../grid/checks.js';
import { listNames } from './errors.js';

/** Refuses JSON that is known to be something other than a map, and says what to do with it. */
export function refuseOtherFile(json: unknown): void {
  const problem = isRecord(json) ? describe(json) : undefined;
  if (problem !== undefined) throw new TypeError(problem);
}

function describe(json: Record<string, unknown>): string | undefined {
  const maps = Array.isArray(json.maps) ? json.maps.map((map) => map?.fileName) : [];
  if (json.type === 'world' || maps.some(Boolean)) {
    const listed = maps.length > 0 ? `: ${listNames(maps.map(String))}` : '';
    return `The file is a Tiled world, which only says where maps lie. Load each of its maps by itself${listed}.`;
  }
  if ('automappingRulesFile' in json || 'propertyTypes' in json)
    return 'The file is a Tiled project, which holds settings and no map. Give one of its .tmx or .tmj files.';
  if ('ogmoVersion' in json) {
    return (
      'The file is from Ogmo Editor, whose format is not read. Save the grid of its wall layer as CSV or as ' +
      'JSON rows, such as [[0, 1], [0, 0]].'
    );
  }
  if ('tileWidth' in json && 'layers' in json)
    return "The object is a Phaser tilemap, and not Tiled's JSON. Pass it to fromPhaser.";
  if ('format' in json && isRecord(json.data) && 'layers' in json.data)
    return "The object is an entry of Phaser's tilemap cache. Pass its data.";
  return undefined;
}
