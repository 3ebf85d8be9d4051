import { writeFile } from 'node:fs/promises';
import { Home, summarize } from 'longhaul';

/** Writes a spec that trains with the settings of the sweep's best trial, and returns its path. */
export async function writeTrainingSpec(sweepName) {
  const run = new Home().getRun(sweepName);
  const settings = Object.entries(summarize(run).best.params).map(([name, value]) => `--${name}=${value}`);
  const trainer = ['node', `${run.specDir}/train-to-schedule.mjs`, ...settings];
  const spec = {
    kind: 'probe-train',
    budget: '5m',
    // Without max_updates, training fills the budget.
    schedule: { max_updates: 300 },
    probe: { command: [...trainer, '--seconds=2'] },
    train: {
      command: [...trainer, '--updates=${max_updates}', '--warmup=${warmup_steps}', '--save=${out}/model.json'],
    },
  };
  await writeFile(run.path('winner.json'), JSON.stringify(spec), { mode: 0o644 });
  return run.path('winner.json');
}

export async function readResults(trainingName) {
  const { dir, steps } = summarize(new Home().getRun(trainingName));
  return { dir, metrics: steps.find(({ job }) => job === 'train').metrics };
}
