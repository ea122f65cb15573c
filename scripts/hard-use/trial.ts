// One short program that every kind of project runs, with what it must give.

/** The tiles 0, 1, 0 over 0, 0, 0, packed with zstd, whose decoder is loaded on demand. */
const ZSTD_LAYER = 'KLUv/SAYwQAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAAAA';
const TILED_MAP = `<map width="3" height="2" tilewidth="8" tileheight="8"><layer name="Walls"><data encoding="base64" compression="zstd">${ZSTD_LAYER}</data></layer></map>`;

/** The source of an async function of the package's exports. It uses workers if it is given `createPool`. */
export const TRIAL = `async ({ Chase, Grid, Pathfinder, createPool, drawCrowd, explain, loadMap, parseCsv }) => {
  const [from, to] = [{ x: 0, y: 0 }, { x: 2, y: 0 }];
  const grids = [parseCsv('0,1,0\\n0,0,0'), (await loadMap('${TILED_MAP}')).grid];
  const finder = new Pathfinder(grids[0]);
  const chase = new Chase(finder);
  const monster = chase.add(from);
  chase.step(to);
  const pool = await createPool?.(finder, { workers: 2 });
  const answer = await (pool ?? finder).findPath(from, to);
  await pool?.close();
  return {
    oneGridClass: grids.every((grid) => grid instanceof Grid),
    costs: [answer.cost, new Pathfinder(grids[1]).findPath(from, to).cost],
    draws: typeof drawCrowd,
    explained: [...explain(finder, from, to)].length > 0,
    monster: [monster.x, monster.y],
    workers: pool !== undefined,
  };
}`;

export const OUTCOME = {
  oneGridClass: true,
  costs: [4, 4],
  draws: 'function',
  explained: true,
  monster: [0, 1],
  workers: true,
};

export const ENTRY_POINTS = [
  'gridchase',
  'gridchase/debug',
  'gridchase/explain',
  'gridchase/maps',
  'gridchase/worker',
];

/** The source of a promise of the trial's outcome. `load` is `import` or `require`, and `loadCore` loads the root. */
export function trialWith(load: string, loadCore = load): string {
  const exports = ENTRY_POINTS.map((name, at) => `...(await ${at === 0 ? loadCore : load}('${name}'))`);
  return `(async () => (${TRIAL})({ ${exports.join(', ')} }))()`;
}
