import { parseExpression } from '../../domain/expression.js';
import { parameterNames } from '../../domain/search/space/leaves.js';
import { searchWarnings } from '../../domain/spec/search-warnings.js';
import { createStoppingRule } from '../../domain/stopping/index.js';
import type { Preview } from '../kind.js';
import { howToShare } from './advice.js';
import { planWithValues, type SweepRun } from './plan-trial.js';
import { expectedTrials, planAfter } from './rules/plan.js';
import { stageKey } from './rules/stage-keys.js';
import { describeSources } from './sources/describe.js';
import { nextTrials } from './suggest.js';

const seedNote =
  'These values are examples, and the run will draw others. With "seed: 1" in the spec, both draw the same.';

export async function previewSweep(run: SweepRun, most: number): Promise<Preview> {
  const { spec } = run;
  const plan = planAfter(spec, []);
  const total = expectedTrials(spec, plan);
  const trials = await nextTrials(run, [], Math.min(Math.ceil(most / spec.stages.length), total ?? Infinity));
  const jobs = trials.flatMap((trial) =>
    spec.stages.map((stage) =>
      planWithValues(run, stageKey(trial.key, stage) + (stage.forEach ? '/0' : ''), trial, stage.forEach ?? ''),
    ),
  );
  const { method, seed, shuffle, early_terminate: stopping } = spec.search;
  const bands = stopping && createStoppingRule(stopping).bands();
  const facts = {
    trials: total ?? null,
    concurrency: plan.concurrency ?? run.record.concurrency,
    method,
    stopping: stopping?.type,
    grace: stopping?.grace,
    bands: bands?.length ? bands : undefined,
  };
  const isUnseeded = seed === undefined && (method !== 'grid' || shuffle);
  const { notes, warnings } = describeSources(run);
  return {
    jobs: jobs.slice(0, most),
    warnings: [...warningsOf(run, total), ...searchWarnings(spec.search), ...warnings],
    notes: [...notes, ...(isUnseeded ? [seedNote] : []), ...(spec.takesTurns ? [howToShare(run)] : [])],
    facts,
    showsParams: true,
  };
}

function warningsOf({ spec }: SweepRun, total: number | undefined): string[] {
  const words = spec.jobs.flatMap((job) => [...job.command, ...Object.values(job.env)]);
  const checks: [boolean, string][] = [
    [
      total === undefined && spec.limits === undefined,
      'There is no run_cap or budget, so the sweep goes on until you stop it.',
    ],
    [
      total !== undefined && total % spec.repeats !== 0,
      'run_cap counts trials and is no multiple of repeats, so the last point gets fewer.',
    ],
    [
      (spec.repeats > 1 || spec.confirm !== undefined) && !words.some((word) => word.includes('${seed}')),
      'The command does not use ${seed}, so all repeats of a point are told the same.',
    ],
    ...(spec.constraints ?? []).map((text): [boolean, string] => [
      parseExpression(text).names.every((name) => parameterNames(spec.search).includes(name)),
      `The constraint "${text}" names only parameters. Under require, it would keep such trials from being run at all.`,
    ]),
    [spec.metric === undefined, 'There is no metric, so no trial will be named the best.'],
    [
      spec.image !== undefined && spec.jobs.every((job) => job.backend.type === 'local'),
      'image_uri is only used with backend: kubernetes.',
    ],
  ];
  return checks.flatMap(([applies, warning]) => (applies ? [warning] : []));
}
