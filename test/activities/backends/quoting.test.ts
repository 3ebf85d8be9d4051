import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { environmentScript } from '../../../activities/backends/htcondor/submit-file.js';
import { stubArguments, writeTaskList } from '../../../activities/backends/scheduler/stub.js';
import { batchScript } from '../../../activities/backends/slurm/sbatch.js';
import { anyText, sample } from '../../support/values.js';
import { useJobRuns } from '../jobs/support.js';

const newRun = useJobRuns();

test("any variable comes out of HTCondor's environment file as it went in", async () => {
  const environment = Object.fromEntries(sample(anyText, 300).map((text, index) => [`V${index}`, text]));
  const input = `${environmentScript(environment)}exec /usr/bin/env -0`;
  const { stdout } = await execa('/bin/sh', { input, extendEnv: false, stripFinalNewline: false });
  const seen = stdout.split('\0').map((entry) => /^(\w*)=?(.*)$/s.exec(entry).slice(1));
  expect(Object.fromEntries(seen)).toMatchObject(environment);
});

test("whatever a run's folder is called, a scheduler is given only plain words, and its task finds the script", async () => {
  const { specDir, spec } = newRun({ backend: { type: 'slurm', lag: '0' } });
  for (const [index, text] of sample(anyText, 40).entries()) {
    const dir = join(specDir, `${index}${text}`);
    const run = { path: (...parts) => join(dir, ...parts) };
    const attempts = [0, 1].map((task) => ({ script: join(dir, `${task}.sh`) }));
    const batch = { name: 'lh-batch', attempts, settings: spec.job };
    mkdirSync(dir, { recursive: true });
    for (const { script } of attempts) writeFileSync(script, 'printf "%s|%s" "$0" "$3"');
    await writeTaskList(run, batch);

    const words = stubArguments(run, batch);
    expect(words.join(' ')).toMatch(/^[\w/.\\-]+ \d+ \d+$/);
    const env = { SLURM_ARRAY_JOB_ID: '20', SLURM_ARRAY_TASK_ID: '1' };
    expect((await execa('/bin/sh', { input: batchScript(words), env })).stdout).toBe(`${attempts[1].script}|20_1`);
  }
});
