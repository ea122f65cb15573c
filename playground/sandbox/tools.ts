import { computed, signal } from '@preact/signals';
import type { Cell } from 'gridchase';
import { isTouchScreen } from '../shell/media.js';
import { same } from '../ui/cells.js';
import { addEdge, addLink, erase, paint, strokeCells } from './edits.js';
import { abandon, change, world } from './history.js';
import { contains, type World } from './scene.js';

export type Tool = 'pan' | 'start' | 'goal' | 'wall' | 'terrain' | 'erase' | 'link' | 'edge';

/** A finger that swipes means to scroll, until its owner has picked a tool that draws. */
export const tool = signal<Tool>(isTouchScreen.value ? 'pan' : 'wall');
export const brush = signal(1);
export const terrainCost = signal(5);
export const linkCost = signal(1);
export const oneWay = { link: signal(false), edge: signal(true) };

const pending = signal<{ cell: Cell; tool: Tool; world: World }>();

/** The first cell of a link or an edge, while the second is being chosen. */
export const anchor = computed(() => {
  const first = pending.value;
  return first?.tool === tool.value && first.world === world.value ? first.cell : undefined;
});

export function dropAnchor(): void {
  pending.value = undefined;
}

/** One use of a tool, from press to release. The pointer and the keyboard both work through these. */
export class Stroke {
  private readonly tool: Tool;
  private readonly pendingBefore = pending.value;
  private last: Cell;

  constructor(using: Tool, cell: Cell) {
    this.tool = using;
    this.last = cell;
    if (using === 'link' || using === 'edge') this.join(cell);
    else this.moveTo(cell);
  }

  moveTo(cell: Cell): void {
    const { tool, last } = this;
    this.last = cell;
    if (tool === 'start' || tool === 'goal') {
      if (!contains(world.value, cell)) return;
      change((scene) => (same(cell, scene[tool]) ? scene : { ...scene, [tool]: cell, isDrawn: true }), this);
    } else if (tool === 'wall' || tool === 'terrain' || tool === 'erase') {
      const cells = strokeCells(world.value, last, cell, brush.value);
      const cost = tool === 'wall' ? Infinity : terrainCost.value;
      this.edit((world) => (tool === 'erase' ? erase(world, cells) : paint(world, cells, cost)));
    }
  }

  /** A link or an edge is made by one drag, or by two presses. */
  release(): void {
    if (anchor.value && !same(anchor.value, this.last)) this.join(this.last);
  }

  /** Leaves everything as if the stroke had never begun. */
  cancel(): void {
    abandon(this);
    pending.value = this.pendingBefore;
  }

  private join(to: Cell): void {
    const from = anchor.value;
    dropAnchor();
    if (!contains(world.value, to) || same(to, from)) return;
    if (!from) pending.value = { cell: to, tool: this.tool, world: world.value };
    else if (this.tool === 'edge') this.edit((world) => addEdge(world, { from, to }, oneWay.edge.value));
    else this.edit((world) => addLink(world, { from, to }, linkCost.value, oneWay.link.value));
  }

  private edit(apply: (world: World) => World): void {
    change((scene) => {
      const edited = apply(scene.world);
      return edited === scene.world ? scene : { ...scene, world: edited, isDrawn: true };
    }, this);
  }
}
