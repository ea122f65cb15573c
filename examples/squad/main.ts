import { type Body, FreeMover, Grid, type Point, Swarm } from 'gridchase';
import { drawCrowd } from 'gridchase/debug';

const GROUND_FLOOR = `
  ################
  #......#.......#
  #......#.......#
  #..............#
  #..............#
  #......#####..##
  #......#.......#
  #......#.......#
  #......#.......#
  ################
`;
const UPSTAIRS = `
  ################
  #.........#....#
  #.........#....#
  #..............#
  #.........#....#
  ####..#####....#
  #........#.....#
  #........#.....#
  #........#.....#
  ################
`;
const STAIRS = [
  { x: 14, y: 1 },
  { x: 1, y: 8 },
];
const CELL_PIXELS = 60;
/** In cells. A shorter drag is a click. */
const LEAST_DRAG = 0.5;

const grid = Grid.stack([Grid.fromText(GROUND_FLOOR), Grid.fromText(UPSTAIRS)]);
for (const cell of STAIRS) grid.link({ ...cell, z: 0 }, { ...cell, z: 1 });

const swarm = new Swarm(new FreeMover(grid, { radius: 0.28 }));
for (const x of [2, 3, 4, 5]) {
  for (const y of [5, 6, 7]) swarm.add({ x, y, z: 0 }, { intent: 'hold' });
}

let selected: Body[] = [];
let box: { from: Point; to: Point } | undefined;

const status = document.querySelector('[role=status]')!;
const canvases = [...document.querySelectorAll('canvas')];
canvases.forEach((canvas, z) => {
  canvas.width = grid.width * CELL_PIXELS;
  canvas.height = grid.height * CELL_PIXELS;
  const pointOf = ({ offsetX, offsetY }: PointerEvent): Point => {
    const scale = grid.width / canvas.clientWidth;
    return { x: offsetX * scale, y: offsetY * scale, z };
  };
  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    box = { from: pointOf(event), to: pointOf(event) };
  });
  canvas.addEventListener('pointermove', (event) => {
    if (box) box.to = pointOf(event);
  });
  canvas.addEventListener('pointerup', () => box && release(box.from, box.to));
  canvas.addEventListener('lostpointercapture', () => (box = undefined));
});

function release(from: Point, to: Point): void {
  const isInBox = ({ x, y, z }: Body): boolean =>
    z === from.z && (x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0;
  if (Math.hypot(to.x - from.x, to.y - from.y) >= LEAST_DRAG) selected = swarm.bodies.filter(isInBox);
  // Each gets a place of its own round the point, and finds the stairs by itself.
  else swarm.order(selected, to);
}

function draw(context: CanvasRenderingContext2D, z: number): void {
  context.reset();
  context.scale(CELL_PIXELS, CELL_PIXELS);
  drawCrowd(context, swarm, { z });
  context.strokeStyle = '#eceef6';
  context.lineWidth = 0.06;
  for (const { x, y, radius } of selected.filter((body) => body.z === z)) {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.stroke();
  }
  if (box?.from.z !== z) return;
  const { from, to } = box;
  context.strokeRect(from.x, from.y, to.x - from.x, to.y - from.y);
}

let last = performance.now();
function frame(): void {
  const now = performance.now();
  swarm.step((now - last) / 1000);
  last = now;
  canvases.forEach((canvas, z) => draw(canvas.getContext('2d')!, z));
  const upstairs = swarm.bodies.filter(({ z }) => z === 1).length;
  const text = `${selected.length} selected, ${upstairs} upstairs.`;
  if (status.textContent !== text) status.textContent = text;
  requestAnimationFrame(frame);
}
frame();
