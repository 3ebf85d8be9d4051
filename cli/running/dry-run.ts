import { existsSync } from 'node:fs';
import { Refusal } from '../../activities/backends/backend.js';
import { createBackend } from '../../activities/backends/index.js';
import { missingCommand } from '../../activities/backends/scheduler/scheduler.js';
import { findProgram, pythonOn } from '../../activities/programs.js';
import { columns, formatSeconds } from '../../domain/format.js';
import { jobEnvironment } from '../../domain/jobs/environment.js';
import { quote } from '../../domain/jobs/shell.js';
import { handlerOf } from '../../kinds/index.js';
import { showCommand, type JobPlan } from '../../kinds/job-plan.js';
import { ignoredDirectives } from '../../store/batch-scripts.js';
import { nameBatch } from '../../store/batches.js';
import { lockPathOf, pinnedPaths } from '../../store/digests/pins.js';
import type { Home } from '../../store/home.js';
import type { RunFolder } from '../../store/run-folder.js';
import { answer, type JsonOption } from '../output.js';
import { askSchedulers } from './ask-schedulers.js';
import { missingProgram } from './preflight.js';

const mostJobs = 10;

/** Shows what a run would do. It needs no server, and writes nothing. */
export async function dryRun(home: Home, run: RunFolder, options: JsonOption): Promise<void> {
  const {
    jobs: plans,
    facts = {},
    warnings: own,
    notes = [],
    showsParams,
  } = await handlerOf(run).preview(run, mostJobs);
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

  answer(options, { name: run.name, kind: run.spec.kind, dir: run.dir, ...facts, jobs, warnings, notes }, () => {
    const firstOfEachKind = jobs.filter(
      (_, index) => plans.findIndex(({ settings }) => settings === plans[index]?.settings) === index,
    );
    return [
      `${run.name} (${run.spec.kind}) would run in ${run.dir}`,
      ...columns(
        Object.entries(facts).flatMap(([name, fact]) => (fact === undefined ? [] : [factRow(name, fact)])),
        '  ',
      ),
      '',
      ...columns(jobs.map(({ job, argv }) => [job, argv.map(quote).join(' ')])),
      ...firstOfEachKind.flatMap(({ job, submission }) =>
        submission === undefined ? [] : ['', `${job} would be submitted as:`, submission],
      ),
      ...(warnings.length + notes.length > 0 ? [''] : []),
      ...notes,
      ...warnings.map((warning) => `Warning: ${warning}`),
    ].join('\n');
  });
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
  return name === 'budgetSeconds' ? ['budget', formatSeconds(Number(fact))] : [name, formatFact(fact)];
}

function formatFact(fact: unknown): string {
  if (!Array.isArray(fact)) return fact === null ? 'no limit' : JSON.stringify(fact);
  return fact.slice(0, 8).join(', ') + (fact.length > 8 ? ', ...' : '');
}
