import { createRun } from '../store/create-run.js';
import type { PinOptions } from '../store/digests/pins.js';
import { createOnce } from '../store/files.js';
import type { Home } from '../store/home.js';
import type { RunFolder } from '../store/run-folder.js';
import type { SpecFile } from '../store/spec-file.js';
import { handlerOf } from './index.js';

/** Makes a run's folder, with a copy of whatever its kind takes from elsewhere. */
export async function startRun(home: Home, draft: RunFolder, file: SpecFile, pins?: PinOptions): Promise<RunFolder> {
  return createRun(home, draft, file, pins, await handlerOf(draft).takeIn?.(draft, home));
}

/** For a run whose spec is about to change: copies what `run.spec` takes from elsewhere, and the folder lacks. */
export async function freezeSources(home: Home, run: RunFolder): Promise<void> {
  for (const { path, text } of (await handlerOf(run).takeIn?.(run, home)) ?? []) await createOnce(path, text);
}
