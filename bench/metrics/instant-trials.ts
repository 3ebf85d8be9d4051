import { dirname, join } from 'node:path';
import { median } from '../../domain/math/statistics.js';
import { echo, secondsOfTrials } from '../core/throughput.js';
import { randomSweep, Workbench } from '../core/workbench.js';

const [trials, rounds] = [500, 9];

/** `BASELINE` names a built checkout of another commit. The two take turns, and their first round is a warm-up. */
export async function instantTrials(ours: Workbench): Promise<void> {
  if (!process.env.BASELINE) return console.log('Set BASELINE to a built checkout to compare the rate of trials with.');
  const theirs = new Workbench(join(process.env.BASELINE, 'dist/cli/main.js'));
  const rateOf = async (bench: Workbench, round: number): Promise<number> => {
    const spec = bench.spec(`echo-${round}`, randomSweep(trials, 8, echo));
    await bench.longhaul('run', spec);
    return trials / secondsOfTrials(join(dirname(spec), 'runs', `echo-${round}-spec`));
  };
  try {
    const rates: [number, number][] = [];
    for (let round = 0; round <= rounds; round++) rates.push([await rateOf(ours, round), await rateOf(theirs, round)]);
    rates.shift();
    const ratios = rates.map(([one, other]) => one / other);
    const [own, baseline] = [0, 1].map((side) => median(rates.map((pair) => pair[side] as number)).toFixed(0));
    const range = [Math.min(...ratios), Math.max(...ratios)].map((ratio) => ratio.toFixed(2)).join(' to ');
    console.log(`Trials a second: ${own}, and the baseline ${baseline}; ratio ${median(ratios).toFixed(2)} (${range})`);
  } finally {
    await theirs.close();
  }
}
