import { appendFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { build } from 'esbuild';

// A page can fetch nothing, so each kind of page gets its scripts as one file, which it carries within it.
await build({
  entryPoints: ['dashboard/browser/live.ts', 'dashboard/browser/report.ts'],
  outdir: 'dist/dashboard/browser',
  bundle: true,
  target: 'es2022',
});

// Opening hundreds of small files is a third of a program's start, and more on a network file system.
const packagesOfManyFiles = /^(execa|zod|yaml|commander|@commander-js\/.*|log-update)$/;
const builds = await Promise.all([
  bundleProgram('cli/main.ts', { splitting: true }),
  // These stay in one piece, since an upgrade may replace their files while they run.
  bundleProgram('workers/service/supervisor-main.ts'),
  bundleProgram('workers/service/worker-main.ts'),
  bundleProgram('kinds/sweep/sampler-thread.ts'),
]);
writeLicences(builds.flatMap(({ metafile }) => Object.keys(metafile.inputs)));

function bundleProgram(entry, options) {
  const setup = ({ onLoad, onResolve }) => {
    onResolve({ filter: /^[^.]/ }, ({ path, importer }) =>
      importer.endsWith('.ts') && !packagesOfManyFiles.test(path) ? { external: true } : undefined,
    );
    // A module still finds its assets and threads beside its own compiled file.
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const place = `new URL(${JSON.stringify(relative(dirname(entry), path))}, import.meta.url).href`;
      return { contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', place), loader: 'ts' };
    });
  };
  return build({
    entryPoints: [`./${entry}`],
    outdir: join('dist', dirname(entry)),
    chunkNames: 'chunk-[hash]',
    bundle: true,
    platform: 'node',
    format: 'esm',
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    metafile: true,
    plugins: [{ name: 'program', setup }],
    ...options,
  });
}

function writeLicences(inputs) {
  const path = 'dist/bundled-licences.txt';
  rmSync(path, { force: true });
  const folders = inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []);
  for (const folder of [...new Set(folders)].sort()) {
    const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    appendFileSync(
      path,
      `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(join(folder, licence), 'utf8')}\n\n`,
    );
  }
}
