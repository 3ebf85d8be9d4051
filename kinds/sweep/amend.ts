import { isDeepStrictEqual } from 'node:util';
import pMap from 'p-map';
import { UserError } from '../../domain/errors.js';
import { formatNumber } from '../../domain/format.js';
import { amends, hasEnded, type Amendment } from '../../domain/lifecycle.js';
import { learnsFromResults, pointsInSpace } from '../../domain/search/index.js';
import type { SweepSpec } from '../../domain/spec/sweep.js';
import { plural } from '../../domain/text.js';
import { cannotChange } from '../../store/amendments.js';
import { scoringOf } from '../../store/scoring.js';
import { didNotSucceed, readStopOrder } from '../../store/units.js';
import type { Consequences } from '../kind.js';
import type { SweepRun } from './plan-trial.js';
import { jobsOfTrial } from './requests.js';
import { confirmationsDue } from './rules/confirm.js';
import { expectedTrials, keysOfMoreSearch, planAfter, spaceKeys } from './rules/plan.js';
import { meanNote, rankingOf, rankPoints } from './rules/ranking.js';
import { conclusionOf, reasonToHalt, tallyOf } from './rules/tally.js';
import { searchTrials, type Trial } from './rules/trial.js';
import { resultOf } from './score.js';
import { readTrials, recordResult } from './trials.js';

/** Only a change to one of these asks more of a sweep that its user has ended. */
const keysOfMoreWork = [...keysOfMoreSearch, 'confirm'];

export async function amendSweep(before: SweepRun, after: SweepRun, event: Amendment): Promise<Consequences> {
  const [{ spec }, { phase }, old] = [after, before.journal.controls(), readTrials(before)];
  if (old.length > 0) checkShape(before.spec, spec);
  const isRescored = scoringOf(before.spec) !== scoringOf(spec);
  const scored = isRescored ? await pMap(old, (trial) => rescore(after, trial), { concurrency: 8 }) : old;
  const runsOtherCode = amends(event, '--code') || !isDeepStrictEqual(commandsOf(before.spec), commandsOf(spec));
  if (!runsOtherCode) checkHasScores(old, scored);

  const cutShort = new Set(old.filter((trial) => isMended(before, trial, isRescored, event)).map(({ key }) => key));
  const trials = scored.map((trial) => (cutShort.has(trial.key) ? { ...trial, result: undefined } : trial));
  const plan = planAfter(spec, [...before.journal.events(), { ...event, goesOn: true }]);
  const tally = tallyOf(trials, plan.rules);
  const toMake = reasonToHalt(tally, plan.rules)
    ? 0
    : (expectedTrials(spec, plan, trials) ?? Infinity) - searchTrials(trials).length;
  const { state } = conclusionOf(tally, plan.rules);
  const toConfirm = state === 'completed' ? confirmationsDue(spec, trials).length : 0;
  const hasWork = toMake > 0 || cutShort.size > 0 || toConfirm > 0;
  const wasCalledOff = phase === 'stopped' || phase === 'cancelled';
  const goesOn = hasWork && (!wasCalledOff || amends(event, ...keysOfMoreWork));
  const comesOutOtherwise = hasEnded(phase) && !wasCalledOff && state !== phase && isRescored;

  const effects = [
    amends(event, ...spaceKeys) && keptTrials(spec, trials),
    isRescored && newScores(spec, scored),
    isRescored &&
      old.some(({ result }) => result?.state === 'pruned') &&
      `Trials that were stopped early stay so, and cannot win. "longhaul retry ${before.name} TRIAL" runs one again.`,
    runsOtherCode && old.length > 0 && 'Earlier trials are not run again, and are ranked with the new ones.',
    goesOn && cutShort.size > 0 && `${plural(cutShort.size, 'trial')} that had been cut short will run again.`,
    goesOn &&
      toMake > 0 &&
      (hasEnded(phase) || amends(event, ...keysOfMoreSearch)) &&
      (toMake === Infinity ? 'Trials go on until it is stopped.' : `${plural(toMake, 'new trial')} will run.`),
    goesOn &&
      hasEnded(phase) &&
      toMake <= 0 &&
      toConfirm > 0 &&
      `${plural(toConfirm, 'trial')} will confirm the best points.`,
    !hasEnded(phase) &&
      toMake <= 0 &&
      amends(event, 'run_cap') &&
      'It makes no more trials. Those that it has made will finish.',
    !hasWork &&
      amends(event, ...spaceKeys) &&
      (plan.cap ?? Infinity) <= trials.length &&
      'run_cap has been reached. Raise it too, to try the new space.',
  ];
  return {
    effects: effects.filter((effect) => typeof effect === 'string'),
    goesOn: goesOn || comesOutOtherwise,
    needsNoBudget: comesOutOtherwise,
    retry: {
      units: [...cutShort],
      keys: old.filter(({ key }) => cutShort.has(key)).flatMap((trial) => jobsOfTrial(before, trial)),
    },
    async prepare() {
      const fresh = isRescored ? scored.filter(({ result }) => result && !result.isLost) : [];
      await pMap(fresh, ({ key, round, result }) => recordResult(after, key, round, result!), { concurrency: 16 });
    },
  };
}

