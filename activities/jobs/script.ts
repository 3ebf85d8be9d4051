import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installsProject } from '../../domain/code-files.js';
import { expandCommand, expandWord, type Word } from '../../domain/jobs/macros.js';
import { quote, quoteWord } from '../../domain/jobs/shell.js';
import { showCommand, type JobPlan } from '../../kinds/job-plan.js';
import { metricFilesOf } from '../../metrics/named-files.js';
import { formatNote, type AttemptFiles } from '../../store/attempt.js';
import { frozenCodeOf, workDirOf, type FrozenCode } from '../../store/code/frozen.js';
import type { CodeVersion } from '../../store/code/versions.js';
import { pinnedPaths } from '../../store/digests/pins.js';
import type { RunFolder } from '../../store/run-folder.js';

const wrapper = readFileSync(new URL('./wrapper.sh', import.meta.url), 'utf8');

export interface ScriptContext {
  run: RunFolder;
  files: AttemptFiles;
  /** The running time of the allocations that this attempt continues. */
  usedMs: number;
  /** What `${interpreter}` will probably be, for the record. */
  interpreter: string;
  version?: CodeVersion;
}

/** One attempt's script: its own settings and command, then the wrapper. All of the user's text is quoted here, once. */
export function renderScript(plan: JobPlan, context: ScriptContext): string {
  const { files, interpreter, version } = context;
  const results = [files.log, files.metrics, ...plan.settings.outputs.map((path) => join(files.out, path))];
  const metricsFrom = metricFilesOf(plan.settings.metricsFrom, plan.macros);
  const settings = Object.entries(wrapperSettings(plan, context)).map(
    ([name, value]) => `${name}=${quote(String(value ?? ''))}`,
  );
  return [
    '#!/bin/sh',
    formatNote('argv', showCommand(plan, interpreter)),
    ...(metricsFrom.length > 0 ? [formatNote('metrics_from', metricsFrom)] : []),
    ...(version ? [formatNote('code', { id: version.id, commit: version.commit, dirty: version.dirty })] : []),
    ...settings,
    '',
    'run_command() {',
    ...commandLines(plan, context).map((line) => `  ${line}`),
    '}',
    '',
    `flush_results() { flush ${results.map(quote).join(' ')}; }`,
    '',
    wrapper,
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
    warning: resumable?.signal ?? 'TERM',
    warning_ms: ms(resumable?.before ?? 0),
    deadline_ms: deadline && Math.round(deadline.at),
    budget_warning_ms: deadline && Math.round(deadline.warningMs),
    start_by_ms: deadline?.startBy && Math.round(deadline.startBy),
    settle_ms: backend.type === 'local' ? 0 : 500,
    nodes: resources.nodes,
    srun: backend.type === 'slurm' && backend.srun && (resources.nodes ?? 1) > 1 ? 'yes' : undefined,
    copy_log:
      backend.type === 'slurm' && backend.options.some((option) => /^(-o|--output=)/.test(option)) ? 'yes' : undefined,
  };
}

function commandLines(plan: JobPlan, { run, files }: ScriptContext): string[] {
  const { settings, macros } = plan;
  const code = frozenCodeOf(run, plan.key);
  const inShell = (word: Word): string =>
    quoteWord(
      word.map((part) => (code && typeof part === 'string' ? code.redirect(part) : part)),
      run.spec,
    );
  const setsUpInProject = code !== undefined && installsProject(settings.setup ?? '');
  const variables = {
    ...plan.variables,
    LONGHAUL_OUT: files.out,
    LONGHAUL_PARAMS: plan.paramsFile,
    LONGHAUL_METRICS: files.metrics,
    LONGHAUL_ATTEMPT: String(files.attempt),
    ...(code && { LONGHAUL_CODE: [code.tree, ...code.manifest.roots].join('\n') }),
  };
  const defaults = {
    // Python holds back what it prints to a file, and metrics are read from there as they come.
    PYTHONUNBUFFERED: '1',
    // Python would otherwise add files to a pinned folder.
    ...(pinnedPaths(run.spec).length > 0 && { PYTHONDONTWRITEBYTECODE: '1' }),
    ...plan.defaults,
  };
  return [
    `cd ${quote(setsUpInProject ? run.specDir : workDirOf(run, plan.key))} || exit`,
    ...cwdLines(plan, inShell),
    ...Object.entries(defaults).map(([name, value]) => `[ -n "\${${name}-}" ] || export ${name}=${quote(value)}`),
    ...Object.entries(variables).map(([name, value]) => `export ${name}=${quote(value)}`),
    ...(settings.resources.nodes === undefined ? [] : ['join_nodes']),
    ...Object.entries(settings.env).map(([name, value]) => `export ${name}=${inShell(expandWord(value, macros))}`),
    ...(settings.setup === undefined ? [] : setupLines(settings.setup)),
    ...(code && (settings.cwd ?? settings.setup) !== undefined ? [enterLine(code)] : []),
    `export PYTHONPATH=${quote(run.path('python'))}"\${PYTHONPATH:+:$PYTHONPATH}"`,
    `exec ${expandCommand(settings.command, macros).map(inShell).join(' ')}`,
  ];
}

/** A folder within the job's own is made. Any other must be there, or a slip would start the job among no files. */
function cwdLines({ settings: { cwd }, macros }: JobPlan, inShell: (word: Word) => string): string[] {
  if (cwd === undefined) return [];
  const folder = inShell(expandWord(cwd, macros));
  return [...(/^\$\{(out|trial_dir)\}\//.test(cwd) ? [`mkdir -p ${folder}`] : []), `CDPATH= cd -- ${folder} || exit`];
}

/** A `cwd` or a `setup` that has led into the project leads to the same place in its copy. */
function enterLine({ tree, manifest: { roots } }: FrozenCode): string {
  const [patterns, copy] = [roots.map((root) => `${quote(root)}/*`).join(' | '), `${quote(tree)}"$(pwd -P)"`];
  return `case $(pwd -P)/ in ${patterns}) [ ! -d ${copy} ] || cd -P ${copy} ;; esac`;
}

// An ERR trap stops at a failing line as `set -e` would, without reaching into functions such as `conda` and `module`.
function setupLines(setup: string): string[] {
  return [`trap 'code=$?; echo "longhaul: setup failed" >&2; exit $code' ERR`, `eval ${quote(setup)}`, 'trap - ERR'];
}
