import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SlurmBackend } from '../../../activities/backends/slurm/backend.js';
import { Queue } from '../../../activities/jobs/queue.js';
import { batchPrefix } from '../../../store/batches.js';
import { standIn } from '../../support/programs.js';
import { useScratch } from '../../support/scratch.js';
import { batchOf, useJobRuns } from '../jobs/support.js';

const [newRun, scratch] = [useJobRuns(), useScratch()];

function standInSlurm() {
  const bin = scratch();
  const environment = standIn(bin, 'squeue', 'echo >>"$0.calls"; /bin/cat "$0.jobs"');
  const [jobs, calls] = ['jobs', 'calls'].map((name) => join(bin, `squeue.${name}`));
  const open = () => {
    const run = newRun({ backend: 'slurm' });
    const queue = new Queue(run, new SlurmBackend(run.spec.job.backend, { run, environment }));
    const submit = () => {
      const batch = { ...batchOf(run), name: `${batchPrefix(run)}${queue.batches.size}`, submission: { handle: '1' } };
      batch.tasks = batch.attempts.map((files) => ({ files, batch }));
      queue.batches.add(batch);
      appendFileSync(jobs, `${batch.name}|1|N/A|PENDING|0|main|1|Priority|\n`);
      return batch.tasks[0];
    };
    return { poll: () => queue.poll(), submit, task: submit() };
  };
  return {
    runs: [open(), open(), open()],
    calls: () => readFileSync(calls, 'utf8').length,
    startAll: () => writeFileSync(jobs, readFileSync(jobs, 'utf8').replaceAll('PENDING', 'RUNNING')),
  };
}

async function pollAll(runs) {
  for (const run of runs) await run.poll();
}

test('runs that only wait make one query a poll between them, and each learns of a change', async () => {
  const { runs, calls, startAll } = standInSlurm();
  await pollAll(runs);
  await pollAll(runs);
  const before = calls();
  await pollAll(runs);
  startAll();
  await pollAll(runs);
  await pollAll(runs);
  expect(calls() - before).toBe(3);
  expect(runs.map(({ task }) => task.status.state)).toEqual(['running', 'running', 'running']);
});

test("another run's answer is not taken for a job that was submitted, or has started, since", async () => {
  const { runs, startAll } = standInSlurm();
  const [own, other] = runs;
  await pollAll([own, other]);
  const later = own.submit();
  await own.poll();
  expect(later.status.state).toBe('waiting');

  await pollAll([other, other]);
  startAll();
  mkdirSync(own.task.files.dir, { recursive: true });
  writeFileSync(`${own.task.files.stem}.claim`, 'wrapper=1 1\n');
  await own.poll();
  expect([own.task.status.state, own.task.unwanted]).toEqual(['running', false]);
});
