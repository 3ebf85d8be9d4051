import { readFile } from 'node:fs/promises';
import { relative } from 'node:path';
import { build } from 'esbuild';

// A page can fetch nothing, so each kind of page gets its scripts as one file, which it carries within it.
await build({
  entryPoints: ['dashboard/browser/live.ts', 'dashboard/browser/report.ts'],
  outdir: 'dist/dashboard/browser',
  bundle: true,
  target: 'es2022',
});

/** A module still finds its assets and threads beside its own compiled file. */
const keepPlace = {
  name: 'keep-place',
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const place = `new URL(${JSON.stringify(`../${relative('.', path)}`)}, import.meta.url).href`;
      return { contents: (await readFile(path, 'utf8')).replaceAll('import.meta.url', place), loader: 'ts' };
    });
  },
};

// Opening hundreds of small files is a third of a command's time, and more on a network file system.
await build({
  entryPoints: ['cli/main.ts'],
  outdir: 'dist/cli',
  chunkNames: 'chunk-[hash]',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  plugins: [keepPlace],
});
