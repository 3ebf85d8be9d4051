import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The workflows as one prebuilt script, which spares each worker the seconds that bundling takes. */
export const workflowBundle = { codePath: fileURLToPath(new URL('../workflow-bundle.js', import.meta.url)) };

export const buildIdPath = fileURLToPath(new URL('../build-id', import.meta.url));

/** A digest of the code that a worker started now would run. */
export function installedBuild(): string {
  return readFileSync(buildIdPath, 'utf8');
}
