// Phaser's own tilemaps and Arcade physics, in Node. Only the scene and its pictures are stand-ins.
import { EventEmitter } from 'node:events';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const pathOf = (name) => join(dirname(require.resolve('phaser/package.json')), 'src', name);
// These probe the browser as they load.
for (const name of ['index', 'OS', 'Browser', 'Features', 'CanvasFeatures']) {
  require.cache[pathOf(`device/${name}.js`)] = { exports: {}, loaded: true } as never;
}
const parseToTilemap = require(pathOf('tilemaps/ParseToTilemap.js'));
const { TILED_JSON } = require(pathOf('tilemaps/Formats.js'));
const World = require(pathOf('physics/arcade/World.js'));
const Body = require(pathOf('physics/arcade/Body.js'));

function sceneWith(data?) {
  const texture = {
    getFrameBounds: () => ({ x: 0, y: 0, width: 100, height: 100 }),
    get: () => ({ source: {} }),
  };
  const sys = {
    queueDepthSort() {},
    displayList: { add() {} },
    events: new EventEmitter(),
    scale: { width: 1000, height: 1000 },
    textures: { exists: () => true, get: () => texture },
  };
  const cache = { tilemap: { get: () => ({ format: TILED_JSON, data }) } };
  return { sys, cache, cameras: { main: { scrollX: 0, scrollY: 0 } } };
}

/** What `this.make.tilemap({ key })` gives for the text of a Tiled map. */
export const tilemapOf = (text, insertNull = false) =>
  parseToTilemap(sceneWith(JSON.parse(text)), 'map', ...Array(5).fill(undefined), insertNull);

/** What `this.make.tilemap({ data })` gives. */
export const tilemapOfRows = (rows) => parseToTilemap(sceneWith(), undefined, 10, 10, 0, 0, rows);

/** Whether a small body that walks from one point to another gets there. */
export function walks(layers, from, to) {
  // The default bias is deeper than these small tiles, and would pull back a body that is leaving one.
  const world = new World(layers[0].scene, { tileBias: 2 });
  const body = new Body(world).setSize(2, 2, false);
  body.position.set(from.x - 1, from.y - 1);
  const steps = 20;
  for (let step = 0; step < steps; step++) {
    body.prev.copy(body.position);
    body.velocity.set((to.x - from.x) / steps, (to.y - from.y) / steps);
    body.update(1);
    for (const layer of layers) world.collideSpriteVsTilemapLayer(body, layer);
  }
  return Math.hypot(body.x + 1 - to.x, body.y + 1 - to.y) < 0.01;
}
