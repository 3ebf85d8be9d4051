import { condition } from '@temporalio/workflow';
import type { SweepPosition } from '../activities/sweep/handler.js';
import { trialKey } from '../domain/jobs/keys.js';
import type { Conclusion } from '../domain/lifecycle.js';
import { conclusionOf, reasonToHalt, withScore } from '../domain/sweep/tally.js';
import { unpack, type Unfinished } from '../domain/sweep/unfinished.js';
import { conduct, type RunInput } from './conduct.js';
import { describeTally } from './describe.js';
import type { Run } from './run.js';
import type { RunStatus } from './status.js';
import { Trials } from './trial.js';

const mostSuggestionsAtOnce = 1000;

/** A hyperparameter sweep: keep every slot busy with a trial, until there are no more to try. */
export function sweep(input?: RunInput): Promise<RunStatus> {
  return conduct('sweep', input, runSweep);
}

async function runSweep(run: Run, position: SweepPosition): Promise<Conclusion> {
  const { concurrency, rules } = position;
  const waiting = unpack(position.waiting);
  let { made, tally, cap = Infinity } = position;
  let running = 0;

  const search = position.fitsModel ? run.steps : run.briefSteps;
  const trials = new Trials(run, position.stages);
  const occupySlot = async (trial: Unfinished): Promise<void> => {
    running++;
    const score = await trials.run(trial);
    tally = withScore(tally, score, rules);
    running--;
  };
  for (const trial of unpack(position.running)) run.inBackground(occupySlot(trial));
  if (position.stopsEarly) run.inBackground(pruneForever(run));

  const wantsNewTrials = (): boolean => made < cap && reasonToHalt(tally, rules) === undefined;
  const hasWork = (): boolean => run.phase !== 'stopping' && (waiting.length > 0 || wantsNewTrials());
  // Slots that are about to come free are waited for, so that one launch fills them all.
  const isSettled = (): boolean => trials.unscored === 0 && !run.jobs.areAboutToEnd;
  const canStart = (): boolean => run.phase === 'running' && running < concurrency && hasWork() && isSettled();

  const report = (): void =>
    run.report(describeTally(tally, running, cap, position.metric), { running, ...tally.counts, best: tally.best });

  while (running > 0 || hasWork()) {
    report();
    const before = tally;
    await condition(() => canStart() || tally !== before || (running === 0 && !hasWork()));
    if (!canStart()) continue;

    if (waiting.length === 0) {
      const wanted = Math.min(made + concurrency - running, made + mostSuggestionsAtOnce, cap);
      const last = await search.suggestTrials({ last: wanted });
      if (last < wanted) cap = last;
      while (made < last) waiting.push({ key: trialKey(++made), round: 1, stage: 0 });
    }
    for (const trial of waiting.splice(0, concurrency - running)) run.inBackground(occupySlot(trial));
  }

  report();
  return run.phase === 'stopping' ? { state: 'stopped' } : conclusionOf(tally, rules);
}

/** A pruned trial's jobs end as cancelled, and its slot is freed as any other's. */
async function pruneForever(run: Run): Promise<never> {
  for (;;) await run.steps.pruneTrials();
}
