// What the global `gridchase` of dist/gridchase.min.js holds.
export * from '../../src/index.js';
export * from '../../src/debug/index.js';
export * from '../../src/explain/index.js';
export * from '../../src/maps/index.js';
