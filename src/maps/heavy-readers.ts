// The readers that import other packages. `loadMap` loads this file on demand, so a text map starts quickly.
import { mislabelled } from './detect.js';
import { isLdtk, readLdtk } from './ldtk.js';
import { LDTK_OPTIONS, only, TILED_OPTIONS } from './options.js';
import { refuseOtherFile } from './other-files.js';
import { kindOf, parseTiled } from './tiled/document.js';
import { loadTiled } from './tiled/load-tiled.js';
import type { GameMap, MapOptions } from './types.js';

export { parseCsv } from './csv.js';

/** Reads XML or a JSON object as a file from Tiled or LDtk. */
export function readEditorFile(text: string, extension: string, options: MapOptions): Promise<GameMap> {
  const document = parseTiled(text);
  refuseOtherFile(document);
  if (kindOf(document)) {
    if (extension.startsWith('ldtk')) throw mislabelled(extension, 'a Tiled map');
    return loadTiled(document as object, only(TILED_OPTIONS, options, 'a Tiled map'));
  }
  if (!isLdtk(document)) {
    throw new TypeError(
      'The JSON is not a Tiled map, an LDtk project or an array of rows such as [[0, 1], [0, 0]].',
    );
  }
  if (extension === 'tmj') throw mislabelled(extension, 'an LDtk project');
  return readLdtk(document, only(LDTK_OPTIONS, options, 'an LDtk project'));
}
