import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { installHook } from '../../metrics/install-hook.js';
import { useScratch } from '../support/scratch.js';

const scratch = useScratch();

async function python(script, { hooked = true, metrics = 'metrics', files = {} } = {}) {
  const cwd = scratch();
  await installHook(join(cwd, 'hook'));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(join(cwd, path, '..'), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const env = { PYTHONPATH: hooked ? join(cwd, 'hook') : '', LONGHAUL_METRICS: metrics };
  const { stdout, stderr } = await execa('python', ['-c', script], { cwd, env });
  return { stdout, stderr, written: existsSync(join(cwd, metrics)) ? readFileSync(join(cwd, metrics), 'utf8') : '' };
}

test('the hook loads nothing that the script does not', async () => {
  const loaded = async (hooked) => (await python('import sys; print(*sys.modules)', { hooked })).stdout.split(' ');
  const [without, withHook] = await Promise.all([loaded(false), loaded(true)]);
  expect(withHook.filter((name) => !without.includes(name))).toEqual(['sitecustomize']);
});

test('a library that is not as the hook expects runs as it would without it', async () => {
  const files = {
    'mlflow/tracking/client.py': 'class MlflowClient:\n    def log_metric(self, *, other): return other',
    'transformers/trainer_callback.py': '',
  };
  const script = `
import mlflow.tracking.client as client, transformers.trainer_callback
print(client.MlflowClient().log_metric(other=7), type(client.__loader__).__name__)`;
  const packages = { 'mlflow/__init__.py': '', 'mlflow/tracking/__init__.py': '', 'transformers/__init__.py': '' };
  expect(await python(script, { files: { ...files, ...packages } })).toEqual({
    stdout: '7 SourceFileLoader',
    stderr: '',
    written: '',
  });
});

test('a metrics file that cannot be written fails no script', async () => {
  const script = 'import tensorboardX; tensorboardX.SummaryWriter().add_scalar("a", 1); print("done")';
  expect(await python(script, { metrics: 'missing/metrics' })).toMatchObject({
    stdout: 'done',
    stderr: expect.stringContaining('longhaul: could not record metrics'),
  });
});
