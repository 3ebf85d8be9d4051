import { columns, formatParams, labelled } from '../../domain/format.js';
import { hasEndedEarly } from '../../domain/lifecycle.js';
import { kindOf } from '../../domain/spec/step-specs.js';
import { inOrder, stepsBefore } from '../../domain/spec/step-order.js';
import { mainJobs } from '../../domain/spec/step-results.js';
import { describeCounts } from '../../domain/text.js';
import { totalUsage, type Usage } from '../../domain/usage.js';
import type { Value } from '../../domain/values.js';
import type { CommonSummary, Description, Glance } from '../kind.js';
import type { Cells, Table } from '../table.js';
import { readDecisions, type CampaignRun } from './decisions.js';
import type { StepCourse, StepState } from './rules/course.js';
import { folderOf, planOf, readCourse, runNameOf, startedSteps } from './steps.js';

export interface StepRow {
  name: string;
  /** The name that its run has, or will have. */
  run: string;
  state: StepState;
  reason?: string;
  kind: string;
  /** Absent until it has started. */
  dir?: string;
  /** The steps that it waits for. */
  after: string[];
  follows?: string;
  awaitsApproval: boolean;
  /** Each has its value once the step is planned. */
  inputs: Record<string, { from: string; value?: Value; trial?: string; sha256?: string }>;
}

export interface CampaignSummary {
  kind: 'campaign';
  /** A `result` is the step's winner so far, or its job's metrics. */
  steps: (StepRow & Partial<Pick<Description, 'share' | 'progress'> & { result: string }>)[];
  /** The step that failed first, the job that failed it, and the end of that job's log. */
  failedStep?: { run: string; job: string; logTail: string };
  /** Of all the steps. */
  usage: Usage;
  warnings: string[];
  notes: string[];
}

export function stepRows(campaign: CampaignRun): StepRow[] {
  const [course, runs] = [readCourse(campaign), startedSteps(campaign)];
  return campaign.spec.steps.map((step, index) => {
    const { name, needs: after, follows, document } = step;
    const { state, reason, awaitsApproval = false } = course[index] as StepCourse;
    const planned = planOf(campaign, step)?.inputs;
    const inputs = Object.entries(planned ?? {}).map(
      ([input, { from, value, trial, sha256 }]) => [input, { from, value, trial, sha256 }] as const,
    );
    const unplanned = Object.entries(step.inputs).map(([input, from]) => [input, { from }] as const);
    const dir = runs.has(name) ? folderOf(campaign, name) : undefined;
    return {
      ...{ name, run: runNameOf(campaign, name), state, reason, kind: kindOf(document), dir },
      ...{ after, follows, awaitsApproval, inputs: Object.fromEntries([...unplanned, ...inputs]) },
    };
  });
}

export function summarizeCampaign(campaign: CampaignRun, glance: Glance): CampaignSummary {
  const views = new Map([...startedSteps(campaign)].map(([name, run]) => [name, glance(run)]));
  const steps = stepRows(campaign).map((row) => {
    const { share, progress, best, details } = views.get(row.name) ?? {};
    const metrics = details?.find(([label]) => label === mainJobs[row.kind])?.[1];
    return { ...row, share, progress, result: best ?? metrics };
  });
  const failed = [...views.values()].find(({ failedJob }) => failedJob);
  return {
    kind: 'campaign',
    steps,
    failedStep: failed?.failedJob && { run: failed.name, ...failed.failedJob },
    usage: totalUsage([...views.values()].map(({ usage }) => usage)),
    warnings: [...views].flatMap(([name, { warnings, trouble }]) =>
      [warnings, trouble ?? [], readDecisions(campaign).refusals.get(name) ?? []]
        .flat()
        .map((warning) => `${name}: ${warning}`),
    ),
    notes: steps.flatMap(({ name, awaitsApproval }) =>
      awaitsApproval ? `${name} starts when you type: longhaul approve ${campaign.name} ${name}` : [],
    ),
  };
}

export function describeCampaign({ steps, failedStep, phase }: CommonSummary & CampaignSummary): Description {
  const open = steps.filter(({ state, awaitsApproval }) => state === 'running' || state === 'paused' || awaitsApproval);
  const ended = steps.filter(({ state }) => !['waiting', 'running', 'paused'].includes(state));
  // A campaign that ends early skips all that is left, which is no progress.
  const done = ended.filter(({ state }) => state !== 'skipped' || !hasEndedEarly(phase)).length;
  const counts: Record<string, number> = {};
  for (const { state } of ended) counts[state] = (counts[state] ?? 0) + 1;
  const news = open.map(({ name, progress }) => (progress ? `${name}: ${progress}` : `${name} waits for approval`));
  const last = steps.findLast(({ result }) => result !== undefined);
  const log = failedStep?.logTail ? failedStep.logTail.split('\n').map((line) => `| ${line}`) : undefined;
  return {
    share: (done + open.reduce((sum, { share = 0 }) => sum + share, 0)) / steps.length,
    progress: [`${done}/${steps.length} steps${ended.length > 0 ? `: ${describeCounts(counts)}` : ''}`, ...news].join(
      '; ',
    ),
    best: last && `${last.name}: ${last.result}`,
    details: [
      ...labelled('steps', columns(treeOf(steps))),
      ...labelled('log', log && [`the end of "longhaul logs ${failedStep?.run} ${failedStep?.job}":`, ...log]),
    ],
  };
}

/** Each step stands under the last of those that it depends on. */
function treeOf(rows: CampaignSummary['steps']): string[][] {
  const steps = inOrder(rows.map((row) => ({ ...row, needs: row.after })));
  const parents = new Map(steps.map((step) => [step, steps.findLast(({ name }) => stepsBefore(step).includes(name))]));
  const under = (parent: (typeof steps)[number] | undefined, indent: string): string[][] =>
    steps
      .filter((step) => parents.get(step) === parent)
      .flatMap((step, index, siblings) => {
        const [branch, stem] =
          parent === undefined ? ['', ''] : index === siblings.length - 1 ? ['└ ', '  '] : ['├ ', '│ '];
        return [[indent + branch + step.name, step.state, resultOf(step)], ...under(step, indent + stem)];
      });
  return under(undefined, '');
}

function resultOf({ reason, progress, result, inputs }: CampaignSummary['steps'][number]): string {
  const values = Object.entries(inputs).flatMap(([name, { value }]) =>
    value === undefined ? [] : [[name, value] as const],
  );
  const given = values.length > 0 && `with ${formatParams(Object.fromEntries(values))}`;
  return [reason?.split('\n')[0] ?? progress, result, given].filter(Boolean).join('; ');
}

export function stepTable(campaign: CampaignRun): Table {
  const steps = stepRows(campaign);
  const cellsOf = ({ name, run, state, kind, reason, dir, inputs }: StepRow): Cells => [
    ...Object.entries({ name, run, state, kind, reason, dir }),
    ...Object.entries(inputs).map(([input, { value }]): Cells[number] => [`inputs.${input}`, value]),
  ];
  return { data: { name: campaign.name, steps }, rows: steps.map(cellsOf), firstColumns: ['name', 'run', 'state'] };
}
