import pMap from 'p-map';
import { amends, type Amendment } from '../../domain/lifecycle.js';
import { plural } from '../../domain/text.js';
import { scoringOf } from '../../store/scoring.js';
import { readStopOrder, recordStopOrder, type StopOrder } from '../../store/units.js';
import type { Consequences } from '../kind.js';
import { checkLeadIsKept, mayGoOn } from '../models/amend.js';
import { listModelFiles } from '../models/files.js';
import { unknownFiles } from '../models/find.js';
import { readRoster } from '../models/roster.js';
import type { Model } from '../models/rules/roster.js';
import { readEvaluation, recordEvaluation, type Evaluation } from './evaluations.js';
import { evaluationOf, type EvalRun } from './score.js';

const unmatched: StopOrder = { state: 'cancelled', reason: '"models" no longer matches it', isUnmatched: true };

export async function amendEval(before: EvalRun, after: EvalRun, event: Amendment): Promise<Consequences> {
  checkLeadIsKept(event);
  const { models } = readRoster(before);
  const finished = models.filter(({ key }) => readEvaluation(before, key));
  const isRescored = scoringOf(before.spec) !== scoringOf(after.spec);
  const scored = await pMap(
    isRescored ? finished : [],
    async (model) => ({ key: model.key, evaluation: await rescore(before, after, model) }),
    { concurrency: 8 },
  );
  const paths = new Set((await listModelFiles(after)).map(({ path }) => path));
  const wanted = models.filter(({ path }) => paths.has(path));
  const cutShort = wanted.filter(({ key }) => isMended(before, key, event)).map(({ key }) => key);
  const leftOut = models.filter(
    ({ key, path, lost }) => amends(event, 'models') && !lost && !paths.has(path) && before.attempts(key).length === 0,
  );
  const unfinished = wanted.filter(({ key }) => !readEvaluation(before, key)).map(({ key }) => key);
  const toEvaluate = new Set([...unfinished, ...cutShort]).size + (await unknownFiles(after)).length;
  const goesOn = toEvaluate > 0 && mayGoOn(before, event);
  const isRescued =
    before.journal.controls().phase === 'failed' && scored.some(({ evaluation }) => evaluation.state === 'completed');
  return {
    effects: [
      ...(scored.length > 0
        ? [`It reads the results of ${plural(scored.length, 'model')} again, and runs nothing for that.`]
        : []),
      ...(leftOut.length > 0 ? [`It leaves out ${plural(leftOut.length, 'model')} that it has yet to evaluate.`] : []),
      ...(goesOn ? [`It has ${plural(toEvaluate, 'model')} still to evaluate.`] : []),
    ],
    goesOn: goesOn || isRescued,
    needsNoBudget: isRescued,
    retry: { units: cutShort, keys: cutShort },
    async prepare() {
      await pMap(scored, ({ key, evaluation }) => recordEvaluation(after, key, evaluation), { concurrency: 16 });
      await pMap(leftOut, ({ key }) => recordStopOrder(before, key, unmatched), { concurrency: 16 });
    },
  };
}

/** Whether the model was called off by just what the amendment changes. */
function isMended(run: EvalRun, key: string, event: Amendment): boolean {
  const { isOverBudget, isUnmatched } = readStopOrder(run, key) ?? {};
  if (isUnmatched) return amends(event, 'models');
  return isOverBudget === true && amends(event, 'budget') && readEvaluation(run, key)?.state === 'cancelled';
}

/** What has become of the model's file since it was evaluated is no matter. What became of it meanwhile still is. */
async function rescore(before: EvalRun, after: EvalRun, model: Model): Promise<Evaluation> {
  const old = readEvaluation(before, model.key) as Evaluation;
  const fresh = old.state === 'failed' && model.lost ? old : await evaluationOf(after, { ...model, lost: undefined });
  return fresh ?? old;
}
