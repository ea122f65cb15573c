import { between, type Point } from '../draw/canvas.js';
import { ARROWS, distance, plus } from '../ui/cells.js';
import { isBrowserShortcut } from '../ui/keys.js';
import { SMALLEST_MARKER } from './draw-marks.js';
import { scene } from './history.js';
import { contains, moverOf } from './scene.js';
import { camera, cursor, setCamera } from './state.js';
import { dropAnchor, Stroke, tool } from './tools.js';
import { View } from './view.js';

const ZOOM_KEYS: Partial<Record<string, number>> = { '+': 1.5, '=': 1.5, '-': 1 / 1.5 };

function viewOf(canvas: Element): View {
  return new View(scene.value.world, camera.value, canvas.getBoundingClientRect());
}

export function zoom(canvas: Element, factor: number): void {
  const view = viewOf(canvas);
  setCamera(view.moved(view.middle, view.middle, factor));
}

/** Turns a pane's pointer, wheel and key events into strokes and camera moves. */
export class Gestures {
  private readonly pointers = new Map<number, Point>();
  private stroke: Stroke | undefined;
  /** How far the pointer is from the cell of the marker that it holds. */
  private grip: Point = { x: 0, y: 0 };

  readonly onPointerDown = (event: PointerEvent): void => {
    const { canvas, view, point } = read(event);
    canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, point);
    this.onPointerCancel();
    if (this.pointers.size > 1 || event.button !== 0) return;
    const marker = markerAt(view, point);
    const held = marker ? view.centerOf(scene.value[marker]) : point;
    this.grip = { x: held.x - point.x, y: held.y - point.y };
    if (marker || tool.value !== 'pan') this.stroke = new Stroke(marker ?? tool.value, view.cellAt(held));
  };

  readonly onPointerMove = (event: PointerEvent): void => {
    // The drag comes first, since it may move the map under the pointer.
    this.drag(event);
    const { canvas, view, point } = read(event);
    const cell = view.cellAt(point);
    cursor.value = event.pointerType !== 'touch' && contains(view.world, cell) ? cell : undefined;
    canvas.style.cursor = markerAt(view, point) || tool.value === 'pan' ? 'grab' : '';
  };

  readonly onPointerCancel = (): void => {
    this.stroke?.cancel();
    this.stroke = undefined;
  };

  readonly onLostPointerCapture = (event: PointerEvent): void => {
    this.pointers.delete(event.pointerId);
    this.stroke?.release();
    this.stroke = undefined;
  };

  readonly onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const { view, point } = read(event);
    // A pinch on a trackpad arrives as small wheel steps with Ctrl held.
    setCamera(view.moved(point, point, Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002))));
  };

  readonly onKeyDown = (event: KeyboardEvent): void => {
    if (isBrowserShortcut(event)) return;
    const canvas = event.currentTarget as Element;
    const view = viewOf(canvas);
    const at = cursor.value && contains(view.world, cursor.value) ? cursor.value : scene.value.start;
    const step = ARROWS[event.key];
    const factor = ZOOM_KEYS[event.key];
    if (step) {
      // Zoomed far out, a key moves about ten pixels, or crossing the map would take minutes.
      const stride = Math.ceil(Math.min(10 / view.scale, view.world.width / 50));
      const next = plus(at, { x: step.x * stride, y: step.y * stride });
      cursor.value = contains(view.world, next) ? next : at;
      if (event.shiftKey) use(at, cursor.value);
      const point = view.centerOf(cursor.value);
      if (!view.shows(point, -view.scale / 2)) setCamera(view.moved(point, view.middle));
    } else if (event.key === 'Enter' || event.key === ' ') use(at, at);
    else if (factor) setCamera(view.moved(view.centerOf(at), view.centerOf(at), factor));
    else if (event.key === '0') setCamera(undefined);
    else if (event.key === 'Escape') dropAnchor();
    else return;
    event.preventDefault();
  };

  private drag(event: PointerEvent): void {
    const { view, point } = read(event);
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    const other = [...this.pointers.values()].find((pointer) => pointer !== before);
    this.pointers.set(event.pointerId, point);
    if (this.stroke) this.stroke.moveTo(view.cellAt(plus(point, this.grip)));
    else if (!other) setCamera(view.moved(before, point));
    else {
      const spread = (distance(point, other) || 1) / (distance(before, other) || 1);
      setCamera(view.moved(between(before, other, 0.5), between(point, other, 0.5), spread));
    }
  }
}

function use(from: Point, to: Point): void {
  const stroke = new Stroke(tool.value, from);
  stroke.moveTo(to);
  stroke.release();
}

function read(event: MouseEvent): { canvas: HTMLElement; view: View; point: Point } {
  const canvas = event.currentTarget as HTMLElement;
  const { left, top } = canvas.getBoundingClientRect();
  return { canvas, view: viewOf(canvas), point: { x: event.clientX - left, y: event.clientY - top } };
}

/** The start and the goal can be dragged with any tool, except those that may want to end on them. */
function markerAt(view: View, point: Point): 'start' | 'goal' | undefined {
  if (tool.value === 'link' || tool.value === 'edge') return undefined;
  const { size = 1 } = moverOf(scene.value);
  const offset = ((size - 1) / 2) * view.scale;
  const reach = Math.max(SMALLEST_MARKER, size * view.scale) / 2;
  return (['start', 'goal'] as const).find(
    (marker) => distance(plus(view.centerOf(scene.value[marker]), { x: offset, y: offset }), point) <= reach,
  );
}
