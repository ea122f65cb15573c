// Runs the recipes of docs/migrating.md, as they are printed there, against the libraries that they replace.
import { readFileSync } from 'node:fs';
import { runInThisContext } from 'node:vm';
import EasyStar from 'easystarjs';
import { Grid, Pathfinder } from 'gridchase';
import PF from 'pathfinding';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { forSeeds } from '../support/index.js';

const PAGE = readFileSync('docs/migrating.md', 'utf8');
const FUNCTIONS = ts.transpile(PAGE.match(/^function [^]*?^\}/gm)!.join('\n'), {
  target: ts.ScriptTarget.ES2022,
});
const [WIDTH, HEIGHT] = [5, 4];

/** Runs the code after the colon of the list item that starts with `old`, with the page's functions and `names` in scope. */
function recipe(old, names = {}) {
  const item = PAGE.split('\n').find((line) => line.startsWith(`- ${old}`))!;
  const code = /: `(.*?)`/.exec(item)![1].replace(/^(\{.*\})$/, '($1)');
  const run = runInThisContext(
    `(${Object.keys(names).join()}) => eval(${JSON.stringify(`${FUNCTIONS};${code}`)})`,
  );
  return run(...Object.values(names));
}

const rowsOf = (random, tiles) =>
  random.list(HEIGHT, HEIGHT, () => random.list(WIDTH, WIDTH, () => random.pick(tiles)));
/** On so small a map most cells are walls or at the border. A margin adds some that are off it. */
const cellOf = (random, margin = 0) => ({
  x: random.between(-margin, WIDTH - 1 + margin),
  y: random.between(-margin, HEIGHT - 1 + margin),
});

const { Always, IfAtMostOneObstacle, OnlyWhenNoObstacles } = PF.DiagonalMovement;

test.each([
  ['`AStarFinder`', new PF.AStarFinder()],
  // With its default heuristic, which overestimates diagonals, its path may not be the shortest.
  ['`JumpPointFinder`', new PF.JumpPointFinder({ heuristic: PF.Heuristic.octile })],
  ['`DiagonalMovement.OnlyWhenNoObstacles`', new PF.AStarFinder({ diagonalMovement: OnlyWhenNoObstacles })],
  [
    '`DiagonalMovement.OnlyWhenNoObstacles`',
    new PF.AStarFinder({ allowDiagonal: true, dontCrossCorners: true }),
  ],
  ['`DiagonalMovement.IfAtMostOneObstacle`', new PF.AStarFinder({ diagonalMovement: IfAtMostOneObstacle })],
  ['`DiagonalMovement.IfAtMostOneObstacle`', new PF.AStarFinder({ allowDiagonal: true })],
  ['`DiagonalMovement.Always`', new PF.AStarFinder({ diagonalMovement: Always })],
])('PathFinding.js: %s gives paths as long', (item, old) => {
  forSeeds({ count: 100, regressions: [239811146] }, (random) => {
    const matrix = rowsOf(random, [0, 0, 1]);
    const [oldGrid, grid] = [new PF.Grid(matrix), recipe('`new PF.Grid(matrix)`', { Grid, matrix })];
    const edit = { ...cellOf(random), walkable: random.chance(0.5) };
    oldGrid.setWalkableAt(edit.x, edit.y, edit.walkable);
    recipe('`grid.setWalkableAt', { grid, ...edit });
    const { x, y } = cellOf(random, 1);
    expect(recipe('`grid.isWalkableAt', { grid, x, y })).toBe(oldGrid.isWalkableAt(x, y));

    const given = recipe(item, { Pathfinder, grid });
    const finder = given instanceof Pathfinder ? given : new Pathfinder(grid, given);
    const [from, to] = [cellOf(random), cellOf(random)];
    const path = old.findPath(from.x, from.y, to.x, to.y, oldGrid);
    // JumpPointFinder alone gives no cell when the start is the goal.
    if (from.x === to.x && from.y === to.y) return;
    expect(finder.findPath(from, to).cost).toBeCloseTo(path.length > 0 ? PF.Util.pathLength(path) : Infinity);
  });
});

function easyStarOn(rows) {
  const old = new EasyStar.js();
  old.setGrid(rows);
  old.setAcceptableTiles([0, 2]);
  old.setTileCost(2, 3);
  old.enableSync();
  const grid = Grid.fromRows<number>(rows, { costs: { 2: 3 } });
  const pathOf = (from, to) => {
    let found;
    old.findPath(from.x, from.y, to.x, to.y, (path) => (found = path));
    old.calculate();
    return found;
  };
  return { old, grid, pathOf };
}

test('EasyStar: the recipes for single cells give paths as cheap, on walls, at the border and beyond it', () => {
  forSeeds(300, (random) => {
    const { old, grid, pathOf } = easyStarOn(rowsOf(random, [0, 0, 0, 2, 1]));
    const finder = new Pathfinder(grid);
    const pointCosts = new Map();
    const conditioned = new Set();
    for (let edit = 0; edit < 20; edit++) {
      const { x, y } = cellOf(random, 1);
      const cost = random.between(3, 9);
      const sides = ['TOP', 'RIGHT', 'BOTTOM', 'LEFT'].filter(() => random.chance(0.6));
      const [call, last] = random.pick([
        ['setAdditionalPointCost', cost],
        ['removeAdditionalPointCost', undefined],
        ['setDirectionalCondition', sides],
        edit === 3 ? ['removeAllDirectionalConditions', undefined] : ['setDirectionalCondition', sides],
      ]);
      // The page says that a second condition on a cell does not replace the first.
      if (last === sides && conditioned.has(`${x},${y}`)) continue;
      if (last === sides) conditioned.add(`${x},${y}`);
      old[call](x, y, last);
      recipe(`\`${call}(`, { grid, finder, x, y, cost, sides });
      if (call.endsWith('PointCost')) pointCosts.set(`${x},${y}`, last);
    }
    const cells = random.list(0, 3, () => cellOf(random, 1));
    for (const { x, y } of cells) old.avoidAdditionalPoint(x, y);

    const [from, to] = [cellOf(random), cellOf(random)];
    const costs = pathOf(from, to)
      ?.slice(1)
      .map((cell) => pointCosts.get(`${cell.x},${cell.y}`) ?? grid.costAt(cell));
    const { cost } = recipe('`avoidAdditionalPoint(', { grid, finder, from, to, cells });
    expect(cost).toBe(costs?.reduce((sum, each) => sum + each, 0) ?? Infinity);
  });
});

test.each([
  ['`enableDiagonals()`:', true],
  ['`enableDiagonals()` and', false],
])('EasyStar: %s allows the same steps', (item, cutsCorners) => {
  forSeeds(200, (random) => {
    const { old, grid, pathOf } = easyStarOn(rowsOf(random, [0, 2, 1]));
    old.enableDiagonals();
    if (!cutsCorners) old.disableCornerCutting();
    const finder = new Pathfinder(grid, recipe(item));
    const [from, to] = [cellOf(random), cellOf(random)];
    const [oldPath, { path }] = [pathOf(from, to), finder.findPath(from, to)];
    // With diagonals EasyStar's paths are not always the cheapest, so costs cannot be compared.
    expect(oldPath?.length > 0 ? finder.canFollow(oldPath) : oldPath !== null).toBe(path !== null);
  });
});
