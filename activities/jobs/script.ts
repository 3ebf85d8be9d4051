import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from '../../domain/jobs/shell.js';
import { showCommand, type JobPlan } from '../../kinds/job-plan.js';
import { metricFilesOf } from '../../metrics/named-files.js';
import { formatNote, type AttemptFiles } from '../../store/attempt.js';
import type { CodeVersion } from '../../store/code/versions.js';
import type { RunFolder } from '../../store/run-folder.js';
import { commandFunctions } from './command.js';

const wrapper = ['./processes.sh', './wrapper.sh'].map((path) => readFileSync(new URL(path, import.meta.url), 'utf8'));

export interface ScriptContext {
  run: RunFolder;
  files: AttemptFiles;
  /** The running time of the allocations that this attempt continues. */
  usedMs: number;
  /** What `${interpreter}` will probably be, for the record. */
  interpreter: string;
  version?: CodeVersion;
  afresh?: boolean;
}

/** One attempt's script: its own settings and command, then the wrapper. All of the user's text is quoted here, once. */
export function renderScript(plan: JobPlan, context: ScriptContext): string {
  const { run, files, interpreter, version } = context;
  const { backend, resources } = plan.settings;
  const results = [files.log, files.metrics, ...plan.settings.outputs.map((path) => join(files.out, path))];
  const metricsFrom = metricFilesOf(plan.settings.metricsFrom, plan.macros);
  const settings = Object.entries(wrapperSettings(plan, context)).map(
    ([name, value]) => `${name}=${quote(String(value ?? ''))}`,
  );
  return [
    '#!/bin/sh',
    formatNote('argv', showCommand(plan, interpreter)),
    formatNote('launch', { revision: run.revision, backend, resources, afresh: context.afresh }),
    ...(metricsFrom.length > 0 ? [formatNote('metrics_from', metricsFrom)] : []),
    ...(version ? [formatNote('code', { id: version.id, commit: version.commit, dirty: version.dirty })] : []),
    ...settings,
    '',
    ...Object.entries(commandFunctions(plan, run, files)).flatMap(([name, lines]) => [
      `${name}() {`,
      ...lines.map((line) => `  ${line}`),
      '}',
      '',
    ]),
    `flush_results() { flush ${results.map(quote).join(' ')}; }`,
    '',
    ...wrapper,
  ].join('\n');
}

function wrapperSettings(
  { settings, deadline }: JobPlan,
  { files, usedMs }: ScriptContext,
): Record<string, string | number | undefined> {
  const { setup, timeout, resources, resumable, grace, backend } = settings;
  const ms = (seconds: number): number => Math.round(seconds * 1000);
  return {
    at: files.stem,
    shell: setup === undefined ? 'sh' : 'bash -l',
    timeout_ms: timeout && Math.max(1, ms(timeout) - usedMs),
    grace_ms: ms(grace),
    wall_ms: resources.time && ms(resources.time),
    resumable: resumable && 'yes',
    warning: resumable?.signal ?? 'TERM',
    warning_ms: ms(resumable?.before ?? 0),
    deadline_ms: deadline && Math.round(deadline.at),
    budget_warning_ms: deadline && Math.round(deadline.warningMs),
    start_by_ms: deadline?.startBy && Math.round(deadline.startBy),
    settle_ms: backend.type === 'local' ? 0 : 500,
    nodes: resources.nodes,
    slurm: backend.type === 'slurm' ? 'yes' : undefined,
    srun: backend.type === 'slurm' && backend.srun && (resources.nodes ?? 1) > 1 ? 'yes' : undefined,
    copy_log:
      backend.type === 'slurm' && backend.options.some((option) => /^(-o|--output=)/.test(option)) ? 'yes' : undefined,
  };
}
