import { longestLine } from '../../metrics/decoders/lines.js';
import { call, jobWith } from './support.js';

const bar = (percent, values) => `\repoch 1: ${percent}%|██▌  | ${percent}/100 [00:01<00:02, 16.5it/s, ${values}]`;
const up = '\u001b[A';

describe.each([
  [
    'pairs',
    ['epoch=3, val/loss=1e-3; top_5=.5 (lr = +2)', { epoch: [3], 'val/loss': [0.001], top_5: [0.5], lr: [2] }],
    ['\u001b[32mloss=-inf\u001b[0m précision=NaN done=1.', { loss: [-Infinity], précision: [NaN], done: [1] }],
    ['epoch 1, train loss: 0.52, val loss: 0.63', { epoch: [1], 'train loss': [0.52], 'val loss': [0.63] }],
    ['Best validation accuracy: 93.1%', { 'Best validation accuracy': [93.1] }],
    ['INFO:root:accuracy=0.8', { accuracy: [0.8] }],
    ['2026-01-02 03:04:05,678 INFO loss=0.5 time=3 s acc=0.7', { loss: [0.5], time: [3], acc: [0.7] }],
    [
      'top 1 acc: 70.5, top 5 acc: 90.5, mAP50(B): 0.4',
      { 'top 1 acc': [70.5], 'top 5 acc': [90.5], 'mAP50(B)': [0.4] },
    ],
    [
      "a=tensor(0.4, device='cuda:0') b: [0.5] c=np.float64(0.6) d=tensor([0.7])",
      { a: [0.4], b: [0.5], c: [0.6], d: [0.7] },
    ],
    ['Accuracy: 450 / 500 (90%), correct: 45 / 50', { Accuracy: [90] }],
    ['[0]\ttest-auc:0.9+0.01', { 'test-auc': [0.9] }],
    ['12:00:00 | INFO | __main__:train:42 - acc=0.9\n12:00:00 | INFO | __main__:main:7 - acc=0.8', { acc: [0.9, 0.8] }],
    ['ppl: 1,204.5 f1: 0.8±0.1', { ppl: [1204.5], f1: [0.8] }],
    ['Test set: Average loss: 0.0489, Accuracy: 9839/10000 (98%)', { 'Average loss': [0.0489], Accuracy: [98] }],
    ['50/50 - 2s - 40ms/step - loss: 0.7 - val_loss: 0.8', { loss: [0.7], val_loss: [0.8] }],
    ['[0]\tvalidation_0-ndcg@5:0.9\ttrain-logloss:0.69', { 'validation_0-ndcg@5': [0.9], 'train-logloss': [0.69] }],
    ["[5]\ttraining's l2: 0.3\tvalid_0's l2: 0.4", { "training's l2": [0.3], "valid_0's l2": [0.4] }],
    [
      '01/02 03:04:05 - mmengine - INFO - Epoch(val) [1][50/50]  accuracy/top1: 90.5  eta: 0:10:00',
      { 'accuracy/top1': [90.5] },
    ],
  ],
  [
    'a space',
    ['epoch 1 acc 88.4%, saving', { acc: [88.4] }],
    [' * Acc@1 69.758 Acc@5 89.078', { 'Acc@1': [69.758], 'Acc@5': [89.078] }],
    ['step 250: train loss 1.96, val loss nan, time 20ms', { step: [250], 'train loss': [1.96], 'val loss': [NaN] }],
    ['12:00:00 | INFO | valid | on the valid subset | loss 5.2 | ppl 36.7', { loss: [5.2], ppl: [36.7] }],
    ['val_loss improved from 0.5 to 0.4, saving the model', {}],
    ['val_loss did not improve from 0.4', {}],
  ],
  [
    'dicts',
    ["{'loss': '0.9', 'note': 'x=1', 'lr': 5e-05}", { loss: [0.9], lr: [5e-5] }],
    ["eval: {'macro avg': {'f1-score': tensor(0.5)}, 'by class': [0.9, 0.1]}", { 'macro avg.f1-score': [0.5] }],
    ['{\n "cat": {\n  "f1": 0.9\n },\n "dog": {\n  "f1": 0.1\n }\n}', { 'cat f1': [0.9], 'dog f1': [0.1] }],
  ],
  [
    'tables',
    ['| epoch | val loss |\n|---|---|\n| 1 | 0.5 |\nsaved\n| 2 | 0.4 |', { epoch: [1, 2], 'val loss': [0.5, 0.4] }],
    ['| rollout/ | |\n|    ep_rew_mean | 21.3 |\n| fps | 50 |', { 'rollout/ep_rew_mean': [21.3], fps: [50] }],
    ['┃ Test metric ┃ DataLoader 0 ┃\n│ test_acc │ 0.9 │', { test_acc: [0.9] }],
    ['| split | loss |\n| train | 0.3 |\n| val | 0.5 |', { 'train loss': [0.3], 'val loss': [0.5] }],
    ['| class | AP | AR |\n| cat | 0.9 | - |\n| all | 0.5 | 0.6 |', { 'cat AP': [0.9], 'all AP': [0.5], AR: [0.6] }],
    ['| Parameter | Value |\n| f1 | 0.99 |', {}],
  ],
  [
    'one name for two parts of the data',
    [
      'train Loss: 0.5 Acc: 0.7\nval Loss: 0.6 Acc: 0.6',
      { 'train Loss': [0.5], 'train Acc': [0.7], 'val Loss': [0.6], 'val Acc': [0.6] },
    ],
    [
      'Train: [ 50/100]  Loss: 6.9 (6.91)\nTest: [  0/48]  Loss:  7.5 (7.5)',
      { 'Train Loss': [6.91], 'Test Loss': [7.5] },
    ],
    ['Train Epoch: 1 Loss: 0.5\nval loss: 0.6', { 'Train Epoch': [1], 'Train Loss': [0.5], 'val loss': [0.6] }],
    ['acc: 0.9\nEvaluating...\nacc: 0.7\nacc: 0.95', { acc: [0.9, 0.95], 'Evaluating acc': [0.7] }],
    [
      'Training\na: 1\nb: 2\n-- Validation --\na: 3\nb: 4\nTraining\na: 5',
      { a: [1, 5], b: [2], 'Validation a': [3], 'Validation b': [4] },
    ],
    ['Loading test data\nloss=2\nloss=1', { loss: [2, 1] }],
    ['epoch 1 loss=2\nEvaluating\nepoch 2 loss=1', { epoch: [1, 2], loss: [2, 1] }],
    ['cifar: acc=0.9\nsvhn: acc=0.7', { 'cifar acc': [0.9], 'svhn acc': [0.7] }],
    ['cat:\n  f1: 0.9\ndog:\n  f1: 0.7', { 'cat f1': [0.9], 'dog f1': [0.7] }],
    ['acc=0.7\nFinal: acc=0.8\nloss: 1, a: 1\nloss: nan, a: 2', { acc: [0.7, 0.8], loss: [1, NaN], a: [1, 2] }],
    ['| metric | train | val |\n| acc | 0.9 | 0.8 |', { 'train acc': [0.9], 'val acc': [0.8] }],
    ['[rank 0] acc=0.7\n[rank 1] acc=0.9', { rank: [0], 'run-1/rank': [1], acc: [0.7], 'run-1/acc': [0.9] }],
    ['INFO | train | loss 6.1\nINFO | valid | loss 6.5', { 'train loss': [6.1], 'valid loss': [6.5] }],
    ['Training:\n  acc: 0.9\nValidation:\n  acc: 0.8', { 'Training acc': [0.9], 'Validation acc': [0.8] }],
    ["{'phase': 'train', 'acc': 0.9}\n{'phase': 'val', 'acc': 0.8}", { 'train acc': [0.9], 'val acc': [0.8] }],
    ['train_l=1 acc=2 val_l=3 acc=4', { train_l: [1], 'train_l acc': [2], val_l: [3], 'val_l acc': [4] }],
  ],
  [
    'running averages',
    ['Test: [ 0/78]  Acc@1:  99.0 ( 99.0)\nTest: [78/78]  Acc@1:  93.7 ( 61.2)\n'.repeat(2), { 'Acc@1': [61.2, 61.2] }],
    [
      'Epoch: [0][ 1/50]\tLoss 1.0e+00 (1.0e+00)\tAcc@1  90.0 ( 90.0)\nTest: [1/9]\tAcc@1 80.0 (80.0)\n * Acc@1 70.0',
      { Epoch: [0], Loss: [1], 'running Acc@1': [90], 'Test Acc@1': [80], 'Acc@1': [70] },
    ],
    ['acc: 0.91 (0.02)', { acc: [0.91] }],
  ],
  [
    'progress bars',
    [`${bar(100, 'loss=0.1')}\nloss=0.5\n`, { epoch: [1], loss: [0.5], 'run-1/loss': [0.1] }],
    [`${bar(10, 'loss=0.1')}${bar(100, 'loss=0.8')}${bar(100, 'loss=0.8')}\n`, { epoch: [1], loss: [0.8] }],
    [`${bar(10, 'loss=0.1')}val_loss=0.5\n`, { val_loss: [0.5] }],
    [`${bar(10, 'loss=0.1')}\r    \rval_loss=0.5\n${bar(20, 'loss=0.2')}`, { val_loss: [0.5] }],
    [`\n${bar(10, 'loss=0.1')}${up}\n${bar(20, 'loss=0.2')}${up}val_loss=0.5\n`, { val_loss: [0.5] }],
    ['\r1/2 - loss: 0.1\b\b\b\r2/2 - loss: 0.7\r\n', { loss: [0.7] }],
  ],
  [
    'what is no result',
    ['python x.py --lr=0.1 size=16GB version=1.2.3 info=information half=0,5 on cuda:0', {}],
    ['saved out/lr=0.1/epoch=1-val_loss=0.3.ckpt [train.py:45] shape: [3, 4]', {}],
    ['srun: Force Terminated StepId=23.0\nwandb: loss 0.3\nUser defined signal 1', {}],
    ['Namespace(lr=0.01, betas=(0.9, 0.99), f1=0.99) then f1=0.7', { 'then f1': [0.7] }],
    ['TrainingArguments(\nadam_beta1=0.9,\nf1=0.99,\n)\nf1=0.7', { f1: [0.7] }],
    ["args: {'f1': 0.99}\nConfig:\n  f1: 0.98\n  model:\n    f1: 0.97\nf1=0.7", { f1: [0.7] }],
    ['------ Options ------\n    f1: 0.99\n------ End ------\nparams: 1200', { params: [1200] }],
    ["{'epochs': 2, 'f1': 0.99}\nf1=0.6\nf1=0.7", { epochs: [2], f1: [0.6, 0.7] }],
    ['Conv2d(3, 16, groups=2) EvalResult(f1=0.7)', { f1: [0.7] }],
  ],
])('%s', (_, ...logs) => {
  test.each(logs)('%j', async (log, curves) => {
    expect(await jobWith({ log }).curves()).toEqual(curves);
  });
});

