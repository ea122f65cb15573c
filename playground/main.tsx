import { render } from 'preact';
import { listenForMaps } from './sandbox/open.js';
import { keepDrawing } from './sandbox/store.js';
import { App } from './shell/app.js';

// The drawing comes first, so that Undo leads back to it from a link that opens over it.
await keepDrawing();
listenForMaps();
render(<App />, document.body);
