import { signal } from '@preact/signals';

export const TABS = ['learn', 'sandbox', 'chase'] as const;
export type Tab = (typeof TABS)[number];

/** What the address asks for: a tab's name after `#`, and for the sandbox perhaps a map to open. */
export const route = signal(takeRoute());
addEventListener('hashchange', () => (route.value = takeRoute()));

/** A map is taken out of the address as it is read, or Back and Reload would open it again over newer work. */
function takeRoute(): { tab: Tab; shared: string | undefined; isServed: boolean } {
  const [, name, rest] = /^#(\w+)(?:\/(.*))?$/.exec(location.hash) ?? [];
  // `gridchase play MAP` opens the page with this query, and serves the map beside it.
  const isServed = new URLSearchParams(location.search).get('map') === 'map.json';
  const tab = TABS.find((known) => known === name) ?? (isServed ? 'sandbox' : 'learn');
  const shared = name === 'sandbox' ? rest : undefined;
  if (isServed || shared !== undefined) history.replaceState(null, '', `${location.pathname}#${tab}`);
  return { tab, shared, isServed };
}
