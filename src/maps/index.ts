export { parseCsv } from './csv.js';
export { loadLdtk } from './ldtk.js';
export { loadMap } from './load-map.js';
export { parseMovingAi, parseScenarios } from './moving-ai.js';
export { fromPhaser } from './phaser.js';
export type * from './phaser/types.js';
export { loadTiled } from './tiled/load-tiled.js';
export { surveyTiled } from './tiled/survey.js';
export type * from './types.js';
