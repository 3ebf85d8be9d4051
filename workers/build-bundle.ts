import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';
import { globSync } from 'tinyglobby';
import { buildIdPath, workflowBundle } from './bundle.js';

const workflowsPath = fileURLToPath(new URL('../workflows/index.js', import.meta.url));
const { code } = await bundleWorkflowCode({ workflowsPath, logger: new DefaultLogger('ERROR') });
writeFileSync(workflowBundle.codePath, code);

const cwd = fileURLToPath(new URL('..', import.meta.url));
const workerFiles = globSync('{activities,domain,store,workers,workflows}/**/*.{js,sh,py}', { cwd, absolute: true });
const digest = workerFiles.sort().reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256'));
writeFileSync(buildIdPath, digest.digest('hex').slice(0, 16));
