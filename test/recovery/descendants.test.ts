import { gridOf, isRunning, useLab } from '../support/lab.js';
import { reach, useGatedLimits } from '../support/time-limits.js';
import { until } from '../support/until.js';

const lab = useLab(useGatedLimits());

/** Starts one child in another group and one in another session, and waits until both have noted their pids. */
const escape = `
  child='echo $$ >>"$LONGHAUL_OUT/pids"; exec sleep 600'
  : >"$LONGHAUL_OUT/pids"
  timeout 600 sh -c "$child" &
  setsid sh -c "$child" &
  until [ $(wc -l <"$LONGHAUL_OUT/pids") = 2 ]; do sleep 0.05; done`;
const pidsOf = (project, key) => (project.read(`jobs/${key}/out/pids`)?.match(/\d+\n/g) ?? []).map(Number);

test('a timeout leaves no descendant', async () => {
  const project = lab.project({
    kind: 'job',
    timeout: '1h',
    command: ['sh', '-c', `${escape}; ${reach('timeout')}; wait`],
  });
  expect((await lab.json('run', project.spec)).reason).toContain('ran past its timeout');
  expect(pidsOf(project, 'job').map(isRunning)).toEqual([false, false]);
});

test('a cancel leaves no descendant', async () => {
  const project = lab.project({ kind: 'job', command: ['sh', '-c', `${escape}; wait`] });
  await lab.json('run', project.spec, '--detach');
  await until('both have started', () => pidsOf(project, 'job').length === 2);
  expect(await lab.json('cancel', project.name)).toMatchObject({ state: 'cancelled' });
  expect(pidsOf(project, 'job').map(isRunning)).toEqual([false, false]);
});

test('pruning leaves no descendant', async () => {
  const script = `[ $0 = 1 ] || { ${escape}; }; for epoch in 1 2 3; do echo loss=$0; done; wait`;
  const project = lab.project({
    ...gridOf(2),
    early_terminate: { type: 'asha', min_iter: 3, eta: 2 },
    command: ['sh', '-c', script, '${params.n}'],
  });
  expect(await lab.json('run', project.spec)).toMatchObject({ counts: { completed: 1, pruned: 1 } });
  expect(pidsOf(project, 'trial-0002').map(isRunning)).toEqual([false, false]);
});
