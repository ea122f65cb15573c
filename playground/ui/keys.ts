/** Such keys belong to the browser, as Alt+Left does for Back. */
export function isBrowserShortcut({ altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return altKey || ctrlKey || metaKey;
}

const HISTORY_STEPS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

/** How far the browser would go through its history for this key, if at all. */
export function historyStepOf({ key, altKey, metaKey }: KeyboardEvent): number | undefined {
  const isHeld = navigator.userAgent.includes('Mac') ? metaKey : altKey;
  return isHeld ? HISTORY_STEPS[key] : undefined;
}
