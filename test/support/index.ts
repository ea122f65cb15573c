// A property test in short:
//
//   forSeeds(200, (random) => {
//     const twins = new Twins(randomSetup(random)); // .grid and .finder, beside the models .world and .mover
//     twins.apply(randomEdit(random, twins.world));
//     twins.check(randomQuery(random, twins.mover));
//   });
export * from './floors.js';
export * from './generators.js';
export * from './random.js';
export * from './rules.js';
export * from './seeds.js';
export * from './textures.js';
export * from './twins.js';
