import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { Choice, IconButton, optionsOf, Slider, Toggle } from '../ui/controls.js';
import { Icon, Sprite } from '../ui/icons.js';
import { canRedo, canUndo, redo, undo } from './history.js';
import { anchor, brush, linkCost, oneWay, terrainCost, tool, type Tool } from './tools.js';
import { words } from './words.js';

function bind<T>(setting: Signal<T>): { value: T; onChange: (value: T) => void } {
  return { value: setting.value, onChange: (value) => (setting.value = value) };
}

function faceOf(name: Tool): JSX.Element {
  return (
    <>
      {name === 'start' || name === 'goal' ? (
        <Sprite name={name === 'start' ? 'monster' : 'hero'} />
      ) : (
        <Icon name={name} />
      )}
      <span>{words.value.tools[name][0]}</span>
    </>
  );
}

export function Tools(): JSX.Element {
  const { tools, labels } = words.value;
  const options = optionsOf(tools).map(([name]) => [name, faceOf(name)] as const);
  return <Choice class="tools" label={labels.tool} options={options} {...bind(tool)} />;
}

export function Undo(): JSX.Element {
  const { labels } = words.value;
  return (
    <div class="undo">
      <IconButton icon="undo" label={labels.undo} disabled={!canUndo.value} onClick={undo} />
      <IconButton icon="redo" label={labels.redo} disabled={!canRedo.value} onClick={redo} />
    </div>
  );
}

/** The settings of the tool in hand, and how to use it. */
export function ToolOptions(): JSX.Element {
  const { tools, labels, hints } = words.value;
  const name = tool.value;
  return (
    <div class="tool-options">
      {['wall', 'terrain', 'erase'].includes(name) && (
        <Slider label={labels.brush} min={1} max={15} {...bind(brush)} />
      )}
      {name === 'terrain' && <Slider label={labels.cost} min={2} max={9} {...bind(terrainCost)} />}
      {name === 'link' && <Slider label={labels.cost} min={1} max={30} {...bind(linkCost)} />}
      {(name === 'link' || name === 'edge') && <Toggle label={labels.oneWay} {...bind(oneWay[name])} />}
      <p class="hint">{anchor.value ? hints.otherCell : tools[name][1]}</p>
    </div>
  );
}
