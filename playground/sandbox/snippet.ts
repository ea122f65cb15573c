import { type Algorithm, moverOf, routeEnds, type Scene } from './scene.js';
import { toText } from './text-map.js';

/** Writes numbers, our own strings and records of them. No text from a user's file gets here. */
function literal(value: unknown): string {
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value !== 'object' || value === null) return String(value);
  const fields = Object.entries(value).map(([name, field]) => `${name}: ${literal(field)}`);
  return `{ ${fields.join(', ')} }`;
}

function lastArgument(options: object): string {
  return Object.keys(options).length === 0 ? '' : `, ${literal(options)}`;
}

function searchLines(algorithm: Algorithm, smooth: boolean): string[] {
  const name = algorithm === 'findPath' ? 'result' : algorithm;
  const search =
    algorithm === 'findPath'
      ? ['const result = finder.findPath(start, goal);']
      : [
          `const ${name}Steps = explain(finder, start, goal, { algorithm: '${algorithm}' });`,
          `for (const _step of ${name}Steps) {`,
          '  // Each step closes one cell. The result is there once they have all been taken.',
          '}',
          `const ${name} = ${name}Steps.result;`,
        ];
  const smoothing = smooth ? [`if (${name}?.path) console.log(finder.smooth(${name}.path));`] : [];
  return ['', ...search, `console.log(${name});`, ...smoothing];
}

function sightLines({ sight }: Scene): string[] {
  return sight > 0
    ? ['', `const view = finder.fieldOfView(start, ${sight});`, 'console.log(view.cells);']
    : [];
}

function routeLines(scene: Scene): string[] {
  const ends = routeEnds(scene);
  if (!ends) return [];
  return [
    '',
    '// Points are in cells. To work in pixels, give the mover a cellSize.',
    `const mover = new FreeMover(grid, { radius: ${scene.radius} });`,
    `console.log(mover.findRoute(${ends.map(literal).join(', ')}));`,
  ];
}

/** A module, valid as JavaScript and as TypeScript, that prints each algorithm's result, the view and the route. */
export function toSnippet(scene: Scene, algorithms: readonly Algorithm[]): string {
  const { layout, wrap, origin, links, edges } = scene.world;
  const { rows, costs } = toText(scene.world);
  const gridOptions = {
    ...(Object.keys(costs).length > 0 && { costs }),
    ...(layout !== 'square' && { layout }),
    ...(wrap && { wrap }),
    ...((origin.x !== 0 || origin.y !== 0) && { origin }),
  };
  return [
    `import { ${routeEnds(scene) ? 'FreeMover, ' : ''}Grid, Pathfinder } from 'gridchase';`,
    ...(algorithms.some((name) => name !== 'findPath')
      ? ["import { explain } from 'gridchase/explain';"]
      : []),
    '',
    'const grid = Grid.fromText(`',
    ...rows.map((row) => `  ${row}`),
    `\`${lastArgument(gridOptions)});`,
    ...links.map(
      ({ from, to, cost }) => `grid.link(${literal(from)}, ${literal(to)}, { cost: ${cost}, oneWay: true });`,
    ),
    ...edges.map(({ from, to }) => `grid.blockEdge(${literal(from)}, ${literal(to)}, { oneWay: true });`),
    '',
    `const finder = new Pathfinder(grid${lastArgument(moverOf(scene))});`,
    `const start = ${literal(scene.start)};`,
    `const goal = ${literal(scene.goal)};`,
    ...[...new Set(algorithms)].flatMap((algorithm) => searchLines(algorithm, scene.smooth)),
    ...sightLines(scene),
    ...routeLines(scene),
    '',
  ].join('\n');
}
