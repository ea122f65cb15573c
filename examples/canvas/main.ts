import { type Cell, Chase, Grid, type Monster, Pathfinder } from 'gridchase';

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
const COLOURS: Record<string, string> = { '.': '#1f2434', '#': '#737c9c', '3': '#5c4726' };
const CELL_PIXELS = 80;
const TICK_MS = 140;

const grid = Grid.fromText(MAP);
const finder = new Pathfinder(grid, { moves: 8 });
const chase = new Chase(finder);
chase.add({ x: 19, y: 0 }, { speed: 0.4 });
chase.add({ x: 19, y: 11 }, { speed: 0.5 });
chase.add({ x: 9, y: 9 }, { speed: 0.6 });

let player: Cell = { x: 2, y: 4 };
let goal: Cell | undefined;
let route: Cell[] = [];

const canvas = document.querySelector('canvas')!;
const status = document.querySelector('[role=status]')!;
const context = canvas.getContext('2d')!;
canvas.width = grid.width * CELL_PIXELS;
canvas.height = grid.height * CELL_PIXELS;
context.scale(CELL_PIXELS, CELL_PIXELS);

canvas.addEventListener('pointerdown', ({ offsetX, offsetY }) => {
  const scale = grid.width / canvas.clientWidth;
  const cell = { x: Math.floor(offsetX * scale), y: Math.floor(offsetY * scale) };
  if (grid.contains(cell)) goal = cell;
});

function tick(): void {
  // The monsters wait for the first click.
  if (!goal) return;
  // They move, so the route is found afresh each tick. With `closest`, a click on a wall walks up to it.
  const { path } = finder.findPath(player, goal, { closest: true, avoid: chase.monsters });
  // A path begins with the cell that the player is on.
  route = path?.slice(1) ?? [];
  player = route.shift() ?? player;
  chase.step(player);
  status.textContent = chase.monsters.some(({ state }) => state === 'arrived') ? 'Caught!' : 'Run!';
}

/** A slow move lasts several ticks, and `progress` says how far along it is. */
function positionOf({ from, x, y, progress }: Monster): Cell {
  return { x: from.x + (x - from.x) * progress, y: from.y + (y - from.y) * progress };
}

function drawDot({ x, y }: Cell, radius: number, colour: string): void {
  context.fillStyle = colour;
  context.beginPath();
  context.arc(x + 0.5, y + 0.5, radius, 0, 2 * Math.PI);
  context.fill();
}

function draw(): void {
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      context.fillStyle = COLOURS[grid.get({ x, y })];
      context.fillRect(x, y, 1, 1);
    }
  }
  for (const cell of route) drawDot(cell, 0.1, '#7db9ff');
  drawDot(player, 0.35, '#7db9ff');
  for (const monster of chase.monsters) drawDot(positionOf(monster), 0.4, '#ff8a5c');
}

draw();
setInterval(() => {
  tick();
  draw();
}, TICK_MS);
