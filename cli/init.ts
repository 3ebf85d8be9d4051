import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { UserError } from '../domain/errors.js';
import { didYouMean } from '../domain/text.js';
import { createOnce, listFolder } from '../store/files.js';
import { walkFiles } from '../store/walk.js';
import { answer, type JsonOption } from './output.js';

const starters = fileURLToPath(new URL('./starters', import.meta.url));
const schemaUrl = new URL('../schema.json', import.meta.url);

/** Writes a spec that works as it is, and the small program that it runs. It overwrites nothing. */
export async function init(kind: string, folder: string, options: JsonOption): Promise<void> {
  const kinds = listFolder(starters);
  if (!kinds.includes(kind)) throw new UserError(`There is no kind of run named ${kind}. ${didYouMean(kind, kinds)}`);
  const names = await walkFiles(join(starters, kind), ['.']);
  const files = names.map((name) => join(folder, name));
  const taken = files.find((path) => existsSync(path));
  if (taken !== undefined) throw new UserError(`${taken} exists already. Move it, or name another folder.`);

  for (const name of names) {
    const header = name.endsWith('.yaml') ? `# yaml-language-server: $schema=${schemaUrl.href}\n` : '';
    // Temporal's CLI can start a spec only if no one else can write it.
    await createOnce(resolve(folder, name), header + readFileSync(join(starters, kind, name), 'utf8'), 0o644);
  }
  const spec = join(folder, `${kind}.yaml`);
  answer(
    options,
    { spec: resolve(spec), files },
    () => `Wrote ${files.join(', ')}.\nStart it with: longhaul run ${spec}`,
  );
}
