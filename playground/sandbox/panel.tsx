import { signal } from '@preact/signals';
import type { Shape, Wrap } from 'gridchase';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Choice, type Options, optionsOf, Section, Select, Slider, Toggle } from '../ui/controls.js';
import { Icon } from '../ui/icons.js';
import { reshape } from './edits.js';
import { Export } from './export.js';
import { Files } from './file-options.js';
import { generate, GENERATORS, type Kind } from './generate.js';
import { change, scene, set } from './history.js';
import { openFiles, unopened } from './open.js';
import { OtherDrawings } from './other-drawings.js';
import { allowsRoutes, LIMITS, withEnds } from './scene.js';
import { newDrawing } from './source.js';
import { unkept } from './store.js';
import { words } from './words.js';

const SIZES: Options<number> = [16, 32, 64, 128, 256, 512, 1024].map((side) => [side, `${side} × ${side}`]);
const BODIES: Options<number> = Array.from({ length: LIMITS.body }, (_, at) => [
  at + 1,
  `${at + 1} × ${at + 1}`,
]);

const newSide = signal(32);
let seed = 0;

function makeMap(kind: Kind): void {
  unopened.value = undefined;
  change((scene) => {
    const world = { ...generate(kind, newSide.value, ++seed), layout: scene.world.layout };
    return withEnds(newDrawing({ ...scene, world }));
  });
}

function setShape(shape: Parameters<typeof reshape>[1]): void {
  change((scene) => ({ ...scene, world: reshape(scene.world, shape) }));
}

/** Only `findPath()` has a shape, so choosing one brings that into a pane. */
function setPathShape(shape: Shape | undefined): void {
  const { algorithms } = scene.value;
  set({ shape, algorithms: algorithms.includes('findPath') ? algorithms : algorithms.with(-1, 'findPath') });
}

export function Panel(): JSX.Element {
  const panel = useRef<HTMLElement>(null);
  // A file's options are at the top, and are no use out of sight.
  useLayoutEffect(() => panel.current!.scrollTo(0, 0), [unopened.value?.text, scene.value.source?.file.text]);
  return (
    <aside class="panel" ref={panel} aria-label={words.value.labels.settings}>
      <Export />
      <Files />
      <NewMap />
      <OtherDrawings />
      <Rules />
      <Show />
      {unkept.value && (
        <p class="hint urgent unkept" role="alert">
          {words.value.unkept[unkept.value]}
        </p>
      )}
    </aside>
  );
}

function NewMap(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const { labels, maps } = words.value;
  return (
    <Section title={labels.newMap}>
      <div class="buttons">
        {(Object.keys(GENERATORS) as Kind[]).map((kind) => (
          <button onClick={() => makeMap(kind)}>{maps[kind]}</button>
        ))}
      </div>
      <Select
        label={labels.size}
        options={SIZES}
        value={newSide.value}
        onChange={(side) => (newSide.value = side)}
      />
      <button class="drop" onClick={() => picker.current!.click()}>
        <Icon name="file" /> {labels.openFiles}
      </button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          openFiles([...currentTarget.files!]);
          currentTarget.value = '';
        }}
      />
    </Section>
  );
}

function Rules(): JSX.Element {
  const { labels, hints, layouts, wraps, shapes, ways } = words.value;
  const { world, moves, corners, size, shape } = scene.value;
  const isHex = world.layout !== 'square';
  return (
    <Section title={labels.rules} class="rules">
      <Select
        label={labels.layout}
        options={optionsOf(layouts)}
        value={world.layout}
        onChange={(layout) => setShape({ layout })}
      />
      <Select<Wrap | undefined>
        label={labels.wrap}
        options={[[undefined, labels.none], ...optionsOf(wraps)]}
        value={world.wrap}
        onChange={(wrap) => setShape({ wrap })}
      />
      {world.idleEdges.length > 0 && <p class="hint">{hints.idleEdges}</p>}
      <div class="row">
        <span>{labels.moves}</span>
        <Choice<4 | 8>
          label={labels.moves}
          options={[
            [4, ways(4)],
            [8, ways(8)],
          ]}
          value={moves}
          disabled={isHex}
          onChange={(moves) => set({ moves })}
        />
      </div>
      <Select
        label={labels.corners}
        options={optionsOf(words.value.corners)}
        value={corners}
        disabled={isHex || moves === 4}
        onChange={(corners) => set({ corners })}
      />
      <Select
        label={labels.body}
        options={BODIES}
        value={size}
        disabled={isHex}
        onChange={(size) => set({ size })}
      />
      <Select<Shape | undefined>
        label={labels.shape}
        options={[[undefined, labels.automatic], ...optionsOf(shapes)]}
        value={shape}
        onChange={setPathShape}
      />
      {shape && <p class="hint">{hints.shape}</p>}
    </Section>
  );
}

function Show(): JSX.Element {
  const { labels, hints } = words.value;
  const { world, algorithms, smooth, field, range, sight, radius } = scene.value;
  const textOf = (amount: number): string => (amount === 0 ? labels.off : String(amount));
  return (
    <Section title={labels.show}>
      <Toggle
        label={labels.twoAlgorithms}
        value={algorithms.length === 2}
        onChange={(two) =>
          set({
            algorithms: two
              ? [algorithms[0], algorithms[0] === 'astar' ? 'dijkstra' : 'astar']
              : [algorithms[0]],
          })
        }
      />
      <Toggle label={labels.smooth} value={smooth} onChange={(smooth) => set({ smooth })} />
      <Toggle label={labels.field} value={field} onChange={(field) => set({ field })} />
      <Slider
        label={labels.range}
        min={0}
        max={LIMITS.range}
        value={range}
        text={textOf(range)}
        onChange={(range, gesture) => set({ range }, gesture)}
      />
      <Slider
        label={labels.sight}
        min={0}
        max={LIMITS.sight}
        value={sight}
        text={textOf(sight)}
        onChange={(sight, gesture) => set({ sight }, gesture)}
      />
      <Slider
        label={labels.radius}
        min={0}
        max={10 * LIMITS.radius}
        value={10 * radius}
        text={textOf(radius)}
        disabled={!allowsRoutes(world)}
        onChange={(tenths, gesture) => set({ radius: tenths / 10 }, gesture)}
      />
      {!allowsRoutes(world) && <p class="hint">{hints.noRoutes}</p>}
    </Section>
  );
}
