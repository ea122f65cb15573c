import type { SearchNode } from 'gridchase/explain';
import type { JSX } from 'preact';
import { Section } from '../ui/controls.js';
import { nameOf, same } from '../ui/cells.js';
import { pseudocodeOf } from './pseudocode.js';
import { frame, method, words } from './state.js';

/** The two lists and the pseudocode, as they stand in the current frame. */
export function Workings(): JSX.Element {
  const { labels } = words.value;
  const { event, open, closed } = frame.value;
  return (
    <aside class="workings">
      {method.value === 'beeline' ? (
        <p class="no-lists">{labels.noLists}</p>
      ) : (
        <div class="lists">
          <List name="open" nodes={open.toSorted((a, b) => a.f - b.f || a.h - b.h)} />
          <List name="closed" nodes={closed.toReversed()} />
        </div>
      )}
      <Section title={labels.code}>
        <ol class="pseudocode">
          {pseudocodeOf(event, method.value, words.value).map(({ depth, text, isLit }) => (
            <li style={{ '--depth': depth }} aria-current={isLit ? 'step' : undefined}>
              {text}
            </li>
          ))}
        </ol>
      </Section>
    </aside>
  );
}

function List({ name, nodes }: { name: 'open' | 'closed'; nodes: SearchNode[] }): JSX.Element {
  const { labels } = words.value;
  const { event } = frame.value;
  const columns = method.value === 'astar' ? (['g', 'h', 'f'] as const) : (['g'] as const);
  const news =
    event.kind === 'expand' ? [...event.added, ...event.improved] : 'node' in event ? [event.node] : [];
  return (
    <section class={`list ${name}`}>
      <h2>
        {labels[name]} <span>{nodes.length}</span>
      </h2>
      <div class="scroller">
        <table aria-label={labels[name]}>
          <thead>
            <tr>
              <th>{labels.cell}</th>
              {columns.map((column) => (
                <th>{column.toUpperCase()}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {nodes.map((node) => (
              <tr class={news.some((other) => same(other, node)) ? 'new' : ''}>
                <td>{nameOf(node)}</td>
                {columns.map((column) => (
                  <td>{node[column]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {nodes.length === 0 && <p>{labels.empty}</p>}
      </div>
    </section>
  );
}
