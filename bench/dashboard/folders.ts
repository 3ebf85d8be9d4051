import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { trialKey } from '../../domain/jobs/keys.js';
import type { Verdict } from '../../domain/jobs/verdict.js';
import { formatPythonJson } from '../../domain/json.js';
import { Random } from '../../domain/math/random.js';
import type { TrialResult } from '../../kinds/sweep/rules/trial.js';
import { readTrials } from '../../kinds/sweep/trials.js';
import { formatNote } from '../../store/attempt.js';
import { createRun, draftRun } from '../../store/create-run.js';
import type { Home } from '../../store/home.js';
import type { RunFolder } from '../../store/run-folder.js';
import { loadSpec } from '../../store/spec-file.js';
import { usageOfRun } from '../../store/usage.js';

const [slots, epochs, trialMs] = [16, 30, 60_000];
const optimizers = ['sgd', 'adam', 'adamw'];

const spec = {
  command: ['train', '${args}'],
  method: 'random',
  metric: { name: 'loss' },
  concurrency: slots,
  parameters: {
    lr: { distribution: 'log_uniform_values', min: 1e-5, max: 0.1 },
    dropout: { min: 0.01, max: 0.5 },
    momentum: { min: 0.5, max: 0.99 },
    layers: { min: 1, max: 12 },
    optimizer: { values: optimizers },
  },
};

/** A sweep in full swing, with the files that its finished trials would have left. No job is run. */
export async function writeSweep(home: Home, dir: string, name: string, trials: number): Promise<RunFolder> {
  writeFileSync(join(dir, `${name}.json`), JSON.stringify(spec));
  const file = loadSpec(join(dir, `${name}.json`));
  const run = await createRun(home, draftRun(file, name), file);
  await home.register(run, {});
  const random = new Random(name);
  for (let number = 1; number <= trials; number++) writeTrial(run, number, random);
  // As a sweep's worker does, this leaves its finished trials and their usage in the cache.
  mkdirSync(run.path('cache'), { recursive: true });
  readTrials(run);
  usageOfRun(run);
  return run;
}

/** Makes a trial's log that many bytes of lines with metrics in them, and its only source of metrics. */
export function growLog(run: RunFolder, key: string, bytes: number, lastLine: string): void {
  const { log, metrics } = run.attempt({ key, attempt: 1 });
  const lines = Array.from({ length: 10_000 }, (_, step) => `step=${step} loss=${1 / (step + 1)} `.padEnd(99, '.'));
  const chunk = Buffer.from(`${lines.join('\n')}\n`);
  writeFileSync(metrics, '');
  for (let size = 0; size < bytes; size += chunk.length) appendFileSync(log, chunk);
  appendFileSync(log, `${lastLine}\n`);
}

function writeTrial(run: RunFolder, number: number, random: Random): void {
  const [lr, dropout] = [10 ** (-5 + 4 * random.uniform()), 0.01 + 0.49 * random.uniform()];
  const [momentum, layers] = [0.5 + 0.49 * random.uniform(), BigInt(1 + Math.floor(12 * random.uniform()))];
  const params = { lr, dropout, momentum, layers, optimizer: random.pick(optimizers) };
  const floor = 0.2 + (Math.log10(lr) + 3) ** 2 / 5 + dropout + 0.1 * random.uniform();
  const isPruned = floor > 1;
  const curve = Array.from({ length: isPruned ? epochs / 3 : epochs }, (_, epoch) => floor + 2 / (epoch + 1));
  const value = Math.min(...curve);

  const startedAt = Date.parse(run.record.createdAt) + Math.floor((number - 1) / slots) * trialMs;
  const times = { startedAt, endedAt: startedAt + (0.95 * trialMs * curve.length) / epochs };
  const stat = { last: value, min: value, max: Math.max(...curve) };
  const verdict: Verdict = { outcome: isPruned ? 'cancelled' : 'succeeded', metrics: { loss: stat }, ...times };
  const result: TrialResult = {
    state: isPruned ? 'pruned' : 'completed',
    value,
    stat,
    metrics: { loss: value },
    ...times,
  };
  const files = {
    'trial.json': formatPythonJson({ point: BigInt(number), repeat: 0n, params }),
    'attempt-1.sh': `${formatNote('argv', ['train', `--lr=${lr}`])}\n`,
    'attempt-1.metrics': curve.map((loss) => `${JSON.stringify({ loss })}\n`).join(''),
    'attempt-1.json': JSON.stringify(verdict),
    'result.json': JSON.stringify(result),
  };
  const dir = run.jobPath(trialKey(number));
  mkdirSync(dir, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text);
}
