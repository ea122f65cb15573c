import { asking, type Feature, withOptions } from './feature.js';
import type { Editor, Scene } from './scene.js';

const plain = asking(withOptions());
const eightWay = { moves: 8 } as const;

/** `findPath` in every kind of world, for every kind of mover, and with each option that is not an everyday one. */
export const SEARCHES: Feature[] = [
  { name: '4-way', trial: plain },
  { name: '8-way', mover: eightWay, trial: plain },
  { name: 'Terrain, 4-way', terrain: true, trial: plain },
  { name: 'Terrain, 8-way', terrain: true, mover: eightWay, trial: plain },
  { name: "corners: 'cut'", mover: { moves: 8, corners: 'cut' }, trial: plain },
  { name: "corners: 'squeeze'", mover: { moves: 8, corners: 'squeeze' }, trial: plain },
  { name: 'diagonalCost: 1', mover: { moves: 8, diagonalCost: 1 }, trial: plain },
  { name: 'diagonalCost: 1.5', mover: { moves: 8, diagonalCost: 1.5 }, trial: plain },
  { name: "shape: 'line'", mover: { shape: 'line' }, trial: plain },
  { name: "shape: 'line', 8-way", mover: { moves: 8, shape: 'line' }, trial: plain },
  { name: 'size: 2', mover: { size: 2 }, trial: plain },
  { name: 'size: 2, 8-way', mover: { moves: 8, size: 2 }, trial: plain },
  { name: "A mover's own costs", terrain: true, mover: { costs: { 2: 0.5, 4: 8 } }, trial: plain },
  { name: '50 penalties', penalties: 50, trial: plain },
  ...(['hex-odd-r', 'hex-even-r', 'hex-odd-q', 'hex-even-q'] as const).map((layout) => ({
    name: layout,
    grid: { layout },
    trial: plain,
  })),
  { name: "wrap: 'xy'", grid: { wrap: 'xy' }, trial: plain },
  { name: '1 link', edit: addLinks(1), trial: plain },
  { name: '20 links', edit: addLinks(20), trial: plain },
  { name: '50 fences', edit: addFences(50, false), trial: plain },
  { name: '50 ledges', edit: addFences(50, true), trial: plain },
  { name: 'within: 8, inSight', trial: asking(withOptions({ within: 8, inSight: true })) },
  { name: 'turnCost: 1', trial: asking(withOptions({ turnCost: 1 })) },
  { name: 'weight: 1.5, terrain', terrain: true, trial: asking(withOptions({ weight: 1.5 })) },
  { name: 'maxCost: 40', trial: asking(withOptions({ maxCost: 40 })) },
  { name: 'maxExpansions: 100', trial: asking(withOptions({ maxExpansions: 100 })) },
  {
    name: '100 goals',
    trial: asking((scene, { from }) => ({ from, to: Array.from({ length: 100 }, () => scene.floor()) })),
  },
  { name: 'A fenced-in goal', edit: fenceInGoals, trial: plain },
];

function addLinks(count: number) {
  return (editor: Editor, scene: Scene): void => {
    for (let i = 0; i < count; i++) editor.link(scene.floor(), scene.floor());
  };
}

function addFences(count: number, oneWay: boolean) {
  return (editor: Editor, scene: Scene): void => {
    for (let i = 0; i < count; i++) {
      const { x, y } = scene.floor();
      editor.blockEdge({ x, y }, { x: x > 0 ? x - 1 : 1, y }, { oneWay });
    }
  };
}

function fenceInGoals(editor: Editor, { map, finder }: Scene): void {
  for (const { to } of map.queries) {
    const sides = [-1, 1].flatMap((step) => [
      { x: to.x + step, y: to.y },
      { x: to.x, y: to.y + step },
    ]);
    for (const side of sides) if (finder.grid.contains(side)) editor.blockEdge(side, to, { oneWay: false });
  }
}
