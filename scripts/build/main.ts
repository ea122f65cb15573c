// Builds the package's JavaScript. `tsc` runs first, and writes the declarations.
//
//   npm run build:library
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type InputOptions, type OutputOptions, type Plugin } from 'rolldown';
import manifest from '../../package.json' with { type: 'json' };

const LIBRARY = [
  'src/index.ts',
  'src/debug/index.ts',
  'src/explain/index.ts',
  'src/maps/index.ts',
  'src/worker/index.ts',
  'src/worker/node.ts',
  'src/worker/browser-worker.ts',
  'src/worker/node-worker.ts',
];
/** Splits the path of a module of another package into the package's folder and its name. */
const PACKAGE = /^(.*node_modules\/((?:@[^/]+\/)?[^/]+))\//;

/** Only the command has `dependencies`. What the library imports is copied in, as a page cannot resolve it. */
const common: InputOptions = {
  external: [/^node:/, ...Object.keys(manifest.dependencies)],
  tsconfig: 'tsconfig.json',
  // On a page that has an AMD loader, papaparse would give its exports to the loader and not to us.
  transform: { define: { 'define.amd': 'false' } },
  experimental: { attachDebugInfo: 'none' },
};

/** A file for each module, so that entry points share their classes and a game's bundler drops what it does not use. */
const modules: OutputOptions = {
  preserveModules: true,
  preserveModulesRoot: 'src',
  // npm packs no folder that is called node_modules.
  entryFileNames: ({ name }) => `${name.replace(/^.*node_modules\//, 'vendor/')}.js`,
};

/** Copied code has to travel with its licence. */
const licenses: Plugin = {
  name: 'licenses',
  generateBundle() {
    const found = [...this.getModuleIds()].map((id) => PACKAGE.exec(id.replaceAll('\\', '/')));
    const folders = new Map(found.flatMap((match) => (match ? [[match[2], match[1]] as const] : [])));
    const notices = [...folders.keys()].sort().map((name) => {
      const folder = folders.get(name)!;
      const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
      return `# ${name}\n\n${readFileSync(join(folder, file ?? this.error(`${name} has no licence.`)), 'utf8')}`;
    });
    this.emitFile({ type: 'asset', fileName: 'licenses.txt', source: notices.join('\n\n') });
  },
};

/**
 * Where all that a module imports from another is inlined, a bare import is left. No module is imported for its
 * effects, as `sideEffects` in package.json says, so esbuild would warn of it.
 */
const noBareImports: Plugin = {
  name: 'no-bare-imports',
  generateBundle(_, files) {
    for (const file of Object.values(files)) {
      if (file.type === 'chunk') file.code = file.code.replaceAll(/^import "\.[^"]*";\n/gm, '');
    }
  },
};

/** Node and TypeScript tell a file's format by the nearest package.json, so declarations are needed under both. */
const commonJsFolder: Plugin = {
  name: 'commonjs-folder',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
    for (const path of readdirSync('src', { recursive: true, encoding: 'utf8' })) {
      if (!path.endsWith('.ts') || path.startsWith('cli')) continue;
      const fileName = path.replace(/\.ts$/, '.d.ts');
      this.emitFile({ type: 'asset', fileName, source: readFileSync(join('dist', fileName)) });
    }
  },
};

await build([
  {
    ...common,
    input: [...LIBRARY, 'src/cli/main.ts'],
    plugins: [licenses, noBareImports],
    output: { ...modules, dir: 'dist' },
  },
  {
    ...common,
    input: LIBRARY,
    platform: 'node',
    plugins: [commonJsFolder],
    output: { ...modules, dir: 'dist/cjs', format: 'cjs' },
  },
  {
    ...common,
    input: 'scripts/build/global.ts',
    output: {
      file: 'dist/gridchase.min.js',
      format: 'iife',
      name: 'gridchase',
      codeSplitting: false,
      minify: true,
      postBanner: `/*! gridchase ${manifest.version}, MIT. The licences of bundled code are in licenses.txt. */`,
    },
  },
]);
