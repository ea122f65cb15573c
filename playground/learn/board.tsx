import type { Cell } from 'gridchase';
import type { SearchNode } from 'gridchase/explain';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { angleBetween } from '../draw/canvas.js';
import { ARROWS, clamp, nameOf, plus, same } from '../ui/cells.js';
import { Icon, Sprite } from '../ui/icons.js';
import { isBrowserShortcut } from '../ui/keys.js';
import { CELLS, movePiece, pieceAt, SIDE, toggleWall } from './puzzle.js';
import { editPuzzle, frame, method, puzzle, words } from './state.js';

const AXIS = CELLS.slice(0, SIDE).map(({ x }) => <span>{x}</span>);

function onBoard({ x, y }: Cell): Cell {
  return { x: clamp(Math.floor(x), 0, SIDE - 1), y: clamp(Math.floor(y), 0, SIDE - 1) };
}

/** Moves what is on `from`, and gives the cell where it now is. */
function move(from: Cell, to: Cell): Cell {
  const moved = movePiece(puzzle.value, from, to);
  if (moved === puzzle.value) return from;
  editPuzzle(moved);
  return to;
}

export function Board(): JSX.Element {
  const cells = useRef<HTMLDivElement>(null);
  // The first pointer down has the board until it lifts.
  const drag = useRef<{ pointerId: number; at: Cell; hasLeft: boolean } | null>(null);
  const [cursor, setCursor] = useState(puzzle.value.start);

  const cellUnder = ({ clientX, clientY }: PointerEvent): Cell => {
    const { left, top, width } = cells.current!.getBoundingClientRect();
    return onBoard({ x: ((clientX - left) / width) * SIDE, y: ((clientY - top) / width) * SIDE });
  };
  const isDragging = ({ pointerId }: PointerEvent): boolean => pointerId === drag.current?.pointerId;
  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0 || drag.current) return;
    const { pointerId } = event;
    cells.current!.setPointerCapture(pointerId);
    drag.current = { pointerId, at: cellUnder(event), hasLeft: false };
    setCursor(drag.current.at);
  };
  const onPointerMove = (event: PointerEvent): void => {
    if (!isDragging(event)) return;
    const { pointerId, at } = drag.current!;
    const to = cellUnder(event);
    if (!same(at, to)) drag.current = { pointerId, at: move(at, to), hasLeft: true };
  };
  const onPointerUp = (event: PointerEvent): void => {
    if (isDragging(event) && !drag.current!.hasLeft) editPuzzle(toggleWall(puzzle.value, drag.current!.at));
  };
  const onLostPointerCapture = (event: PointerEvent): void => {
    if (isDragging(event)) drag.current = null;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isBrowserShortcut(event)) return;
    const step = ARROWS[event.key];
    if (step) {
      const beside = onBoard(plus(cursor, step));
      const to = event.shiftKey ? move(cursor, beside) : beside;
      setCursor(to);
      cells.current!.querySelectorAll('button')[to.y * SIDE + to.x].focus();
    } else if (event.key === 'Enter' || event.key === ' ') editPuzzle(toggleWall(puzzle.value, cursor));
    else return;
    event.preventDefault();
  };

  const { trail } = frame.value;
  return (
    <div class={`board ${method.value}`}>
      <div class="axis columns" aria-hidden="true">
        {AXIS}
      </div>
      <div class="axis rows" aria-hidden="true">
        {AXIS}
      </div>
      <div
        class="cells"
        ref={cells}
        role="application"
        aria-label={words.value.labels.map}
        aria-describedby="board-keys"
        {...{ onPointerDown, onPointerMove, onPointerUp, onLostPointerCapture, onKeyDown }}
      >
        {CELLS.map((cell) => (
          <Square cell={cell} hasCursor={same(cell, cursor)} />
        ))}
        <svg class="trail" viewBox={`-0.5 -0.5 ${SIDE} ${SIDE}`} aria-hidden="true">
          <polyline points={trail.map(({ x, y }) => `${x},${y}`).join(' ')} />
        </svg>
      </div>
    </div>
  );
}

function Square({ cell, hasCursor }: { cell: Cell; hasCursor: boolean }): JSX.Element {
  const { event, open, closed, trail } = frame.value;
  const { labels, pieces } = words.value;
  const piece = pieceAt(puzzle.value, cell);
  const node = [...open, ...closed].find((other) => same(other, cell));
  const list = node && (open.includes(node) ? 'open' : 'closed');
  const isCurrent = 'node' in event && same(cell, event.node);
  const isWalked = trail.some((other) => same(other, cell));
  const isBeeline = method.value === 'beeline';
  const description = [
    nameOf(cell),
    piece && pieces[piece],
    list && labels[list],
    node && (method.value === 'astar' ? `G ${node.g}, H ${node.h}, F ${node.f}` : `G ${node.g}`),
    node?.parent && `${labels.parent} ${nameOf(node.parent)}`,
  ];
  return (
    <button
      class={['cell', piece, list, isCurrent && 'current', isWalked && 'walked'].filter(Boolean).join(' ')}
      data-cell={`${cell.x},${cell.y}`}
      tabIndex={hasCursor ? 0 : -1}
      aria-label={description.filter(Boolean).join(', ')}
    >
      {piece === 'goal' && <Sprite name="hero" />}
      {(piece === 'start' || (isBeeline && isCurrent)) && <Sprite name="monster" />}
      {node && <Numbers node={node} />}
    </button>
  );
}

function Numbers({ node }: { node: SearchNode }): JSX.Element {
  return (
    <>
      <span class="g">{node.g}</span>
      {method.value === 'astar' && <span class="h">{node.h}</span>}
      {method.value === 'astar' && <span class="f">{node.f}</span>}
      {node.parent && (
        <span class="parent" style={{ rotate: `${angleBetween(node, node.parent) + Math.PI / 2}rad` }}>
          <Icon name="up" />
        </span>
      )}
    </>
  );
}
