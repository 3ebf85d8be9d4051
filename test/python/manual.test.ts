import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { cliPath, root, useLab } from '../support/lab.js';

const lab = useLab();

test('the examples of "From Python" run as they stand', async () => {
  const page = readFileSync(join(root, 'docs/python.md'), 'utf8');
  const blocks = [...page.matchAll(/^```python\n([^]*?)^```/gm)].map(([, code]) => code);
  const script = blocks.filter((code) => !code.includes('temporalio')).join('\n');
  const { dir } = lab.project('', { 'bin/longhaul': `#!/bin/sh\nexec ${process.execPath} ${cliPath} "$@"\n` });
  await lab.json('init', 'sweep', dir);
  const env = { ...lab.env, PATH: `${dir}/bin:${lab.env.PATH}` };
  await execa('python', ['-c', `${script}\nassert curves.shape[1] == 6 and len(curves) > 1`], {
    cwd: dir,
    env,
    extendEnv: false,
  });
  expect(await lab.json('status', 'lr')).toMatchObject({
    state: 'completed',
    total: 12,
    best: { confirmed: true, n: 2 },
  });
});
