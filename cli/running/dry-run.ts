import { existsSync } from 'node:fs';
import pMap from 'p-map';
import { Refusal } from '../../activities/backends/backend.js';
import { createBackend } from '../../activities/backends/index.js';
import { missingCommand } from '../../activities/backends/scheduler/scheduler.js';
import { findProgram, pythonOn } from '../../activities/programs.js';
import type { Budget } from '../../domain/budget.js';
import { UserError } from '../../domain/errors.js';
import { columns, formatSeconds } from '../../domain/format.js';
import { jobEnvironment } from '../../domain/jobs/environment.js';
import { quote } from '../../domain/jobs/shell.js';
import { checkUntilIsAhead } from '../../kinds/budget.js';
import { handlerOf } from '../../kinds/index.js';
import { showCommand, type JobPlan } from '../../kinds/job-plan.js';
import type { PartDraft } from '../../kinds/kind.js';
import { ignoredDirectives } from '../../store/batch-scripts.js';
import { nameBatch } from '../../store/batches.js';
import { lockPathOf, pinnedPaths } from '../../store/digests/pins.js';
import { findFollowed } from '../../store/followed.js';
import type { Home } from '../../store/home.js';
import type { RunFolder } from '../../store/run-folder.js';
import { answer, type JsonOption } from '../output.js';
import { askSchedulers } from './ask-schedulers.js';
import { partWarnings } from './check-start.js';
import { missingProgram } from './preflight.js';

const mostJobs = 10;
const mostJobsOfStep = 2;

/** Shows what a run would do. It needs no server, and writes nothing. */
export async function dryRun(home: Home, run: RunFolder, options: JsonOption): Promise<void> {
  const { data, lines } = await rehearse(home, run, mostJobs);
  answer(options, data, () => [`${run.name} (${run.spec.kind}) would run in ${run.dir}`, ...lines].join('\n'));
}

async function rehearse(
  home: Home,
  run: RunFolder,
  most: number,
  part?: PartDraft,
): Promise<{ data: object; lines: string[] }> {
  if (part === undefined) checkUntilIsAhead(run);
  await handlerOf(run).takeIn?.(run, home);
  const { jobs: plans, facts = {}, warnings: own, notes = [], showsParams } = await handlerOf(run).preview(run, most);
  const { limits: budget } = run.spec;
  const lock = lockPathOf(run.record.specPath);
  const noLock =
    pinnedPaths(run.spec).length > 0 && !existsSync(lock)
      ? `${lock} does not exist yet. "longhaul pin" writes it.`
      : [];
  const submissions = plans.map((plan) => describeSubmission(home, run, plan));
  const obstacles = new Set(submissions.flatMap(({ obstacle }) => obstacle ?? []));
  const warnings = [
    own,
    ignoredDirectives(run).map(({ message }) => message),
    missingProgram(run, plans[0]) ?? [],
    partWarnings(part),
    part?.followsPart ? [] : missingLead(home, run),
    [...obstacles],
    await askSchedulers(home, run),
    noLock,
  ].flat();
  const jobs = plans.map((plan, index) => ({
    job: plan.key,
    argv: showCommand(plan, pythonOn(process.env.PATH), process.env),
    params: showsParams ? plan.macros.params : undefined,
    backend: plan.settings.backend.type,
    submission: submissions[index]?.text,
  }));

  const drafts = await handlerOf(run).parts?.drafts(run);
  const steps = await pMap(
    drafts ?? [],
    async (step) => ({ ...step, ...(await rehearse(home, step.draft, mostJobsOfStep, step)) }),
    { concurrency: 1 },
  );

  const firstOfEachKind = jobs.filter(
    (_, index) => plans.findIndex(({ settings }) => settings === plans[index]?.settings) === index,
  );
  const factRows = Object.entries(facts).flatMap(([name, fact]) => (fact === undefined ? [] : [factRow(name, fact)]));
  const lines = [
    ...columns([...(part?.lines ?? []), ...factRows, ...(budget ? [budgetRow(budget)] : [])], '  '),
    ...(part || drafts ? [] : ['']),
    ...columns(
      jobs.map(({ job, argv }) => [job, argv.map(quote).join(' ')]),
      part && '  ',
    ),
    ...firstOfEachKind.flatMap(({ job, submission }) =>
      submission === undefined ? [] : ['', `${job} would be submitted as:`, submission],
    ),
    ...steps.flatMap(({ name, draft, lines }, index) => [
      '',
      `${part ? `${part.name}.` : `${index + 1}. `}${name} (${draft.spec.kind})`,
      ...lines,
    ]),
    ...(warnings.length + notes.length > 0 ? [''] : []),
    ...notes,
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
  const stepData =
    drafts && steps.map(({ name, draft, facts, data }) => ({ ...data, name, run: draft.name, ...facts }));
  return {
    data: {
      name: run.name,
      kind: run.spec.kind,
      dir: run.dir,
      ...facts,
      budget,
      jobs,
      steps: stepData,
      warnings,
      notes,
    },
    lines,
  };
}

function missingLead(home: Home, run: RunFolder): string[] {
  try {
    findFollowed(home, run);
    return [];
  } catch (error) {
    if (error instanceof UserError) return [error.message];
    throw error;
  }
}

function describeSubmission(
  home: Home,
  run: RunFolder,
  { key, settings }: JobPlan,
): { text?: string; obstacle?: string } {
  const backend = createBackend(settings, {
    home,
    run,
    environment: jobEnvironment(process.env),
    onExit: () => undefined,
  });
  const attempts = [run.attempt({ key, attempt: 1 })];
  const missing = backend.programs.find((program) => findProgram(program, process.env.PATH) === undefined);
  try {
    const text = backend.describe({ name: nameBatch(run, attempts), attempts, settings });
    return { text, obstacle: missing && missingCommand(missing).message };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { obstacle: error.message };
  }
}

function factRow(name: string, fact: unknown): string[] {
  return name === 'budgetSeconds' ? budgetRow({ seconds: Number(fact) }) : [name, formatFact(fact)];
}

function budgetRow({ jobHours, gpuHours, seconds, until }: Budget): string[] {
  const limits = [
    jobHours && `${jobHours} job hours`,
    gpuHours && `${gpuHours} GPU hours`,
    seconds && formatSeconds(seconds),
    until && `until ${new Date(until).toLocaleString('sv')}`,
  ];
  return ['budget', limits.filter(Boolean).join(', ')];
}

function formatFact(fact: unknown): string {
  if (typeof fact === 'string') return fact;
  if (!Array.isArray(fact)) return fact === null ? 'no limit' : JSON.stringify(fact);
  return fact.slice(0, 8).join(', ') + (fact.length > 8 ? ', ...' : '');
}
