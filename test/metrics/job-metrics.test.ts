import { appendFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { lookUp } from '../../metrics/lookup.js';
import { curveOf } from '../../metrics/series.js';
import { formatNote } from '../../store/attempt.js';
import { call, jobWith } from './support.js';

const resumable = { resumable: {} };
const lines = (...reports) => reports.map(([step, loss]) => `step=${step} loss=${loss}\n`).join('');
const calls = (source, losses, facts) => losses.map((loss) => call(source, { loss }, facts)).join('');
const scoreOf = async (job, name, scoring) => (await job.measure(name, scoring)).metrics[name]?.min;

function follow(job) {
  const metrics = job.open({ metric: 'loss', curve: (value) => value });
  return async (isFinal = false) => {
    const [series] = lookUp('loss', (await metrics.read(job.attempts, isFinal)).series).matches;
    return series ? [...curveOf(series)] : [];
  };
}

/** Has a file seem to be written before any later attempt began. */
function backdate({ attempts }, path) {
  utimesSync(join(attempts[0].out, path), 1000, 1000);
  writeFileSync(attempts[1].script, '');
  utimesSync(attempts[1].script, 2000, 2000);
}

describe('files', () => {
  test("Lightning's CSV is read as it grows, and afresh when a new column makes it rewrite the file", async () => {
    const job = jobWith({ files: { 'logs/version_0/metrics.csv': '' } }, { metricsFrom: ['logs/*/metrics.csv'] });
    const [path, curve] = [join(job.attempts[0].out, 'logs/version_0/metrics.csv'), follow(job)];
    expect(await curve()).toEqual([]);
    writeFileSync(path, 'step,loss\n1,3\n2,2.');
    expect(await curve()).toEqual([3]);
    appendFileSync(path, '5\n');
    expect(await curve()).toEqual([3, 2.5]);
    writeFileSync(path, 'accuracy,step,loss\n,1,3\n,2,2.5\n0.9,3,2');
    expect([await curve(true), await curve(true)]).toEqual(Array(2).fill([3, 2.5, 2]));
  });

  test('two files that share a name are two series, unless they hold the same numbers', async () => {
    const files = { 'train.csv': 'loss,lr\n1,5\n2,6\n', 'val.csv': 'loss,lr\n3,5\n4,6\n' };
    const job = jobWith({ files }, { metricsFrom: ['*.csv'] });
    expect(await job.curves()).toEqual({ 'train/loss': [1, 2], 'val/loss': [3, 4], lr: [5, 6] });
    expect(await scoreOf(job, 'val_loss')).toBe(3);
    expect((await job.measure('loss')).reading.ambiguity).toMatch(
      /^loss could be train\/loss \(1\) or val\/loss \(3\)/,
    );
  });

  test('numbered files are one series if each goes on from the last, and not if each starts again', async () => {
    const curves = (first, second) =>
      jobWith(
        { files: { '9.json': `{"epoch": ${first}, "a": 1}`, '10.json': `{"epoch": ${second}, "a": 2}` } },
        { metricsFrom: ['*'] },
      ).curves();
    expect(await curves(9, 10)).toMatchObject({ a: [1, 2] });
    expect(await curves(9, 9)).toMatchObject({ '9/a': [1], '10/a': [2] });
  });

  test.each([
    ['m.csv', 'dataset,acc\ncifar,0.9\nsvhn,0.7\n', { 'cifar acc': [0.9], 'svhn acc': [0.7] }],
    ['m.csv', ',f1\ncat,0.9\nmacro avg,0.7\n', { 'cat f1': [0.9], 'macro avg f1': [0.7] }],
    ['m.csv', 'step,metric,value\n1,acc,0.9\n1,loss,3\n', { step: [1, 1], acc: [0.9], loss: [3] }],
    ['m.csv', 'acc,0.9\nloss,3\n', { acc: [0.9], loss: [3] }],
    ['m.jsonl', '{"class": "cat", "f1": 1}\n{"class": "dog", "f1": 2}\n', { 'cat f1': [1], 'dog f1': [2] }],
    ['m.jsonl', '{"saved": "a.pt", "f1": 1}\n{"saved": "b.pt", "f1": 2}\n', { f1: [1, 2] }],
  ])('the text in a record may say what its numbers are of: %s %j', async (name, text, curves) => {
    expect(await jobWith({ files: { [name]: text } }, { metricsFrom: [name] }).curves()).toEqual(curves);
  });

  test('two columns of one name are not chosen between', async () => {
    const job = jobWith({ files: { 'm.csv': 'loss,loss\n1,2\n' } }, { metricsFrom: ['m.csv'] });
    expect((await job.measure('loss')).reading.flaw).toMatch(/Two columns are named loss/);
  });

  test('a file beside the spec counts only if it is newer than the job', async () => {
    const job = jobWith({ files: { 'm.csv': 'loss\n1\n' } }, { metricsFrom: ['${spec_dir}/m.csv'] });
    const [{ out, script }] = job.attempts;
    const path = join(out, 'm.csv');
    writeFileSync(script, `#!/bin/sh\n${formatNote('metrics_from', [{ path, pattern: path }])}\n`);
    utimesSync(script, 2000, 2000);
    expect(await job.curves()).toEqual({ loss: [1] });
    utimesSync(path, 1000, 1000);
    expect(await job.curves()).toEqual({});
  });

  test('a number that could be two is refused, with the cause', async () => {
    const job = jobWith({ files: { 'm.csv': 'step,ppl\n1,"1,234"\n2,987\n' } }, { metricsFrom: ['m.csv'] });
    expect((await job.measure('ppl')).reading.flaw).toMatch(/^m.csv: ppl is "1,234", whose comma may mark/);
  });
});

describe('precedence', () => {
  test('a call beats printed text by name, and printed names that nothing else gives still count', async () => {
    const job = jobWith({ metrics: call('mlflow', { val_loss: 0.123456 }), log: 'val loss: 0.12, acc: 0.9\n' });
    expect(await job.curves()).toEqual({ val_loss: [0.123456], acc: [0.9] });
  });

  test('a number that arrives by two routes counts once, and two that differ are not chosen between', async () => {
    const both = (others) =>
      jobWith({ metrics: calls('mlflow', [3, 2]) + calls('tensorboard', others, { folder: '/b' }) });
    expect(await both([3, 2]).curves()).toEqual({ loss: [3, 2] });
    expect((await both([9, 1, 5]).measure('loss')).reading.ambiguity).toMatch(
      /mlflow\/loss \(2\) or tensorboard\/loss/,
    );
    expect(await scoreOf(both([9, 1, 5]), 'tensorboard/loss')).toBe(1);
  });

  test.each([
    ['loss', 'train loss: 1, loss: 2, val loss: 3', 2],
    ['val_loss', 'train loss: 1, val loss: 3', 3],
    ['val_loss', 'Train Loss: 1, Val Loss: 3', 3],
    ['loss', 'epoch 1 done loss=4', 4],
    ['loss', 'val_loss=4', undefined],
    ['loss.max', 'loss=4\nloss=6\nloss=5', 6],
    ['loss.mean', 'loss=4\nloss=6\nloss=2', 4],
  ])('%s in %j is %s', async (name, log, score) => {
    expect(await scoreOf(jobWith({ log }), name)).toBe(score);
  });

  test('a TensorBoard subfolder starts the names of its tags, and a bare tag works where only one has it', async () => {
    const metrics =
      call('tensorboard', { loss: 1 }, { folder: '/logs/loss_train' }) +
      call('tensorboard', { loss: 2, acc: 3 }, { folder: '/logs/loss_val' });
    const job = jobWith({ metrics, log: 'acc=9\n' });
    expect(await job.curves()).toEqual({ 'loss_train/loss': [1], 'loss_val/loss': [2], 'loss_val/acc': [3] });
    expect(await Promise.all(['acc', 'loss/val', 'loss'].map((name) => scoreOf(job, name)))).toEqual([3, 2, undefined]);
  });
});

describe('several runs', () => {
  const folds = calls('wandb', [5, 1], { run: 'a', side: true }) + calls('wandb', [5, 3], { run: 'b', side: true });

  test("the trial's own gives the score, and without it their mean does", async () => {
    expect(await scoreOf(jobWith({ metrics: folds + calls('wandb', [7], { run: 'own' }) }), 'loss')).toBe(7);
    expect(await jobWith({ metrics: folds }).measure('loss')).toMatchObject({
      metrics: { loss: { min: 2 } },
      reading: { warnings: ['loss is the mean of 2 runs within a trial.'] },
    });
  });

  test('a run that is opened again with resume goes on', async () => {
    const metrics = calls('wandb', [5], { run: 'own' }) + calls('wandb', [3]);
    expect(await scoreOf(jobWith({ metrics }), 'loss')).toBe(3);
  });

  test('printed folds count as runs', async () => {
    expect(await scoreOf(jobWith({ log: 'fold 1 loss=1\nfold 2 loss=3\n' }), 'loss')).toBe(2);
  });

  test("W&B's summary stands until the name is logged again, and one step keeps its last value", async () => {
    const [logged, summary] = [calls('wandb', [1]), calls('wandb', [4], { summary: true })];
    expect(await scoreOf(jobWith({ metrics: logged + summary }), 'loss')).toBe(4);
    expect(await scoreOf(jobWith({ metrics: summary + logged }), 'loss')).toBe(1);
    expect(await scoreOf(jobWith({ metrics: calls('trainer', [1, 2]) + summary }), 'loss')).toBe(4);
    expect(await scoreOf(jobWith({ metrics: calls('wandb', [1, 3], { step: 0, merges: true }) }), 'loss')).toBe(3);
  });
});

describe('several attempts', () => {
  test('a retried job starts its curve again, while a resumed one goes on with it', async () => {
    const attempts = [{ log: 'loss=1\n' }, { log: 'loss=2\n' }];
    expect([await follow(jobWith(attempts))(), await follow(jobWith(attempts, resumable))()]).toEqual([[2], [1, 2]]);
  });

  test('however often it is cut short and goes back, a resumed job has one report a step, the latest', async () => {
    const stretches = fc.array(fc.record({ back: fc.nat(4), length: fc.integer({ min: 1, max: 5 }) }), {
      minLength: 1,
      maxLength: 5,
    });
    for (const written of fc.sample(stretches, { seed: 1, numRuns: 40 })) {
      const expected = [];
      const attempts = written.map(({ back, length }, attempt) => {
        expected.length = Math.max(0, expected.length - back);
        const reports = Array.from({ length }, (_, index) => [expected.length + index, 100 * attempt + index]);
        expected.push(...reports.map(([, loss]) => loss));
        return { log: lines(...reports) };
      });
      expect(await follow(jobWith(attempts, resumable))(true)).toEqual(expected);
    }
  });

  test('a repeated step is replaced as it comes, and no longer scores', async () => {
    const job = jobWith([{ log: lines([1, 5], [2, 1]) }, {}], resumable);
    const curve = follow(job);
    expect(await curve()).toEqual([5, 1]);
    appendFileSync(job.attempts[1].log, lines([2, 4], [3, 3]));
    expect([await curve(), await scoreOf(job, 'loss')]).toEqual([[5, 4, 3], 3]);
  });

  test('so is one in a file that every attempt adds to, in a new folder, or under a new run id', async () => {
    const settings = { ...resumable, metricsFrom: ['**/m.csv'] };
    const shared = jobWith([{}, { files: { 'm.csv': 'step,loss\n1,5\n2,1\nstep,loss\n2,4\n3,3\n' } }], settings);
    const apart = jobWith(
      [{ files: { 'a/m.csv': 'step,loss\n1,5\n2,1\n' } }, { files: { 'b/m.csv': 'step,loss\n2,4\n3,3\n' } }],
      settings,
    );
    backdate(apart, 'a/m.csv');
    const run = (run, ...reports) => ({
      metrics: reports.map(([step, loss]) => call('mlflow', { loss }, { run, step })).join(''),
    });
    const renamed = jobWith([run('a', [1, 5], [2, 1]), run('b', [2, 4], [3, 3])], resumable);
    for (const job of [shared, apart, renamed]) expect(await follow(job)(true)).toEqual([5, 4, 3]);
  });

  test('a check at step 0 before a resumed job goes on drops nothing', async () => {
    const job = jobWith([{ log: lines([0, 9], [1, 1], [2, 5], [3, 6]) }, { log: lines([0, 5]) }], resumable);
    const curve = follow(job);
    await curve();
    appendFileSync(job.attempts[1].log, lines([3, 4]));
    expect(await curve()).toEqual([9, 1, 5, 5, 4]);
  });

  test('steps that never move replace nothing', async () => {
    const attempts = [lines([0, 5], [0, 4]), lines([0, 3])].map((log) => ({ log }));
    expect(await follow(jobWith(attempts, resumable))(true)).toEqual([5, 4, 3]);
  });

  test('what a failed attempt left in the folder counts only if its retry ends with nothing of its own', async () => {
    const job = jobWith([{ files: { 'version_1.csv': 'loss\n1\n' } }, {}], { metricsFrom: ['*.csv'] });
    backdate(job, 'version_1.csv');
    expect([await follow(job)(false), await follow(job)(true)]).toEqual([[], [1]]);
    writeFileSync(join(job.attempts[1].out, 'version_2.csv'), 'loss\n2\n');
    expect(await follow(job)(true)).toEqual([2]);
  });
});

describe('what held at the scoring step', () => {
  const epochs = (print) => [3, 1, 2].map((loss, index) => print(index + 1, loss, 10 * (index + 1))).join('');
  const board = (values, step) => call('tensorboard', values, { folder: '/b', step });

  test.each([
    ['one line', { log: epochs((epoch, loss, acc) => `epoch=${epoch} loss=${loss} acc=${acc}\n`) }, 2],
    ['lines with no step', { log: epochs((_, loss, acc) => `loss=${loss}\nacc=${acc}\n`) }, undefined],
    ['more often, before it', { log: epochs((_, loss, acc) => `acc=0\nacc=${acc}\nloss=${loss}\n`) }, undefined],
    ['cut short after it', { log: `${epochs((_, loss, acc) => `loss=${loss}\nacc=${acc}\n`)}loss=9\n` }, undefined],
    [
      'another source',
      { metrics: epochs((step, loss) => board({ loss }, step)), log: epochs((_, __, acc) => `acc=${acc}\n`) },
      2,
    ],
    [
      'batches beside epochs',
      {
        metrics: epochs(
          (epoch, loss, acc) => board({ acc: 0 }, 50 * epoch - 1) + board({ acc }, 50 * epoch) + board({ loss }, epoch),
        ),
      },
      2,
    ],
  ])('%s', async (_, attempt, step) => {
    expect((await jobWith(attempt).measure('loss')).reading).toMatchObject({ step, atBest: { loss: 1, acc: 20 } });
  });

  test('a test at the end belongs to the last step alone', async () => {
    const job = jobWith({ log: `size=7\n${epochs((epoch, loss) => `epoch ${epoch}: loss=${loss}\n`)}test_acc=0.9\n` });
    expect((await job.measure('loss')).reading.atBest).toEqual({ size: 7, epoch: 2, loss: 1 });
    expect((await job.measure('loss', { summary: 'last' })).reading.atBest).toMatchObject({ loss: 2, test_acc: 0.9 });
  });
});
