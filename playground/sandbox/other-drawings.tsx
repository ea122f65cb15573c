import type { JSX } from 'preact';
import { language } from '../shell/language.js';
import { IconButton, Section } from '../ui/controls.js';
import type { Entry } from './drawings.js';
import { scene } from './history.js';
import { openDrawing } from './open.js';
import { deleteDrawing, otherDrawings } from './store.js';
import { titleOf, words } from './words.js';

/** The way back to a drawing that a link, a file or a new map has taken the place of. */
export function OtherDrawings(): JSX.Element | null {
  if (otherDrawings.value.length === 0) return null;
  const { isFromLink } = scene.value.lineage;
  return (
    <Section title={words.value.labels.otherDrawings} class={isFromLink ? 'drawings first' : 'drawings'}>
      <ul>
        {otherDrawings.value.map((entry) => (
          <Drawing entry={entry} />
        ))}
      </ul>
    </Section>
  );
}

function Drawing({ entry }: { entry: Entry }): JSX.Element {
  const { labels, deleteNamed, confirmDelete } = words.value;
  const { name, width = 0, height = 0, savedAt } = entry;
  const title = name === undefined ? labels.earlierDrawing : titleOf({ name, width, height });
  const time =
    savedAt && new Date(savedAt).toLocaleString(language.value, { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <li>
      <button onClick={() => openDrawing(entry.text)}>
        <span>{title}</span>
        <small>{time}</small>
      </button>
      <IconButton
        icon="close"
        label={deleteNamed(title)}
        onClick={() => confirm(confirmDelete(title)) && deleteDrawing(entry)}
      />
    </li>
  );
}
