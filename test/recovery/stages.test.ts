import { gridOf, useLab } from '../support/lab.js';

const lab = useLab({ LONGHAUL_HISTORY_LIMIT: '120' });

/** Trial N makes N + 2 cases, and its score is the sum of their numbers. */
function staged(solve = {}, work = 'true') {
  return lab.project((ledger) => ({
    ...gridOf(2),
    concurrency: 2,
    stages: [
      {
        name: 'train',
        command: [
          ...ledger.command('train-${params.n}', {
            work: 'mkdir $2/cases; for i in $(seq $(($3 + 2))); do echo $i >"$2/cases/case $i.json"; done; echo loss=99 epochs=3',
          }),
          '${trial_dir}',
          '${params.n}',
        ],
      },
      {
        name: 'solve',
        for_each: 'cases/*.json',
        command: [
          ...ledger.command('solve-${params.n}', {
            gated: true,
            work: `${work} && cp "$2" "$2.done" && echo size=$(cat "$2")`,
          }),
          '${item}',
        ],
        ...solve,
      },
      {
        name: 'score',
        command: [
          ...ledger.command('score-${params.n}', { work: 'echo loss=$(($(cat $2/cases/*.done | paste -sd+)))' }),
          '${trial_dir}',
        ],
      },
    ],
  }));
}

const countOf = (ledger, stage) => ledger.starts().filter((id) => id.startsWith(stage)).length;

test("stages run in order, fan out as wide as the first made them, and keep a stage's limit across a restart", async () => {
  const { spec, name, ledger } = staged({ concurrency: 3 });
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(5);
  await lab.blackout();
  lab.deleteDatabase();
  await lab.json('run', spec, '--detach');
  await lab.temporal('workflow', 'query', '--workflow-id', name, '--type', 'status');
  ledger.open();

  await lab.json('wait', name);
  expect(await lab.json('export', name)).toMatchObject([
    { state: 'completed', value: 6, metrics: { epochs: 3, size: 2, loss: 6 } },
    { state: 'completed', value: 10 },
  ]);
  expect(['train', 'solve', 'score'].map((stage) => countOf(ledger, stage))).toEqual([2, 7, 2]);
  expect(ledger.mostAtOnce((id) => id.startsWith('solve'))).toBe(3);
});

test('allow_failures lets some items fail, and retry redoes only those of a trial with too many', async () => {
  const project = staged({ allow_failures: 1 }, '{ [ $(cat "$2") -le 2 ] || [ -e mended ]; }');
  const { spec, name, ledger } = project;
  ledger.open();
  await lab.json('run', spec);
  expect(await lab.json('export', name)).toMatchObject([
    { state: 'completed', value: 3 },
    { state: 'failed', reason: 'solve: 2 of 4 items failed, and the first exited with code 1' },
  ]);

  project.write('mended', '');
  await lab.json('retry', name);
  await lab.json('wait', name);
  expect((await lab.json('export', name)).map(({ value }) => value)).toEqual([3, 10]);
  expect(['train', 'solve', 'score'].map((stage) => countOf(ledger, stage))).toEqual([2, 9, 2]);
});

test('a for_each that matches nothing fails the trial', async () => {
  const { spec, name } = staged({ for_each: 'none/*' });
  expect(await lab.json('run', spec)).toMatchObject({ state: 'failed' });
  expect((await lab.json('export', name))[0].reason).toBe('solve: for_each "none/*" matched nothing in ${trial_dir}');
});