test('a report has the step that its line gives, or the epoch that stands above it', async () => {
  const log = 'loss=9\nEpoch 2/10\nloss: 8\nEpoch [3/10], loss: 7\nepoch=4 global_step=400 loss=6\n[5]\tloss:5\n';
  const reports = (await jobWith({ log }).history()).filter(({ name }) => name === 'loss');
  expect(reports.map(({ step }) => step)).toEqual([null, 2, 3, 400, 5]);
});

test('a setting that the script prints gives way to any result of its name, however it is printed', async () => {
  const metrics = call(undefined, {}, { settings: { f1: 0.99 } });
  const scoreOf = async (log) => (await jobWith({ log, metrics }).measure('f1')).metrics.f1.max;
  expect(await scoreOf('f1 ...: 0\nf1: 0.99\nf1: 0.99\nf1=0.6\nf1=0.7\n')).toBe(0.7);
  expect(await scoreOf('f1: 0.99\nval f1: 0.6\n')).toBe(0.6);
  expect(await scoreOf('f1=0.6\nf1=0.99\n')).toBe(0.99);
});

test("a pattern reads what the forms do not, in Python's spelling or JavaScript's, and beats them", async () => {
  const metricsPatterns = [String.raw`BLEU is (?P<bleu>[\d.]+)`, String.raw`round (?<step>\d+) lost (?<loss>\S+)`];
  const log = 'In all, the final BLEU is 23.5.\nround 7 lost 0.25 in all\nloss=9\n';
  expect(await jobWith({ log }, { metricsPatterns }).history()).toEqual([
    { name: 'bleu', step: null, value: 23.5, source: 'pattern' },
    { name: 'step', step: 7, value: 7, source: 'pattern' },
    { name: 'loss', step: 7, value: 0.25, source: 'pattern' },
  ]);
});

test('a heading that names a fold makes a run of the lines under it', async () => {
  const log = '=== Fold 1/2 ===\nloss=3\nloss=1\n=== Fold 2/2 ===\nloss=4\nloss=2\n';
  expect((await jobWith({ log }).measure('loss')).metrics.loss.min).toBe(1.5);
});

test('a bare name is read with a warning where the same name is printed for held-out data too', async () => {
  const { reading } = await jobWith({ log: 'loss: 0.1\nval loss: 0.5\n' }).measure('loss');
  expect(reading.warnings).toEqual([expect.stringContaining('is not read from val loss')]);
});

test('a line past the limit is dropped, and the next is read', async () => {
  const log = `a=1\nb=1 ${'x'.repeat(3 * longestLine)} c=1\nd=1\n`;
  expect(await jobWith({ log }).curves()).toEqual({ a: [1], d: [1] });
});
