import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOnce, exists } from '../store/files.js';

const [entry, library] = ['sitecustomize.py', '_longhaul'];
const source = (path: string): URL => new URL(`./hook/${path}`, import.meta.url);
const modules = readdirSync(source(library)).filter((name) => name.endsWith('.py'));
// The entry goes last, so a folder that has it has all.
const files = [...modules.map((name) => join(library, name)), 'bash_env.sh', entry].map((path) => ({
  path,
  text: readFileSync(source(path)),
}));

/** Puts the Python hook in `folder`, for `PYTHONPATH`. A run keeps the hook that it started with. */
export async function installHook(folder: string): Promise<void> {
  if (exists(join(folder, entry))) return;
  for (const { path, text } of files) await createOnce(join(folder, path), text);
}
