import { computed } from '@preact/signals';
import type { GameMap, MapOptions, TiledSurvey, Walls } from 'gridchase/maps';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Options, optionsOf, Section, Select, TextField, Ticks } from '../ui/controls.js';
import { scene } from './history.js';
import { levelOf, type MapFile } from './map-file.js';
import { openWithoutEdits, reread, unopened } from './open.js';
import { formatCosts, parseCosts } from './typed-costs.js';
import { words } from './words.js';

const sceneSource = computed(() => scene.value.source);
const isDrawn = computed(() => scene.value.isDrawn);

/** The file that the map came from, below any that is still waiting to be opened. */
export function Files(): JSX.Element {
  const { labels, hints } = words.value;
  const source = sceneSource.value;
  return (
    <>
      {unopened.value && (
        <Section title={labels.notOpen} class="file">
          <FileOptions key={unopened.value.text} file={unopened.value} hint={hints.notOpen} />
          <button onClick={() => (unopened.value = undefined)}>{labels.forget}</button>
        </Section>
      )}
      {source && (
        <Section title={labels.file} class="file">
          <FileOptions
            key={source.file.text}
            file={source.file}
            hint={source.warnings.length > 0 && hints.incomplete}
          />
          <WallSources walls={source.walls} />
          {isDrawn.value && (
            <button onClick={() => openWithoutEdits(source.file)}>{labels.withoutEdits}</button>
          )}
        </Section>
      )}
    </>
  );
}

function WallSources({ walls }: { walls: GameMap['walls'] }): JSX.Element {
  const { wallSources, source } = words.value;
  const lists = (['used', 'unused'] as const).filter((list) => walls[list].length > 0);
  return (
    <>
      {lists.map((list) => (
        <p class="hint">
          {wallSources[list]}
          {walls[list].map(source).join(', ')}
        </p>
      ))}
    </>
  );
}

function named(names: string[]): Options<string | undefined> {
  return names.map((name) => [name, name]);
}

function FileOptions({ file, hint }: { file: MapFile; hint: string | false }): JSX.Element {
  const { labels, emptyCells } = words.value;
  const { choices, options } = file;
  return (
    <>
      <p class="file-name">{file.name}</p>
      {hint && <p class="hint urgent">{hint}</p>}
      {choices.format === 'tiled' && (
        <>
          <WallOptions file={file} survey={choices} />
          <Select<MapOptions['empty']>
            label={labels.emptyCells}
            options={[[undefined, labels.automatic], ...optionsOf(emptyCells)]}
            value={options.empty}
            onChange={(empty) => reread(file, () => ({ empty }))}
          />
        </>
      )}
      {choices.format === 'ldtk' && (
        <>
          <Select
            label={labels.level}
            options={named(choices.levels)}
            value={levelOf(file)}
            onChange={(level) => reread(file, () => ({ level }))}
          />
          <Select
            label={labels.layer}
            options={[[undefined, labels.automatic], ...named(choices.layers)]}
            value={options.layer}
            onChange={(layer) => reread(file, () => ({ layer }))}
          />
        </>
      )}
      {choices.format !== 'tiled' && (
        <TextField
          label={labels.tileCosts}
          placeholder="~=3, T=wall"
          value={formatCosts(options.costs)}
          onChange={(text) => reread(file, () => ({ costs: parseCosts(text) }))}
        />
      )}
    </>
  );
}

/** Each layer and each tile that is ticked adds its walls. A map may have thousands of tiles, so they are folded. */
function WallOptions({ file, survey }: { file: MapFile; survey: TiledSurvey }): JSX.Element {
  const [showsTiles, setShowsTiles] = useState(false);
  const { labels, hints, source, tileUse } = words.value;
  const { walls = {} } = file.options;
  const pick = (picked: Walls): void => {
    const parts = Object.entries({ ...walls, ...picked }).filter(([, part]) => part?.length);
    const chosen = parts.length > 0 ? Object.fromEntries(parts) : undefined;
    // Ticks take the place of any earlier answer about walls.
    reread(file, () => ({ walls: chosen, alsoWalls: undefined, cost: undefined }));
  };
  return (
    <>
      <p class="row">{labels.wallLayers}</p>
      <Ticks
        label={labels.wallLayers}
        options={survey.layers.map((layer) => [layer.name, source(layer)])}
        value={[walls.layer ?? []].flat()}
        onChange={(layer) => pick({ layer })}
      />
      <details onToggle={(event) => setShowsTiles(event.currentTarget.open)}>
        <summary>
          {labels.wallTiles} {walls.tiles?.join(', ')}
        </summary>
        {showsTiles && (
          <Ticks
            label={labels.wallTiles}
            options={survey.tiles.map(({ gid, count, layers }) => [
              gid,
              tileUse(gid, count, layers.join(', ')),
            ])}
            value={walls.tiles ?? []}
            onChange={(tiles) => pick({ tiles })}
          />
        )}
      </details>
      <p class="hint">{hints.walls}</p>
    </>
  );
}
