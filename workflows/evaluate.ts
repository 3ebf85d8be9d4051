import { condition } from '@temporalio/workflow';
import type { EvalPosition } from '../activities/evaluate/handler.js';
import type { Conclusion } from '../domain/lifecycle.js';
import { modelKey } from '../domain/models/keys.js';
import { Batcher } from './batcher.js';
import { conduct, type RunInput } from './conduct.js';
import type { Run } from './run.js';
import type { RunStatus } from './status.js';

/** Evaluates each model that has no result yet, once. */
export function evaluate(input?: RunInput): Promise<RunStatus> {
  return conduct('eval', input, runEvaluations);
}

async function runEvaluations(run: Run, position: EvalPosition): Promise<Conclusion> {
  const { concurrency, policy, waiting } = position;
  let { count } = position;
  let running = 0;
  let isLooking = true;

  const scores = new Batcher((keys: string[]) => run.steps.scoreModels({ keys }).then(() => keys));
  run.inBackground(scores.serve());
  const evaluateModel = async (key: string): Promise<void> => {
    running++;
    await run.jobs.run(key, policy);
    await scores.call(key);
    running--;
  };
  const findSettledModels = async (): Promise<void> => {
    for (;;) {
      const found = await run.steps.findModels();
      while (count < found.count) waiting.push(modelKey(++count));
      const timer = { summary: "Wait for a model's file to settle" };
      if (
        found.settlesInMs === undefined ||
        (await condition(() => run.phase === 'stopping', found.settlesInMs, timer))
      )
        break;
    }
    isLooking = false;
  };
  for (const key of position.running) run.inBackground(evaluateModel(key));
  run.inBackground(findSettledModels());

  const canStart = (): boolean => run.phase === 'running' && running < concurrency && waiting.length > 0;
  const isOver = (): boolean => running === 0 && (run.phase === 'stopping' || (!isLooking && waiting.length === 0));
  while (!isOver()) {
    run.report(`Evaluating: ${running} running, ${waiting.length} waiting`, { running, waiting: waiting.length });
    const reported = running;
    await condition(() => canStart() || running !== reported || isOver());
    while (canStart()) run.inBackground(evaluateModel(waiting.shift() as string));
  }
  return { state: run.phase === 'stopping' ? 'stopped' : 'completed' };
}