function commandsOf({ jobs }: SweepSpec): string[][] {
  return jobs.map(({ command }) => [...command]);
}

function checkShape(before: SweepSpec, after: SweepSpec): void {
  const [was, is] = [before, after].map(({ stages }) => stages.map(({ name, forEach }) => [name, forEach]));
  if (!isDeepStrictEqual(was, is))
    throw cannotChange('The list of stages', "each trial's jobs and files are laid out by their names and for_each");
  if (before.repeats !== after.repeats)
    throw cannotChange(
      'repeats',
      'points with more seeds and with fewer cannot be ranked together',
      'To give the best points more seeds, set confirm: {top: 3, seeds: 5}.',
    );
}

async function rescore(after: SweepRun, trial: Trial): Promise<Trial> {
  const { result } = trial;
  if (result === undefined || result.isLost) return trial;
  return { ...trial, result: { ...(await resultOf(after, trial)), endedAt: result.endedAt } };
}

/** A name that leaves every trial without a score is a slip. */
function checkHasScores(old: readonly Trial[], scored: readonly Trial[]): void {
  const isScored = ({ result }: Trial): boolean => result?.state === 'completed';
  const example = scored[old.findIndex(isScored)];
  if (example && !scored.some(isScored))
    throw new UserError(
      `No finished trial would have a score, so nothing was changed. ${example.key}: ${example.result?.reason}`,
    );
}

/** Whether the trial was kept from finishing by just what the amendment changes. */
function isMended(run: SweepRun, { key, result }: Trial, isRescored: boolean, event: Amendment): boolean {
  if (result?.isAmbiguous) return isRescored && readStopOrder(run, key) !== undefined && !hasSucceeded(run, key);
  if (result?.state !== 'cancelled' || !amends(event, 'budget')) return false;
  return (
    readStopOrder(run, key)?.isOverBudget ?? (readStopOrder(run, key) === undefined && run.jobKeys(key).length === 0)
  );
}

function hasSucceeded(run: SweepRun, trial: string): boolean {
  const jobs = run.jobKeys(trial);
  return jobs.length > 0 && !jobs.some((job) => didNotSucceed(run, job));
}

function keptTrials({ search }: SweepSpec, trials: readonly Trial[]): string | false {
  const finished = trials.filter(({ result }) => result !== undefined);
  const fit = pointsInSpace(
    search,
    finished.map(({ params }) => params),
  );
  const lesson =
    fit > 0
      ? `, and the search learns from the ${plural(fit, 'point')} in the new space`
      : ', but none lies in the new space, so the search starts afresh';
  return (
    finished.length > 0 &&
    `It keeps ${plural(finished.length, 'finished trial')}${learnsFromResults(search) ? lesson : ''}.`
  );
}

function newScores(spec: SweepSpec, trials: readonly Trial[]): string | false {
  const [ranking, finished] = [rankingOf(spec), trials.filter(({ result }) => result !== undefined).length];
  const [best] = ranking ? rankPoints(trials, ranking) : [];
  const outcome = best
    ? ` The best is ${best.score.trial}, with ${spec.metric?.name}=${formatNumber(best.score.value)}${meanNote(best.score)}.`
    : ' None of them has a score.';
  return (
    finished > 0 &&
    `It scores ${plural(finished, 'finished trial')} again from what was reported, and runs nothing for that.${outcome}`
  );
}
