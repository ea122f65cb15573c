import { batch, useComputed, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { type Surface, useSurface } from '../draw/canvas.js';
import { palette } from '../draw/palette.js';
import { optionsOf, Select, Stat } from '../ui/controls.js';
import { formatNumber } from '../ui/numbers.js';
import { isFinished, type Run } from './analysis.js';
import { cellColours } from './cell-colours.js';
import { drawCells } from './draw-cells.js';
import { Marks } from './draw-marks.js';
import { Gestures } from './gestures.js';
import { scene, set, world } from './history.js';
import { inPageWords } from './problem.js';
import { contains, moverOf } from './scene.js';
import { analysis, camera, cursor, replayed } from './state.js';
import { anchor } from './tools.js';
import { View } from './view.js';
import { words } from './words.js';

/** One algorithm's view of the scene. */
export function Pane({ index }: { index: number }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const surface = useSurface(canvas);
  const gestures = useMemo(() => new Gestures(), []);
  const run = useComputed(() => analysis.value?.runs[index]);
  const colours = useComputed(() =>
    cellColours(world.value, palette.value, analysis.value ?? {}, run.value, replayed.value),
  );
  useSignalEffect(() => surface.value && draw(surface.value, colours.value, run.value));

  const { labels } = words.value;
  const { algorithms } = scene.value;
  const { result, refusal, expanded = 0 } = run.value ?? {};
  const isShown = result && result.expanded <= replayed.value;
  const waiting = refusal ? '–' : '…';
  return (
    <section
      class="pane"
      aria-label={index === 0 ? labels.firstPane : labels.secondPane}
      aria-busy={!isFinished(run.value)}
    >
      <header>
        <Select
          label={labels.algorithm}
          options={optionsOf(words.value.algorithms)}
          value={algorithms[index]}
          onChange={(name) => set({ algorithms: algorithms.with(index, name) })}
        />
        <dl>
          <Stat label={labels.cost}>
            {!isShown ? waiting : result.path ? formatNumber(result.cost) : labels.noPath}
          </Stat>
          <Stat label={labels.expanded}>
            {refusal ? waiting : formatNumber(Math.min(expanded, replayed.value))}
          </Stat>
        </dl>
      </header>
      <div class="viewport">
        <canvas
          ref={canvas}
          tabIndex={0}
          role="application"
          aria-label={labels.map}
          aria-describedby="map-keys"
          onPointerDown={gestures.onPointerDown}
          onPointerMove={(event) => batch(() => gestures.onPointerMove(event))}
          onPointerCancel={gestures.onPointerCancel}
          onLostPointerCapture={gestures.onLostPointerCapture}
          onWheel={gestures.onWheel}
          onKeyDown={gestures.onKeyDown}
          onPointerLeave={() => (cursor.value = undefined)}
          onContextMenu={(event) => event.preventDefault()}
        />
        {refusal && <p class="refusal">{inPageWords(refusal, words.value)}</p>}
      </div>
    </section>
  );
}

function draw(surface: Surface, colours: Int32Array<ArrayBuffer>, run: Run | undefined): void {
  const { context, width, height, density } = surface;
  const { world, start, goal } = scene.value;
  const view = new View(world, camera.value, surface);
  context.setTransform(density, 0, 0, density, 0, 0);
  context.fillStyle = palette.value.css.stage;
  context.fillRect(0, 0, width, height);
  drawCells(context, view, colours, palette.value);

  const marks = new Marks(surface, view, palette.value, moverOf(scene.value).size ?? 1);
  if (analysis.value?.field) marks.field(analysis.value.field.flow);
  marks.links(world.links);
  if (run?.result?.path && run.result.expanded <= replayed.value) {
    marks.path(run.result.path, run.smoothed !== undefined);
    if (run.smoothed) {
      marks.path(run.smoothed, false);
      marks.waypoints(run.smoothed);
    }
  }
  const route = analysis.value?.route?.points;
  if (route) marks.route(route, scene.value.radius);
  marks.edges(world.edges);
  marks.marker('hero', goal);
  marks.marker('monster', start);
  if (anchor.value) marks.cursor(anchor.value, 'link');
  if (cursor.value && contains(world, cursor.value)) marks.cursor(cursor.value, 'ink');
}
