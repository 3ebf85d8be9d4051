import type { SweepActivities } from '../activities/sweep.js';
import { trialKey } from '../domain/jobs/keys.js';
import type { Conclusion } from '../domain/lifecycle.js';
import type { SweepPosition } from '../kinds/sweep/rules/position.js';
import { bestOf, conclusionOf, describeTally, reasonToHalt, withScore } from '../kinds/sweep/rules/tally.js';
import { unpack, type Unfinished } from '../kinds/sweep/rules/unfinished.js';
import type { Calls, Summaries } from './runtime/activities.js';
import { outOfBudget } from './runtime/budget.js';
import { inFrame, type RunInput } from './runtime/frame.js';
import type { Run } from './runtime/run.js';
import type { RunStatus } from './runtime/status.js';
import { slide, type Window } from './runtime/window.js';
import { Trials } from './sweep-trials.js';

/** A hyperparameter sweep: keep every slot busy with a trial, until there are no more to try. Then confirm the best. */
export function sweep(input?: RunInput): Promise<RunStatus> {
  return inFrame('sweep', input, runSweep);
}

async function runSweep(run: Run, position: SweepPosition): Promise<Conclusion> {
  const [activities, brief] = [run.own<SweepActivities>(summaries), run.brief<SweepActivities>(summaries)];
  const { rules, metric, confirmations } = position;
  let { made, tally, cap = Infinity } = position;
  const waiting = unpack(position.waiting);
  const queueUpTo = (last: number): void => {
    while (made < last) waiting.push({ key: trialKey(++made), round: 1, stage: 0 });
  };
  const trials = new Trials(run, position.stages, { ...activities, scoreTrials: brief.scoreTrials });

  if (position.stopsEarly) run.inBackground(pruneForever(activities));

  const window: Window<Unfinished> = {
    size: position.concurrency,
    running: unpack(position.running),
    waiting,
    async work(trial) {
      const score = await trials.run(trial);
      tally = withScore(tally, score, rules);
    },
    expectsMore: () => made < cap && reasonToHalt(tally, rules) === undefined,
    async refill(room) {
      const wanted = Math.min(made + room, made + mostSuggestionsAtOnce, cap);
      const last = await (position.fitsModel ? activities : brief).suggestTrials({ last: wanted });
      if (last < wanted) cap = last;
      queueUpTo(last);
    },
    // Slots that are about to come free are waited for, so that one launch fills them all.
    isReady: () => trials.unscored === 0 && !run.jobs.areAboutToEnd,
    report(running) {
      const best = bestOf(tally, rules);
      run.report(describeTally(tally, best, running, cap, metric), { running, ...tally.counts, best });
    },
  };
  const isStopping = (): boolean => run.phase === 'stopping';

  let { isOutOfBudget } = await slide(run, { ...window, reserve: confirmations });
  if (confirmations && !isStopping() && conclusionOf(tally, rules).state === 'completed') {
    queueUpTo((cap = await activities.confirmBest()));
    if ((await slide(run, { ...window, running: [] })).isOutOfBudget) isOutOfBudget = true;
  }

  if (isStopping()) return { state: 'stopped' };
  const conclusion = conclusionOf(tally, rules);
  return isOutOfBudget && conclusion.state === 'completed' ? outOfBudget : conclusion;
}

/** A pruned trial's jobs end as cancelled, and its slot is freed as any other's. */
async function pruneForever({ pruneTrials }: Calls<SweepActivities>): Promise<never> {
  for (;;) await pruneTrials();
}

const mostSuggestionsAtOnce = 1000;

const summaries: Summaries<SweepActivities> = {
  suggestTrials: 'Choose values for the next trials',
  confirmBest: 'Give the best points new seeds',
  listItems: "Match a stage's for_each",
  scoreTrials: 'Score finished trials',
  pruneTrials: 'Watch learning curves for trials to stop early',
};
