import { gridOf, useLab } from '../support/lab.js';
import { linesOf, notifyToFile } from '../support/league.js';
import { until } from '../support/until.js';

const lab = useLab();

test('a run tells of pausing itself and of its end, but not of a pause that the user asked for', async () => {
  const project = lab.project(
    (ledger) => ({
      ...gridOf(2),
      concurrency: 1,
      pin: 'data.txt',
      command: ledger.command('${params.n}', { gated: true }),
      notify: ['sh', '-c', 'echo "$0 $LONGHAUL_STATE $LONGHAUL_REASON" >>notices', '${event}'],
    }),
    { 'data.txt': 'a' },
  );
  const { spec, name, ledger } = project;
  await lab.json('pin', spec);
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(1);
  await lab.json('pause', name);
  await lab.json('resume', name);

  project.write('data.txt', 'b');
  ledger.open();
  await until('it has told of its pause', () => linesOf(project, 'notices').length > 0);
  project.write('data.txt', 'a');
  await lab.json('resume', name);
  await until('it has told of its end', () => linesOf(project, 'notices').includes('ended completed '));
  expect(linesOf(project, 'notices').filter((line) => /^(paused|ended) /.test(line))).toEqual([
    expect.stringMatching(/^paused paused .*data.txt has changed/),
    'ended completed ',
  ]);
});

test('a notice is sent once, though the service and its database are lost while it is being sent', async () => {
  const { spec, name, ledger } = lab.project((ledger) => ({
    kind: 'job',
    command: 'false',
    notify: ledger.command('${state}', { gated: true }),
  }));
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(1);
  await lab.blackout();
  lab.deleteDatabase();
  ledger.open();

  expect(await lab.json('wait', name)).toMatchObject({ state: 'failed' });
  await ledger.untilEnded(1);
  expect(ledger.starts()).toEqual(['failed']);
});

test('a cancelled run tells of it', async () => {
  const project = lab.project((ledger) => ({
    kind: 'job',
    command: ledger.command('job', { gated: true }),
    notify: notifyToFile,
  }));
  await lab.json('run', project.spec, '--detach');
  await project.ledger.untilStarted(1);
  await lab.json('cancel', project.name);
  await until('it has told of its end', () => linesOf(project, 'notices').length > 0);
  expect(linesOf(project, 'notices')).toEqual([`${project.name} was cancelled`]);
});

test('a notify command that fails is retried and reported, and does not fail the run', async () => {
  const { spec, name, ledger } = lab.project((ledger) => ({
    kind: 'job',
    command: 'true',
    notify: { command: ledger.command('notice', { work: 'exit 7' }), retries: 1 },
  }));
  expect(await lab.cli(['run', spec])).toMatchObject({ exitCode: 0 });
  await until('the second failure shows', async () =>
    (await lab.json('status', name)).notifyFailure?.includes('exited with code 7, on attempt 2'),
  );
  expect(ledger.starts()).toHaveLength(2);
});
