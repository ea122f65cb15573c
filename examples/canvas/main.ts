import { type Cell, Chase, Grid, Pathfinder } from 'gridchase';
import { drawCrowd } from 'gridchase/debug';

const MAP = `
  ....................
  .####.....33....###.
  .#.......3333.....#.
  .#..###..3333..#..#.
  ......#...33...#....
  ......#........###..
  ..33..####..........
  .3333........##..#..
  ..33...#..#...#..#..
  .......#..#...####..
  .###...####.........
  ....................
`;
const START = { x: 2, y: 4 };
const CELL_PIXELS = 80;
const TICK_MS = 140;
/** A click that was meant for the last round must not start the next. */
const RESULT_MS = 600;

const grid = Grid.fromText(MAP);
const finder = new Pathfinder(grid, { moves: 8 });
const chase = new Chase(finder);
chase.add({ x: 19, y: 0 }, { speed: 0.4 });
chase.add({ x: 19, y: 11 }, { speed: 0.5 });
chase.add({ x: 9, y: 9 }, { speed: 0.6 });
const beginning = chase.save();

let player: Cell = START;
let goal: Cell | undefined;
let route: Cell[] = [];
let caughtAt: number | undefined;

const canvas = document.querySelector('canvas')!;
const status = document.querySelector('[role=status]')!;
const context = canvas.getContext('2d')!;
canvas.width = grid.width * CELL_PIXELS;
canvas.height = grid.height * CELL_PIXELS;

canvas.addEventListener('pointerdown', ({ offsetX, offsetY }) => {
  if (caughtAt !== undefined) {
    if (performance.now() - caughtAt > RESULT_MS) restart();
    return;
  }
  const scale = grid.width / canvas.clientWidth;
  const cell = { x: Math.floor(offsetX * scale), y: Math.floor(offsetY * scale) };
  if (grid.contains(cell)) goal = cell;
});

function restart(): void {
  chase.restore(beginning);
  player = START;
  goal = caughtAt = undefined;
  route = [];
  status.textContent = 'The monsters wait for your first move.';
}

function tick(): void {
  if (!goal || caughtAt !== undefined) return;
  // They move, so the route is found afresh each tick. With `closest`, a click on a wall walks up to it.
  const { path } = finder.findPath(player, goal, { closest: true, avoid: chase.monsters });
  // A path begins with the cell that the player is on.
  route = path?.slice(1) ?? [];
  player = route.shift() ?? player;
  chase.step(player);
  if (chase.monsters.some(({ state }) => state === 'arrived')) caughtAt = performance.now();
  status.textContent = caughtAt === undefined ? 'Run!' : 'Caught! Click to play again.';
}

function drawDot({ x, y }: Cell, radius: number): void {
  context.beginPath();
  context.arc((x + 0.5) * CELL_PIXELS, (y + 0.5) * CELL_PIXELS, radius * CELL_PIXELS, 0, 2 * Math.PI);
  context.fill();
}

function draw(): void {
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      context.fillStyle = grid.get({ x, y }) === '3' ? '#5c4726' : '#1f2434';
      context.fillRect(x * CELL_PIXELS, y * CELL_PIXELS, CELL_PIXELS, CELL_PIXELS);
    }
  }
  // The walls, the monsters and their routes.
  drawCrowd(context, chase, { cellSize: CELL_PIXELS });
  context.fillStyle = '#ff8a5c';
  for (const cell of route) drawDot(cell, 0.1);
  drawDot(player, 0.35);
}

restart();
draw();
setInterval(() => {
  tick();
  draw();
}, TICK_MS);
