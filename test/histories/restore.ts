import { cpSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root } from '../support/lab.js';

export const here = join(root, 'test/histories');

/** Puts a recorded run's folder back beside its spec. */
export function restore(lab, record) {
  const project = lab.project('');
  cpSync(join(here, 'specs'), project.dir, { recursive: true });
  const name = basename(record, '.folder.json');
  const { files, ...facts } = JSON.parse(readFileSync(join(here, record), 'utf8').replaceAll('/project', project.dir));
  for (const [path, text] of Object.entries(files)) project.write(join('runs', name, path), text);
  return { project, name, spec: join(project.dir, `${name}.yaml`), dir: join(project.dir, 'runs', name), ...facts };
}
