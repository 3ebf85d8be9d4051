import { cpSync, chownSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { gridOf } from '../../support/lab.js';
import { until } from '../../support/until.js';
import { labUser } from '../support/cluster-lab.js';
import { whileFrozen } from '../support/processes.js';

/** What a backend promises if there is a scheduler between it and its jobs. */
export function schedulerContract(lab) {
  const { cluster } = lab;
  const oneJob = (settings, options) =>
    lab.project((ledger) => ({ kind: 'job', command: ledger.command('job', options), ...settings }));
  const impatient = { backend: { command_timeout: '2s', poll: '100ms' } };

  test('a scheduler that is frozen during a submission runs the job once', async () => {
    const project = oneJob(impatient);
    await whileFrozen(await cluster.daemon(), async () => {
      await lab.start(project);
      await lab.untilStatus(project, /job waits: .* gave no answer in 2 s/);
    });
    expect(await lab.wait(project)).toMatchObject({ state: 'completed' });
    expect(project.ledger.starts()).toEqual(['job']);
    expect(await lab.leftOf(project)).toEqual([]);
  });

  test('a worker that dies before it hears the answer to a submission does not submit again', async () => {
    const project = oneJob(cluster.held);
    writeFileSync(join(lab.dir, 'hold-reply'), '');
    await lab.start(project);
    await until('the scheduler has it', async () => (await lab.leftOf(project)).length > 0);
    await lab.kill('worker');
    rmSync(join(lab.dir, 'hold-reply'));

    await lab.untilStatus(project, cluster.heldReason);
    expect(lab.calls(cluster.submits)).toHaveLength(1);
  });

  test('an outage through ten polls fails nothing', async () => {
    const project = await lab.start(oneJob(impatient, { gated: true }));
    await project.ledger.untilStarted(1);
    await until('it is being polled', () => lab.calls(cluster.polls).length > 1);
    await whileFrozen(await cluster.daemon(), async () => {
      const before = lab.calls(cluster.polls).length;
      await until('ten polls have failed', () => lab.calls(cluster.polls).length > before + 10);
      expect(await lab.json('status', project.name)).toMatchObject({
        trouble: expect.stringMatching(/gave no answer/),
        jobs: [{ attempt: 1, state: 'running' }],
      });
    });
    project.ledger.open();
    expect(await lab.wait(project)).toMatchObject({ state: 'completed', steps: [{ attempts: 1 }] });
  });

  test("cancel takes running and waiting jobs out of the queue, and leaves a stranger's alone", async () => {
    const stopStranger = await cluster.startStranger(lab);
    const project = lab.project((ledger) => ({
      ...gridOf(2),
      stages: [
        { name: 'runs', command: ledger.command('${params.n}', { gated: true }) },
        { name: 'waits', command: ['true'], backend: { ...cluster.backend, ...cluster.held.backend } },
      ],
    }));
    await lab.start(project);
    await project.ledger.untilStarted(2);
    project.ledger.open('1');
    await lab.untilStatus(project, cluster.heldReason);
    await lab.cli(['cancel', project.name]);

    expect(await lab.wait(project)).toMatchObject({ state: 'cancelled' });
    expect(await lab.leftOf(project)).toEqual([]);
    expect(await cluster.queue(lab)).toContain('stranger');
    await stopStranger();
  });

  test('time in the queue does not count against the timeout, and running time does', async () => {
    const project = await lab.start(oneJob({ ...cluster.held, timeout: '3s' }, { gated: true }));
    await lab.untilStatus(project, cluster.heldReason);
    const heldAt = Date.now();
    await until('it has waited for longer than it may run', () => Date.now() > heldAt + 3000);
    await cluster.release(lab, (await lab.leftOf(project))[0]);

    expect(await lab.wait(project)).toMatchObject({ state: 'failed', reason: 'job: ran past its timeout' });
    const { queued, startedAt, endedAt } = project.record('jobs/job/attempt-1.json');
    expect(Math.min(queued, endedAt - startedAt)).toBeGreaterThanOrEqual(3000);
  });

  test('a fan-out that is larger than the site allows goes in parts, and waits for room', async () => {
    const project = lab.project((ledger) => ({
      ...gridOf(10),
      concurrency: 10,
      command: ledger.command('${params.n}', { gated: true }),
      backend: cluster.cramped.backend,
    }));
    await lab.start(project);
    await lab.untilStatus(project, cluster.cramped.reason);
    project.ledger.open();

    expect(await lab.wait(project)).toMatchObject({ state: 'completed' });
    expect(
      project.ledger
        .starts()
        .map(Number)
        .sort((a, b) => a - b),
    ).toEqual(gridOf(10).parameters.n.values);
    expect((await lab.json('export', project.name)).filter(({ state }) => state === 'completed')).toHaveLength(10);
  });

  // Slurm says so before the run starts.
  if (cluster.impossible) {
    test('impossible resources fail the job, with the reason and a remedy', async () => {
      const project = oneJob({ resources: { cpus: 999 }, retries: 3 });
      const { state, reason, steps } = await lab.finish(project);
      expect([state, steps[0].attempts]).toEqual(['failed', 1]);
      expect(reason).toMatch(cluster.impossible);
      expect(reason).toMatch(/Ask for/);
      expect(await lab.leftOf(project)).toEqual([]);
    });
  }

  test('a run folder that the nodes cannot see fails the job, with the reason and a remedy', async () => {
    const output = join(process.env.LAB_DIR, 'login-node', `${cluster.backend.type}-${process.pid}`);
    const project = oneJob({ output });
    const { state, reason, steps } = await lab.finish(project);
    expect([state, steps[0].attempts]).toEqual(['failed', 1]);
    expect(reason).toMatch(/code 97.* cannot see or write to .*login-node.*\. (Keep the spec|Set backend.volume)/);
  });

  test('doctor proves that the nodes see a folder, and says so if they do not, or if the scheduler is silent', async () => {
    const { type } = cluster.backend;
    const settings = Object.entries(cluster.backend).flatMap(([key, value]) => ['--set', `backend.${key}=${value}`]);
    const doctor = async (cwd) => {
      const { checks } = JSON.parse(
        (await lab.cli(['doctor', '--json', '--backend', type, ...settings], { cwd })).stdout,
      );
      return checks.filter(({ name }) => name.startsWith(type));
    };
    expect(await doctor(lab.dir)).toMatchObject([
      { status: 'ok' },
      { status: 'ok', detail: expect.stringContaining('read and wrote its run folder') },
    ]);
    expect(await doctor(join(process.env.LAB_DIR, 'login-node'))).toMatchObject([
      { status: 'ok' },
      { status: 'failed', detail: expect.stringContaining('cannot see or write to'), remedy: expect.any(String) },
    ]);
    await whileFrozen(await cluster.daemon(), async () =>
      expect(await doctor(lab.dir)).toMatchObject([{ status: 'failed', remedy: expect.any(String) }]),
    );
  });

  test("a shell without the scheduler's commands fails the job, with a remedy", async () => {
    const { state, reason } = await lab.finish(oneJob(), { env: { PATH: join(lab.dir, 'nothing') } });
    expect(state).toBe('failed');
    expect(reason).toMatch(/(sbatch|condor_submit|kubectl) was not found on PATH\. Start the run from a shell/);
  });

  test('the example runs', async () => {
    const example = join(process.cwd(), 'examples', cluster.backend.type);
    const dir = join(lab.dir, 'example');
    cpSync(example, dir, { recursive: true, filter: (path) => !path.endsWith('/runs') });
    chownSync(dir, labUser.uid, labUser.gid);
    const settings = Object.entries(cluster.backend).map(([key, value]) => `--set=backend.${key}=${value}`);
    const summary = await lab.json('run', join(dir, cluster.example), ...settings);
    expect(summary).toMatchObject({ state: 'completed' });
  });
}
