import { statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { gridOf, useLab } from '../support/lab.js';

const secret = 'hunter2-5b1f0c';
const lab = useLab({ ACCESS_TOKEN: secret });

test('a secret in the environment reaches the job, and no history, script, record, report or log of ours', async () => {
  const { spec, name } = lab.project({
    ...gridOf(2),
    env: { COPY: '${envvar:ACCESS_TOKEN}' },
    command: [
      'sh',
      '-c',
      '[ "$0" = "$COPY" ] && echo "loss=$(printf %s "$0" | wc -c)" && [ "$1" = 1 ]',
      '${envvar:ACCESS_TOKEN}',
      '${params.n}',
    ],
  });
  expect(await lab.json('run', spec)).toMatchObject({ best: { value: secret.length }, counts: { failed: 1 } });
  await lab.json('report', name);
  const history = await lab.temporal('workflow', 'show', '--workflow-id', name, '--detailed');
  expect(history.stdout).toContain('trial-0002');
  expect(history.stdout).not.toContain(secret);

  const holders = (await execa('grep', ['-rl', secret, lab.dir])).stdout.split('\n');
  expect(holders).toEqual([expect.stringContaining(join(lab.home, 'environments'))]);
  expect(statSync(holders[0]).mode & 0o077).toBe(0);
});
