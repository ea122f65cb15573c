import { untracked, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { nameOf } from '../ui/cells.js';
import { IconButton, optionsOf } from '../ui/controls.js';
import { Icon } from '../ui/icons.js';
import { zoom } from './gestures.js';
import { redo, scene, undo, world } from './history.js';
import { Notice } from './notice.js';
import { whyNoWay } from './obstacle.js';
import { Pane } from './pane.js';
import { Panel } from './panel.js';
import { contains, costAt } from './scene.js';
import { analysis, cursor, replay, setCamera, startAnalysis } from './state.js';
import { ToolOptions, Tools, Undo } from './toolbar.js';
import { titleOf, words } from './words.js';

function onShortcut(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const isTyping = (event.target as Element).matches('input[type=text], dialog *');
  if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y') || isTyping) return;
  event.preventDefault();
  if (key === 'y' || event.shiftKey) redo();
  else undo();
}

export function SandboxTab(): JSX.Element {
  const panes = useRef<HTMLDivElement>(null);
  useSignalEffect(() => {
    const current = scene.value;
    return untracked(() => startAnalysis(current));
  });
  useEffect(() => {
    addEventListener('keydown', onShortcut);
    return () => removeEventListener('keydown', onShortcut);
  }, []);
  const zoomBy = (factor: number) => () => zoom(panes.current!.querySelector('canvas')!, factor);

  const { labels } = words.value;
  return (
    <main class="sandbox">
      <h1 class="unseen">{labels.sandbox}</h1>
      <Tools />
      <Undo />
      <ToolOptions />
      <div class="panes" ref={panes}>
        {scene.value.algorithms.map((_, index) => (
          <Pane index={index} />
        ))}
      </div>
      <Notice />
      <Status />
      <div class="view-buttons">
        <button onClick={replay}>
          <Icon name="play" /> <span>{labels.replay}</span>
        </button>
        <IconButton icon="minus" label={labels.zoomOut} onClick={zoomBy(1 / 1.5)} />
        <IconButton icon="plus" label={labels.zoomIn} onClick={zoomBy(1.5)} />
        <IconButton icon="fit" label={labels.wholeMap} onClick={() => setCamera(undefined)} />
      </div>
      <Panel />
    </main>
  );
}

function Status(): JSX.Element {
  const { legend, hints, routeLength } = words.value;
  const { field, range, sight } = scene.value;
  const { obstacle, routeObstacle, route } = analysis.value ?? {};
  const showsLists = !field && range === 0 && sight === 0;
  const shown = {
    field,
    range: range > 0,
    view: sight > 0,
    open: showsLists,
    closed: showsLists,
    path: true,
  };
  return (
    <footer class="status">
      <p class="hint urgent obstacle" role="status">
        {whyNoWay(obstacle, routeObstacle, words.value).map((line) => (
          <span>{line}</span>
        ))}
      </p>
      <ul class="legend">
        {optionsOf(legend).map(([name, label]) => shown[name] && <li class={name}>{label}</li>)}
        {route?.points && <li class="route">{routeLength(route.length)}</li>}
      </ul>
      <Readout />
      <p class="hint key-help" id="map-keys">
        {hints.keys}
      </p>
    </footer>
  );
}

function Readout(): JSX.Element {
  const { cellIsWall, cellCosts } = words.value;
  const cell = cursor.value && contains(world.value, cursor.value) ? cursor.value : undefined;
  const cost = cell ? costAt(world.value, cell) : 0;
  return (
    <p class="hint readout" role="status">
      {!cell
        ? titleOf(world.value)
        : cost === Infinity
          ? cellIsWall(nameOf(cell))
          : cellCosts(nameOf(cell), cost)}
    </p>
  );
}
