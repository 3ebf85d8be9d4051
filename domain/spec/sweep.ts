import { z } from 'zod';
import { parameterMacros } from '../jobs/macros.js';
import { parameterNames } from '../search/space/leaves.js';
import { resolveSearch } from './auto.js';
import { budget, budgetProblems } from './budget.js';
import { commonKeys, commonSpec, report, type CommonSpec } from './common.js';
import { anyValue, mostAtOnce, section, text, wholeNumber } from './fields.js';
import { learnFrom, type SourceSpec } from './learn-from.js';
import { objectiveKeys, objectiveProblems, objectivesOf, type Metric, type Objectives } from './objectives.js';
import type { Problem } from './problems.js';
import { searchProblems } from './search-problems.js';
import { learnsFromResults, searchKeys, type SearchSpec } from './search.js';
import { resolveStages, stageProblems, writtenStages, type Stage } from './stages.js';

export type { Metric };

export interface SweepSpec extends Omit<CommonSpec, 'metric'>, Objectives {
  kind: 'sweep';
  search: SearchSpec;
  learnFrom?: SourceSpec[];
  stages: Stage[];
  runCap?: number;
  concurrency?: number;
  /** One trial runs at a time, since a script that was written for one agent may save to fixed paths. */
  takesTurns?: boolean;
  repeats: number;
  /** When the search ends, its `top` points each run again with so many new seeds, whose means choose the winner. */
  confirm?: { top: number; seeds: number };
  /** The sweep fails once this many of its first trials have. Zero never does. */
  maxInitialFailures: number;
  /** So it does after this many in a row, at any time. */
  maxFailuresInARow?: number;
  /** Hydra's macros print values as Python does, as in the run folder's first format. */
  pythonValues?: boolean;
  /** `withoutIds` gives W&B's client no sweep id or run id, as in that format. */
  wandb: { project?: string; entity?: string; withoutIds?: boolean };
}

/** Accepted so that W&B's files need no edit. They only matter to its server. */
const serverKeys = Object.fromEntries(
  ['apiVersion', 'controller', 'job', 'launch', 'priority', 'queue', 'resource', 'resource_args'].map((key) => [
    key,
    anyValue.optional(),
  ]),
) as Record<'job', z.ZodOptional<typeof anyValue>>;

const keys = {
  ...commonKeys,
  ...searchKeys,
  ...serverKeys,
  ...objectiveKeys,
  learn_from: learnFrom.optional(),
  stages: writtenStages.optional(),
  run_cap: wholeNumber(1).optional(),
  concurrency: wholeNumber(1, mostAtOnce).optional(),
  repeats: wholeNumber(1, 1000).default(1),
  confirm: section({ top: wholeNumber(1, 100).default(3), seeds: wholeNumber(1, 100).default(5) }).optional(),
  budget: budget.optional(),
  max_initial_failures: wholeNumber(0, 1000).default(5),
  program: text.optional(),
  image_uri: text.optional(),
  project: text.optional(),
  entity: text.optional(),
  scheduler: z.looseObject({ num_workers: wholeNumber(1, mostAtOnce).optional() }).optional(),
};

type WrittenSweep = z.output<z.ZodObject<typeof keys>>;

const defaultCommand = ['${env}', '${interpreter}', '${program}', '${args}'];

export const sweepSpec: z.ZodType<SweepSpec> = section(keys).transform((written, context) => {
  const command = written.command ?? (written.program === undefined ? undefined : defaultCommand);
  const stages = resolveStages({ ...written, command }, written.stages);
  const { method, parameters, require, seed, initial, shuffle, early_terminate } = written;
  const search = resolveSearch({ method, parameters, require, seed, initial, shuffle, early_terminate }, written);
  const concurrency = written.concurrency ?? written.scheduler?.num_workers;
  const nothingToRun = command === undefined && written.stages === undefined;
  report(context, [
    ...(nothingToRun ? [noCommand(written)] : stageProblems(stages, macrosOf(written))),
    ...searchProblems(search),
    ...confirmProblems(written),
    ...budgetProblems(
      written.budget,
      stages.map(({ job }) => job),
    ),
    ...metricProblems(written),
    ...objectiveProblems(written),
    ...sourceProblems(written),
  ]);
  return {
    kind: 'sweep',
    ...commonSpec(
      written,
      stages.map((stage) => stage.job),
      { freezesCode: true },
    ),
    search,
    ...objectivesOf(written),
    learnFrom: written.learn_from?.length ? written.learn_from : undefined,
    stages,
    runCap: written.run_cap,
    concurrency,
    takesTurns: (concurrency === undefined && stages.every(saysNothingOfSharing)) || undefined,
    repeats: written.repeats,
    confirm: written.confirm,
    limits: written.budget,
    maxInitialFailures: written.max_initial_failures,
    maxFailuresInARow: written.max_initial_failures === 0 ? undefined : Math.max(20, written.max_initial_failures),
    program: written.program,
    image: written.image_uri,
    wandb: { project: written.project, entity: written.entity },
  };
});

function saysNothingOfSharing({ concurrency, job: { backend, resources } }: Stage): boolean {
  return backend.type === 'local' && (concurrency ?? resources.cpus ?? resources.gpus) === undefined;
}

function macrosOf(written: WrittenSweep): string[] {
  const program = written.program === undefined ? [] : ['program'];
  return [
    ...parameterMacros,
    ...program,
    'seed',
    'trial_dir',
    ...parameterNames(written).map((name) => `params.${name}`),
  ];
}

function noCommand({ job, image_uri }: WrittenSweep): Problem {
  const remedy = 'Add program: train.py, or a command.';
  if (job !== undefined)
    return { path: ['job'], message: `lives on W&B's server, so there is nothing to run here. ${remedy}` };
  if (image_uri === undefined) return { path: [], message: `has no program and no command. ${remedy}` };
  return {
    path: ['image_uri'],
    message: `does not say what to run in the image. ${remedy} Set backend: kubernetes too.`,
  };
}

function sourceProblems({ method, learn_from = [] }: WrittenSweep): Problem[] {
  if (learn_from.length === 0 || learnsFromResults({ method })) return [];
  return [
    { path: ['learn_from'], message: `is of no use to method ${method}, which ignores results. Use method: auto.` },
  ];
}

function metricProblems(written: WrittenSweep): Problem[] {
  const [{ method, early_terminate }, { metric }] = [written, objectivesOf(written)];
  const learns = learnsFromResults({ method }) ? `method ${method}` : early_terminate && 'early_terminate';
  if (metric !== undefined || !learns) return [];
  return [
    { path: ['metric'], message: `is missing, and ${learns} needs it. Add metric: {name: loss, goal: minimize}.` },
  ];
}

function confirmProblems({ confirm, metric, metrics = [] }: WrittenSweep): Problem[] {
  if (confirm === undefined || metric !== undefined || metrics.length === 1) return [];
  return [
    {
      path: ['confirm'],
      message: 'chooses one winner, so it needs one metric. Add metric: {name: loss}, or use repeats.',
    },
  ];
}
