import { gridOf, useLab } from '../support/lab.js';
import { useSmallDisks } from '../support/small-disk.js';
import { until } from '../support/until.js';

const lab = useLab();
const { path, fill, free } = useSmallDisks(lab, { runs: 2, home: 32 }).runs;

test('a full disk gives a one-line cause, and once there is room nothing has been lost or repeated', async () => {
  const { spec, ledger } = lab.project((ledger) => ({
    ...gridOf(4),
    concurrency: 2,
    output: path('run'),
    // It reports before the disk fills, since a command that cannot write its own output has failed.
    command: [
      'sh',
      '-c',
      'echo loss=1 && exec "$@"',
      'sh',
      ...ledger.command('${params.n}', { gated: true, work: 'true' }),
    ],
  }));
  fill();
  expect(await lab.cli(['run', spec])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/^longhaul: The disk that holds \S+ is full[^\n]*$/),
  });
  free();

  const running = lab.cli(['run', spec]);
  let said = '';
  running.stderr.on('data', (chunk) => (said += chunk));
  await ledger.untilStarted(2);
  fill();
  ledger.open();
  await until('it says what is wrong', () => /^Waiting: The disk that holds \S+ is full/m.test(said));
  free();

  expect(await running).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('4 completed') });
  expect(ledger.starts().sort()).toEqual(['1', '2', '3', '4']);
  expect(said).not.toMatch(/^\s+at /m);
});
