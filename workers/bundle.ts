import { fileURLToPath } from 'node:url';

/** The workflows as one prebuilt script, which spares each worker the seconds that bundling takes. */
export const workflowBundle = { codePath: fileURLToPath(new URL('../workflow-bundle.js', import.meta.url)) };
