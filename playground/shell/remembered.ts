import { type Signal, signal } from '@preact/signals';

/** The number is the version of what the keys hold. docs/playground.md lists them. */
const PREFIX = 'gridchase.1.';

/** A preference that outlives the page. It is unset until the reader picks one of the choices. */
export function remembered<const T>(name: string, choices: readonly T[]): Signal<T | undefined> {
  const stored = ifAllowed(() => localStorage.getItem(PREFIX + name));
  const choice = signal(choices.find((known) => String(known) === stored));
  choice.subscribe((value) => {
    if (value !== undefined) ifAllowed(() => localStorage.setItem(PREFIX + name, String(value)));
  });
  return choice;
}

/** A browser may forbid storage, or have no room left. It throws in either case. */
export function ifAllowed<T>(useStorage: () => T): T | undefined {
  try {
    return useStorage();
  } catch {
    return undefined;
  }
}
