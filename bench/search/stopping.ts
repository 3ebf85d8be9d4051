import { readFile } from 'node:fs/promises';
import { execa } from 'execa';
import { parse } from 'yaml';
import { permutation } from '../../domain/math/permutation.js';
import { mean, sum } from '../../domain/math/statistics.js';
import { pythonStr } from '../../domain/python.js';
import { createSampler, type Observation } from '../../domain/search/index.js';
import type { EarlyTerminate } from '../../domain/spec/early-terminate.js';
import { createStoppingRule, type Curve, type StoppingRule } from '../../domain/stopping/index.js';
import { bestOf } from '../../domain/stopping/rule.js';
import type { ValueMap } from '../../domain/values.js';
import { specFor } from './problem.js';
import { percent, printTable, printTarget, sourcePath } from './report.js';

const example = sourcePath('../../examples/mnist/');
const recorded = 200;
const sweepSizes = [12, 30, 100];
const concurrency = 4;

const rules: EarlyTerminate[] = [{ type: 'asha' }, { type: 'hyperband', min_iter: 1 }, { type: 'median' }];

interface Saving {
  /** As a share of those that the whole sweep would take. */
  epochs: number;
  /** How far the best accuracy falls short of the whole sweep's, as a share of it. */
  shortfall: number;
}

/** Trains the MNIST example at random points of its sweep, and replays each rule on sweeps drawn from those curves. */
export async function reportStopping(seeds: number): Promise<void> {
  const curves = await recordCurves();
  const savingsOf = (settings: EarlyTerminate, size: number): Saving[] =>
    Array.from({ length: seeds }, (_, seed) => {
      const order = permutation(BigInt(curves.length), seed);
      const sweep = Array.from({ length: size }, (_, index) => curves[Number(order(BigInt(index)))]!);
      return savingOf(sweep, replay(createStoppingRule(settings), sweep));
    });
  const meanOf = (savings: Saving[], key: keyof Saving): number => mean(savings.map((saving) => saving[key]));

  const cell = (savings: Saving[]): string => {
    const worst = Math.max(...savings.map(({ shortfall }) => shortfall));
    return `${percent(meanOf(savings, 'epochs'))}; ${percent(meanOf(savings, 'shortfall'), 2)} (${percent(worst, 2)})`;
  };
  printTable(
    'Share of the epochs run; mean (and worst) shortfall of the best accuracy',
    ['Trials', ...sweepSizes.map(String)],
    rules.map((settings) => [settings.type, ...sweepSizes.map((size) => cell(savingsOf(settings, size)))]),
  );
  for (const size of sweepSizes) {
    const savings = savingsOf({ type: 'asha' }, size);
    const isMet = meanOf(savings, 'shortfall') <= 0.01 && meanOf(savings, 'epochs') <= 1 / 3;
    printTarget(`asha is within 1% of the best for a third of the epochs, with ${size} trials`, isMet);
  }
}

/** Each curve holds a trial's negated accuracy after each epoch. */
async function recordCurves(): Promise<Curve[]> {
  const sweep = parse(await readFile(`${example}sweep.yaml`, 'utf8'), { intAsBigInt: true }) as {
    parameters: ValueMap;
  };
  const sampler = createSampler(specFor('random', sweep.parameters), 0);
  const history: Observation[] = [];
  const curves: Curve[] = [];
  while (curves.length < recorded) {
    const params = sampler.suggest(history)!;
    history.push({ params, state: 'running' });
    const flags = Object.entries(params).map(([name, value]) => `--${name}=${pythonStr(value)}`);
    const { stdout } = await execa(process.execPath, ['train.mjs', ...flags], { cwd: example });
    curves.push([...stdout.matchAll(/val_accuracy=(\S+)/g)].map(([, accuracy]) => -Number(accuracy)));
  }
  return curves;
}

/** What each trial gets to report when the running ones take an epoch in turn. */
function replay(rule: StoppingRule, curves: readonly Curve[]): Curve[] {
  const reports = curves.map((): number[] => []);
  const waiting = [...curves.keys()];
  const running = waiting.splice(0, concurrency);
  for (let trial = running.shift(); trial !== undefined; trial = running.shift()) {
    const [own, whole] = [reports[trial]!, curves[trial]!];
    own.push(whole[own.length]!);
    const hasEnded = own.length === whole.length || rule.judge(own, reports.toSpliced(trial, 1)) !== undefined;
    running.push(...(hasEnded ? waiting.splice(0, 1) : [trial]));
  }
  return reports;
}

function savingOf(whole: readonly Curve[], cut: readonly Curve[]): Saving {
  const epochs = (curves: readonly Curve[]): number => sum(curves.map((curve) => curve.length));
  const least = (curves: readonly Curve[]): number => Math.min(...curves.map((curve) => bestOf(curve)));
  return { epochs: epochs(cut) / epochs(whole), shortfall: 1 - least(cut) / least(whole) };
}
