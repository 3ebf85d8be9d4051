import { UserError } from '../domain/errors.js';
import { plural } from '../domain/text.js';
import { writeLock } from '../store/digests/pins.js';
import { Home } from '../store/home.js';
import { loadSpec } from '../store/spec-file.js';
import { answer, type JsonOption } from './output.js';
import { hashingProgress } from './views/hashing-progress.js';

export async function pin(specPath: string, options: JsonOption & { rehash?: boolean }): Promise<void> {
  const file = loadSpec(specPath);
  if (file.spec.kind === 'campaign')
    throw new UserError('A campaign pins nothing itself. Pin the spec file of each step that has a "pin" key.');
  const lock = await writeLock(new Home(), file, {
    rehash: options.rehash || file.spec.rehash,
    onProgress: hashingProgress(),
  });
  answer(
    options,
    lock,
    () =>
      `Pinned ${plural(lock.files, 'file')} in ${lock.path}\nTo run exactly these: longhaul run ${specPath} --expect ${lock.sha256}`,
  );
}
