import { findProgram } from '../../activities/programs.js';
import { useLab } from '../support/lab.js';
import { standIn } from '../support/programs.js';
import { useScratch } from '../support/scratch.js';

const [lab, scratch] = [useLab(), useScratch()];

test.each([
  ['claim', 'before its command starts', ['2']],
  ['log', 'before its exit record', ['1', '2']],
  ['exit', 'after its exit record', ['1']],
])('a wrapper that dies as it syncs its %s, %s, starts no attempt twice', async (file, _, starts) => {
  const wrapper = 'sed -n "s/^wrapper=\\([0-9]*\\).*/\\1/p" "${1%.*}.claim"';
  const crash = `case $1 in *attempt-1.${file}) kill -KILL $(${wrapper}) $PPID ;; esac`;
  const { PATH } = standIn(scratch(), 'sync', `${crash}; exec ${findProgram('sync', lab.env.PATH)} "$@"`);
  const { spec, ledger } = lab.project((ledger) => ({
    kind: 'job',
    retries: 1,
    command: ['sh', '-c', 'exec "$@" $LONGHAUL_ATTEMPT', 'sh', ...ledger.command('').slice(0, -1)],
  }));
  const { stdout } = await lab.cli(['run', spec, '--json'], { env: { PATH: `${PATH}:${lab.env.PATH}` } });
  expect(JSON.parse(stdout)).toMatchObject({ state: 'completed', steps: [{ metrics: { loss: 1 } }] });
  expect(ledger.starts()).toEqual(starts);
});
