import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';
import { globSync } from 'tinyglobby';
import { buildIdPath, workflowBundle } from './bundle.js';

const workflowsPath = fileURLToPath(new URL('../workflows/index.js', import.meta.url));
const { code } = await bundleWorkflowCode({ workflowsPath, logger: new DefaultLogger('ERROR') });
// The SDK takes a stack trace of every promise, which at the usual depth is most of the cost of an activity, and of a replay.
writeFileSync(workflowBundle.codePath, `Error.stackTraceLimit = 3; ${code}`);

const cwd = fileURLToPath(new URL('..', import.meta.url));
// The folders that a worker does not run are named, so that a new one counts without being listed.
const workerFiles = globSync('*/**/*.{js,sh,py}', { cwd, absolute: true, ignore: ['{bench,cli,dashboard}/**'] });
const digest = workerFiles.sort().reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256'));
writeFileSync(buildIdPath, digest.digest('hex').slice(0, 16));
