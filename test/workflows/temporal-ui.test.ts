import { gridOf, useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab();

test("Temporal's UI is told a run's state, and which trials each step is about", async () => {
  const { spec, name, ledger } = lab.project((ledger) => ({
    ...gridOf(2),
    concurrency: 1,
    command: ledger.command('${params.n}', { gated: true }),
  }));
  const ask = async (...args) => (await lab.temporal('workflow', ...args, '--workflow-id', name)).stdout;
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(1);
  await lab.json('pause', name);
  await until('the details say so', async () => /Paused[^]*1 running/.test(await ask('metadata')));

  ledger.open();
  await lab.json('resume', name);
  await ask('result');
  expect(await ask('metadata')).toMatch(
    /Let running jobs finish[^]*Completed[^]*Of 2 trials: 2 completed. The best `loss` is 1, in trial-0001/,
  );
  const { events } = JSON.parse(await ask('show', '--output', 'json'));
  const summaries = events.flatMap(({ userMetadata }) => userMetadata?.summary?.data ?? []).map(atob);
  expect(summaries).toEqual(
    expect.arrayContaining([
      '"Launch jobs, or re-attach to them: trial-0002"',
      '"Score finished trials: trial-0002"',
      '"Go on from a fresh history each day"',
    ]),
  );
});
