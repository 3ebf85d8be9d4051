import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { beginLaunch, prepare } from '../../../activities/jobs/prepare.js';
import { useJobRuns } from './support.js';

const newRun = useJobRuns();
const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

test('a job script is the golden one, and then the wrapper', async () => {
  const run = newRun({
    command: ['${interpreter}', 'train.py', '--out=${out}', `it's "$(x)"`, '--token=${envvar:TOKEN}'],
    setup: 'module load cuda',
    env: { OMP_NUM_THREADS: 4 },
    backend: { type: 'slurm', options: ['--output=train.log'] },
    resources: { nodes: 2, time: '2h' },
    timeout: '12h',
    resumable: true,
    outputs: ['model.pt'],
  });
  const files = run.attempt({ key: 'job', attempt: 1 });
  await prepare(run, files, await beginLaunch(run, 'python3'));
  expect(read(files.script).replaceAll(run.specDir, '/project')).toBe(
    `${read('./golden-script.txt')}\n${read('../../../activities/jobs/processes.sh')}\n${read('../../../activities/jobs/wrapper.sh')}`,
  );
});
