import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { gridOf } from '../../support/lab.js';
import { until } from '../../support/until.js';
import { counter, firstAttempt, stepsLogged, upTo } from '../support/counter.js';
import { processesWith } from '../support/processes.js';

/** What every backend promises. */
export function backendContract(lab) {
  const { cluster } = lab;

  test('a three-stage sweep completes while the worker is killed, and a retry redoes only the item that failed', async () => {
    const makeCases = 'for i in $(seq $((${params.n} + 1))); do : >"${trial_dir}/$i.case"; done';
    const failOnce = 'case $1 in */trial-0002/out/3.case) [ "$LONGHAUL_ATTEMPT" = 2 ] ;; esac && echo >"$1.solved"';
    const project = lab.project((ledger) => ({
      ...gridOf(2),
      concurrency: 2,
      stages: [
        {
          name: 'train',
          resources: { gpus: 1 },
          command: ledger.command('train-${params.n}', { work: makeCases, gated: true }),
        },
        { name: 'solve', for_each: '*.case', retries: 1, command: ledger.command('${item}', { work: failOnce }) },
        {
          name: 'score',
          command: ledger.command('score-${params.n}', { work: 'echo loss=$(ls "${trial_dir}" | grep -c solved)' }),
        },
      ],
    }));
    await lab.start(project);
    await project.ledger.untilStarted(2);
    await lab.kill('worker');
    project.ledger.open();
    await project.ledger.untilStarted(4);
    await lab.kill('worker');

    expect(await lab.wait(project)).toMatchObject({ state: 'completed' });
    expect((await lab.json('export', project.name)).map(({ value }) => value)).toEqual([2, 3]);
    const starts = project.ledger.starts();
    expect(starts).toHaveLength(2 + 5 + 1 + 2);
    expect(starts.filter((id, index) => starts.indexOf(id) < index)).toEqual([
      expect.stringMatching(/0002.out.3.case$/),
    ]);
    expect(await lab.leftOf(project)).toEqual([]);
  });

  test('jobs that ended while the controller was down are adopted, the failed one too', async () => {
    const work = 'echo loss=$1; [ $1 = 1 ] || exit 97';
    const project = lab.project((ledger) => ({
      ...gridOf(2),
      concurrency: 2,
      command: ledger.command('${params.n}', { work, gated: true }),
    }));
    await lab.start(project);
    await project.ledger.untilStarted(2);
    await lab.blackout();
    project.ledger.open();
    await until('both have a record', () => [1, 2].every((n) => project.read(`jobs/trial-000${n}/attempt-1.exit`)));

    await lab.wait(project);
    expect(await lab.json('export', project.name)).toMatchObject([
      { state: 'completed', value: 1 },
      { state: 'failed', reason: 'exited with code 97' },
    ]);
    expect(project.ledger.starts()).toHaveLength(2);
    expect(await lab.leftOf(project)).toEqual([]);
  });

  test('arguments, values, variables and the name of the folder arrive byte for byte', async () => {
    const awkward = [
      'a  b',
      `it's "q"`,
      'two\nlines\n',
      '%j %% 100%',
      '$(x)',
      '$$(x)',
      '$$',
      '`id`',
      '\\n\\',
      '#',
      'é',
      '',
    ];
    const secret = `hunter2 ${awkward.join(' ')}`;
    const output = `runs/a b'"%j $(x) $$(x)\né`;
    const project = lab.project({
      method: 'grid',
      parameters: { text: { value: awkward.join('|') } },
      output,
      env: { VALUE: awkward.join('+') },
      command: [
        'sh',
        '-c',
        'printf "%s\\0" "$VALUE" "$@" >"$LONGHAUL_OUT/seen"',
        '-',
        ...awkward,
        '${args}',
        '${envvar:SECRET}',
      ],
    });
    expect(await lab.finish(project, { env: { SECRET: secret } })).toMatchObject({ state: 'completed' });

    const job = join(project.dir, output, 'jobs/trial-0001');
    const seen = readFileSync(join(job, 'out/seen'), 'utf8').split('\0').slice(0, -1);
    expect(seen).toEqual([awkward.join('+'), ...awkward, `--text=${awkward.join('|')}`, secret]);
    const records = readdirSync(job).filter((file) => file !== 'out');
    expect(records.filter((file) => readFileSync(join(job, file), 'utf8').includes('hunter2'))).toEqual([]);
  });

  test('a resumable job is warned of its wall limit, and goes on with no step lost', async () => {
    const resumable = { signal: 'USR1', before: '50s' };
    const project = lab.project({ kind: 'job', command: counter(30), resources: { time: '55s' }, resumable });
    const { state, steps } = await lab.finish(project);
    expect(state).toBe('completed');
    // On a busy machine, a warning may come before an allocation has done its ten steps.
    expect(steps[0].attempts).toBeGreaterThanOrEqual(3);
    expect(await stepsLogged(lab, project)).toEqual(upTo(30));
  });

  test('a pre-empted job that exits with 0 is continued, not taken for finished', async () => {
    const project = await lab.start(lab.project({ kind: 'job', command: counter(20), resumable: true }));
    await until('it has counted', () => project.read('jobs/job/out/waiting') !== undefined);
    await cluster.preempt(lab, firstAttempt(project));

    expect(await lab.wait(project)).toMatchObject({ state: 'completed', steps: [{ attempts: 2 }] });
    expect(await stepsLogged(lab, project)).toEqual(upTo(20));
    const { outcome, reason } = project.record('jobs/job/attempt-1.json');
    expect([outcome, reason]).toEqual([
      'interrupted',
      expect.stringMatching(cluster.preempted ?? /interrupted by a signal/),
    ]);
  });

  test('a job whose wrapper is killed outright is lost, and its retry does not run beside it', async () => {
    const project = lab.project((ledger) => ({
      kind: 'job',
      retries: 1,
      command: ['sh', '-c', 'exec "$@" "$LONGHAUL_ATTEMPT"', '-', ...ledger.command('', { gated: true }).slice(0, -1)],
    }));
    await lab.start(project);
    await project.ledger.untilStarted(1);
    process.kill(processesWith('/bin/sh', firstAttempt(project).script)[0], 'SIGKILL');
    await project.ledger.untilStarted(2);
    project.ledger.open();

    expect(await lab.wait(project)).toMatchObject({ state: 'completed' });
    expect(project.record('jobs/job/attempt-1.json').outcome).toBe('lost');
    expect(project.ledger.ends()).toEqual(['2']);
  });

  test('cancelling one trial leaves the rest of its batch, and cancelling the run leaves nothing', async () => {
    const project = lab.project((ledger) => ({
      ...gridOf(3),
      concurrency: 3,
      command: ledger.command('${params.n}', { gated: true }),
    }));
    await lab.start(project);
    await project.ledger.untilStarted(3);
    await lab.cli(['cancel', project.name, '1']);
    await until('trial 1 has ended', () => project.read('jobs/trial-0001/attempt-1.json'));
    project.ledger.open('2');
    await until('trial 2 has ended', () => project.read('jobs/trial-0002/attempt-1.json'));
    await lab.cli(['cancel', project.name]);

    expect(await lab.wait(project)).toMatchObject({ state: 'cancelled' });
    expect((await lab.json('export', project.name)).map(({ state }) => state)).toEqual([
      'cancelled',
      'completed',
      'cancelled',
    ]);
    expect(await lab.leftOf(project)).toEqual([]);
    expect(processesWith(project.ledger.path)).toEqual([]);
  });

  test('a probe sizes the training that follows it', async () => {
    const project = lab.project({
      kind: 'probe-train',
      budget: '1h',
      probe: { command: ['echo', 'seconds_per_update=0.01'] },
      train: { command: ['echo', 'updates=${max_updates}'] },
      schedule: { max_updates: 500 },
    });
    expect(await lab.finish(project)).toMatchObject({ state: 'completed', steps: [{}, { metrics: { updates: 500 } }] });
  });
}
