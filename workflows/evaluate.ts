import { condition } from '@temporalio/workflow';
import type { EvaluateActivities } from '../activities/eval.js';
import type { ModelActivities } from '../activities/models.js';
import type { Conclusion } from '../domain/lifecycle.js';
import type { EvalPosition } from '../kinds/eval/rules/position.js';
import { modelKey } from '../kinds/models/rules/roster.js';
import { Batcher } from './runtime/batcher.js';
import { outOfBudget } from './runtime/budget.js';
import { inFrame, type RunInput } from './runtime/frame.js';
import type { Run } from './runtime/run.js';
import type { RunStatus } from './runtime/status.js';
import { slide } from './runtime/window.js';

/** Evaluates each model that has no result yet, once. */
export function evaluate(input?: RunInput): Promise<RunStatus> {
  return inFrame('eval', input, runEvaluations);
}

async function runEvaluations(run: Run, position: EvalPosition): Promise<Conclusion> {
  const { findModels, awaitModels, scoreModels } = run.own<ModelActivities & EvaluateActivities>({
    findModels: 'Find the models that have settled, and digest them',
    awaitModels: 'Wait for a model, or for the end of the run that writes them',
    scoreModels: "Record the models' results",
  });
  const { waiting } = position;
  let [count, isLooking] = [position.count, true];
  const findSettledModels = async (): Promise<void> => {
    while (isLooking) {
      const { count: found, settlesInMs } = await findModels();
      while (count < found) waiting.push(modelKey(++count));
      const timer = { summary: "Wait for a model's file to settle" };
      isLooking = settlesInMs !== undefined && !(await condition(() => run.phase === 'stopping', settlesInMs, timer));
    }
  };
  const followModels = async (): Promise<void> => {
    while (isLooking) {
      const { count: found, expectsMore } = await awaitModels({ seen: count });
      while (count < found) waiting.push(modelKey(++count));
      isLooking = expectsMore;
    }
  };
  const scores = new Batcher((keys: string[]) => scoreModels({ keys }).then(() => keys));
  run.inBackground(Promise.all([scores.serve(), position.follows ? followModels() : findSettledModels()]));

  const { isOutOfBudget } = await slide(run, {
    size: position.concurrency,
    running: position.running,
    waiting,
    async work(key) {
      await run.jobs.run(key, position.policy);
      await scores.call(key);
    },
    expectsMore: () => isLooking,
    isReady: () => waiting.length > 0,
    report: (running) =>
      run.report(`Evaluating: ${running} running, ${waiting.length} waiting`, { running, waiting: waiting.length }),
  });
  if (isOutOfBudget) return outOfBudget;
  return { state: run.phase === 'stopping' ? 'stopped' : 'completed' };
}
