import { existsSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { useLab } from '../support/lab.js';

const lab = useLab({ PATH: '/nowhere', TOKEN: 'hunter2' });

test.each([
  ['slurm', 'sbatch', /^sbatch .*--cpus-per-task=2 .*--no-requeue.*\n#!\/bin\/sh\n/],
  ['htcondor', 'condor_submit', /^request_cpus = 2$.*^queue 1$/ms],
  [{ type: 'kubernetes', image: 'ml:1' }, 'kubectl', /a Secret .* with TOKEN.*kind: Job.*image: ml:1/s],
])('a dry run on %j shows the submission, which holds none of the command', async (backend, program, submission) => {
  const project = lab.project({
    kind: 'job',
    command: ['my-program', '${envvar:TOKEN}'],
    resources: { cpus: 2 },
    backend,
  });
  const { jobs, warnings } = await lab.json('run', project.spec, '--dry-run');
  expect(jobs[0].submission).toMatch(submission);
  expect(jobs[0].submission).not.toMatch(/my-program|hunter2/);
  expect(warnings).toEqual([expect.stringContaining(`${program} was not found on PATH`)]);
  expect([project.runDir, lab.home].filter(existsSync)).toEqual([]);
});

test('a dry run gives a budget as a duration, and in seconds as JSON', async () => {
  const phase = { command: ['/bin/true'] };
  const { spec } = lab.project({ kind: 'probe-train', budget: '90m', probe: phase, train: phase });
  expect((await lab.cli(['run', spec, '--dry-run'])).stdout).toContain('\n  budget  1h 30m\n');
  expect(await lab.json('run', spec, '--dry-run')).toMatchObject({ budgetSeconds: 5400 });
});

test("a dry run gives each limit of a sweep's budget", async () => {
  const budget = { job_hours: 12, until: '2999-01-02 03:04' };
  const { spec } = lab.project({ command: ['/bin/true'], method: 'grid', parameters: { x: { values: [1] } }, budget });
  expect((await lab.cli(['run', spec, '--dry-run'])).stdout).toMatch(/budget +12 job hours, until 2999-01-02 03:04/);
  expect(await lab.json('run', spec, '--dry-run')).toMatchObject({ budget: { jobHours: 12 } });
});

test('a command does not run a batch script with its #SBATCH lines ignored', async () => {
  const { spec, runDir } = lab.project(
    { kind: 'job', command: '/bin/sh a.sh' },
    { 'a.sh': '#!/bin/sh\n#SBATCH -c 8\n' },
  );
  const remedy = 'Write "sbatch: a.sh" in its place';
  expect((await lab.json('run', spec, '--dry-run')).warnings).toEqual([expect.stringContaining(remedy)]);
  expect(await lab.cli(['run', spec])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(remedy) });
  expect(existsSync(runDir)).toBe(false);
});

test('a dry run says so if the run will draw other values', async () => {
  const sweep = { command: ['/bin/true'], method: 'random', run_cap: 2, parameters: { x: { min: 0.5, max: 1.5 } } };
  const notesOf = async (keys) =>
    (await lab.json('run', lab.project({ ...sweep, ...keys }).spec, '--dry-run')).notes.join();
  expect(await notesOf({})).toContain('the run will draw others');
  expect(await notesOf({ seed: 1 })).not.toContain('draw');
});
