import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { IconButton } from '../ui/controls.js';
import { Icon } from '../ui/icons.js';
import { scene } from './history.js';
import { warn } from './notice.js';
import { encodeScene } from './share-link.js';
import { toSnippet } from './snippet.js';
import { analysis } from './state.js';
import { words } from './words.js';

interface Copy {
  kind: 'code' | 'link';
  text: string;
  note: string;
}

function code(): Copy {
  const runnable = scene.value.algorithms.filter((_, pane) => !analysis.value?.runs[pane]?.refusal);
  const text = toSnippet(scene.value, runnable.length > 0 ? runnable : ['findPath']);
  return { kind: 'code', text, note: words.value.hints.code };
}

function link(): Copy {
  const text = new URL(`${location.pathname}#sandbox/${encodeScene(scene.value)}`, location.href).href;
  const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
  return { kind: 'link', text, note: words.value.hints[isLocal ? 'localLink' : 'link'] };
}

/** "Copy as code" and "Share". The text is shown too, since a browser may refuse the clipboard. */
export function Export(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [shown, setShown] = useState<Copy & { isCopied: boolean }>();
  useLayoutEffect(() => shown && dialog.current!.showModal(), [shown]);

  const show = async (copy: Copy): Promise<void> => {
    try {
      await navigator.clipboard.writeText(copy.text);
      setShown({ ...copy, isCopied: true });
    } catch {
      setShown({ ...copy, isCopied: false });
    }
  };
  const share = (): void => {
    try {
      void show(link());
    } catch (error) {
      warn(({ alerts }) => alerts.share, error);
    }
  };
  const { labels, copied, readyToCopy } = words.value;
  return (
    <div class="export">
      <button onClick={() => show(code())}>
        <Icon name="code" /> {labels.copyAsCode}
      </button>
      <button class="primary" onClick={share}>
        <Icon name="share" /> {labels.share}
      </button>
      {shown && (
        <dialog ref={dialog} aria-labelledby="export-title" onClose={() => setShown(undefined)}>
          <header>
            <h2 id="export-title">{(shown.isCopied ? copied : readyToCopy)(labels[shown.kind])}</h2>
            <IconButton icon="close" label={labels.close} onClick={() => dialog.current!.close()} />
          </header>
          <textarea
            readOnly
            aria-label={labels[shown.kind]}
            rows={shown.kind === 'code' ? 20 : 5}
            wrap={shown.kind === 'code' ? 'off' : 'soft'}
            value={shown.text}
            onFocus={(event) => event.currentTarget.select()}
          />
          <p class="hint">{shown.note}</p>
        </dialog>
      )}
    </div>
  );
}
