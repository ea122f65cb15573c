import type { JSX } from 'preact';
import { Choice, IconButton, optionsOf, Section, Slider, Stat, Toggle } from '../ui/controls.js';
import { Sprite } from '../ui/icons.js';
import { formatNumber } from '../ui/numbers.js';
import { Footer } from './footer.js';
import { HEARTS } from './game.js';
import { MODES } from './modes.js';
import { Stage } from './stage.js';
import * as state from './state.js';
import { words } from './words.js';

export function ChaseTab(): JSX.Element {
  const { mode, count, harmless, showField, wholeMap } = state;
  const { labels, modes, about, cast } = words.value;
  const { counts } = MODES[mode.value];
  return (
    <main class="chase">
      <section class="pane">
        <Scoreboard />
        <Stage />
        <Footer />
      </section>
      <aside class="panel" aria-label={labels.settings}>
        <Section title={labels.game}>
          <Choice
            label={labels.game}
            options={optionsOf(modes)}
            value={mode.value}
            onChange={(next) => (mode.value = next)}
          />
          <p class="hint">{about[mode.value]}</p>
          <Slider
            label={labels.monsters}
            min={0}
            max={counts.length - 1}
            value={counts.indexOf(count.value)}
            text={formatNumber(count.value)}
            onChange={(index) => state.setCount(counts[index])}
          />
          <Toggle
            label={labels.showField}
            value={showField.value}
            onChange={(on) => (showField.value = on)}
          />
          <Toggle label={labels.wholeMap} value={wholeMap.value} onChange={(on) => (wholeMap.value = on)} />
          <Toggle label={labels.harmless} value={harmless.value} onChange={(on) => (harmless.value = on)} />
        </Section>
        <Timings />
        <Section title={labels.cast}>
          <ul class="cast">
            {([...MODES[mode.value].cast, 'gem', 'star'] as const).map((sprite) => (
              <li>
                <Sprite name={sprite} />
                <p>
                  <b>{cast[sprite][0]}</b> {cast[sprite][1]}
                </p>
              </li>
            ))}
          </ul>
        </Section>
      </aside>
    </main>
  );
}

function Scoreboard(): JSX.Element {
  const { labels } = words.value;
  const hearts = state.hearts.value;
  return (
    <header>
      <div class="hearts" role="img" aria-label={words.value.hearts(hearts)}>
        {Array.from({ length: HEARTS }, (_, index) => (
          <span class={index < hearts ? '' : 'lost'}>
            <Sprite name="heart" />
          </span>
        ))}
      </div>
      <dl>
        <Stat label={labels.time}>{state.secondsLeft.value}</Stat>
        <Stat label={labels.score}>{formatNumber(state.score.value)}</Stat>
        <Stat label={labels.best}>{formatNumber(state.best.value)}</Stat>
      </dl>
      <IconButton
        icon="pause"
        label={labels.pause}
        disabled={state.phase.value !== 'playing'}
        onClick={state.pause}
      />
    </header>
  );
}

function Timings(): JSX.Element {
  const { labels } = words.value;
  const { search, drawing } = state.timings.value;
  const show = (milliseconds?: number): string =>
    milliseconds === undefined ? '–' : `${milliseconds.toFixed(2)} ms`;
  return (
    <Section title={labels.timings}>
      <dl class="timings">
        <Stat label={labels.search}>{show(search)}</Stat>
        <Stat label={labels.drawing}>{show(drawing)}</Stat>
      </dl>
    </Section>
  );
}
