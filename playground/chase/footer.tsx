import type { JSX } from 'preact';
import { Icon } from '../ui/icons.js';
import { phase, play, report } from './state.js';
import { words } from './words.js';

/** It lies under the map, so that a paused game hides nothing and any monster can be picked. */
export function Footer(): JSX.Element {
  const { labels } = words.value;
  const isPaused = phase.value === 'paused';
  return (
    <footer>
      <div>
        {isPaused && <h1>{labels.paused}</h1>} <Reason />
      </div>
      {isPaused && (
        <button class="primary" onClick={play}>
          <Icon name="play" /> {labels.resume}
        </button>
      )}
    </footer>
  );
}

function Reason(): JSX.Element {
  const { labels, cast, reason } = words.value;
  const shown = report.value;
  if (!shown) return <p class="reason hint">{labels.pick}</p>;
  return (
    <p class="reason">
      <b>{`${cast[shown.kind][0]} ${shown.monster.id}`}</b> · {reason(shown)}
    </p>
  );
}
