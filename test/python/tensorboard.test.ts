import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { tensorboardDecoder } from '../../metrics/decoders/tensorboard.js';
import { useLab } from '../support/lab.js';

const lab = useLab();

const writers = `
import math, os, sys, numpy
folder = os.path.join(os.environ["LONGHAUL_OUT"], "logs", "version_0")
losses = [0.3, 0.1, math.nan, 0.2]
if sys.argv[1] == "tensorboardX":
    from tensorboardX import SummaryWriter
    writer = SummaryWriter(folder)
    writer.add_text("notes", "x" * 2_000_000)
    writer.add_histogram("weights", numpy.arange(100))
    for step, loss in enumerate(losses):
        writer.add_scalar("val/loss", loss, step)
    writer.add_scalar("zero", 0.0)
else:
    from tensorboard.summary import Writer
    writer = Writer(folder)
    for step, loss in enumerate(losses):
        writer.add_scalar("val/loss", loss, step)
    writer.add_scalar("zero", 0.0, 0)
writer.close()
`;

test('event files from real writers give their scalars, however they are cut as they grow', async () => {
  const project = lab.project(
    {
      command: ['python', 'write.py', '${params.writer}'],
      method: 'grid',
      metric: { name: 'val/loss' },
      metrics_from: 'logs',
      parameters: { writer: { values: ['tensorboardX', 'tensorboard'] } },
    },
    { 'write.py': writers },
  );
  await lab.json('run', project.spec);
  const scored = (await lab.json('export', project.name)).map(({ value, metrics }) => ({ value, metrics }));
  expect(scored).toEqual(Array(2).fill({ value: 0.1, metrics: { 'val/loss': 0.2, zero: 0 } }));

  const files = globSync('**/*tfevents*', { cwd: project.runDir, absolute: true }).map((path) => readFileSync(path));
  expect(files).toHaveLength(2);
  for (const [bytes, size] of files.flatMap((bytes) => [7, 4096].map((size) => [bytes.subarray(0, -3), size]))) {
    const decoder = tensorboardDecoder();
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
      bytes.subarray(index * size, (index + 1) * size),
    );
    expect(
      chunks.flatMap((chunk) => decoder.push(chunk).flatMap(({ entries }) => entries)).map(([, value]) => value),
    ).toEqual([0.3, 0.1, NaN, 0.2]);
  }
});

test.each([
  ['torch.utils.tensorboard', 'loss/val'],
  ['torch.utils.tensorboard', 'loss_val/loss'],
  ['tensorboardX', 'loss/val'],
])('%s gives all 64 bits with no setting, and keeps the keys of add_scalars apart as %s', async (module, name) => {
  const train = `
from ${module} import SummaryWriter
writer = SummaryWriter()
writer.add_hparams({"lr": 0.1}, {"acc": 0})
for step, loss in enumerate([1 / 3, 1 / 7, 1 / 5]):
    writer.add_scalars("loss", {"train": loss / 10, "val": loss}, step)
    writer.add_scalar("acc", 1 - loss, global_step=step)
writer.add_hparams({"lr": 0.1}, {"acc": 0.5, "size": 3})
`;
  const spec = { program: 'train.py', method: 'grid', metric: { name }, parameters: { n: { value: 1 } } };
  const project = lab.project(spec, { 'train.py': train });
  await lab.json('run', project.spec);
  expect(await lab.json('export', project.name)).toMatchObject([
    { value: 1 / 7, step: 1, atBest: { acc: 1 - 1 / 7 }, metrics: { acc: 0.8, size: 3 } },
  ]);
});

test("TensorBoard's own writer needs no setting either", async () => {
  const spec = { command: ['python', 'write.py', 'own'], method: 'grid', metric: { name: 'val/loss' } };
  const project = lab.project({ ...spec, parameters: { n: { value: 1 } } }, { 'write.py': writers });
  expect(await lab.json('run', project.spec)).toMatchObject({ best: { value: 0.1 } });
});
