import { installsProject } from '../../domain/code-files.js';
import { expandCommand, expandWord, type Word } from '../../domain/jobs/macros.js';
import { quote, quoteWord } from '../../domain/jobs/shell.js';
import type { JobPlan } from '../../kinds/job-plan.js';
import type { AttemptFiles } from '../../store/attempt.js';
import { frozenCodeOf, workDirOf, type FrozenCode } from '../../store/code/frozen.js';
import { pinnedPaths } from '../../store/digests/pins.js';
import type { RunFolder } from '../../store/run-folder.js';
import { containerLines } from './container.js';

/** The bodies of two shell functions. `run_command` prepares the host, and `run_program` runs in any container. */
export function commandFunctions(plan: JobPlan, run: RunFolder, files: AttemptFiles): Record<string, string[]> {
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
    ...(settings.resumable && { LONGHAUL_WARNING: settings.resumable.signal }),
    LONGHAUL_FINISHED: `${files.stem}.finished`,
    ...(code && { LONGHAUL_CODE: [code.tree, ...code.manifest.roots].join('\n') }),
  };
  const defaults = {
    // Python holds back what it prints to a file, and metrics are read from there as they come.
    PYTHONUNBUFFERED: '1',
    // Python would otherwise add files to a pinned folder.
    ...(pinnedPaths(run.spec).length > 0 && { PYTHONDONTWRITEBYTECODE: '1' }),
    ...plan.defaults,
  };
  const { container, command } = settings;
  const [words, workDir] = [expandCommand(command, macros), workDirOf(run, plan.key)];
  const secrets = words.flatMap((word) =>
    word.flatMap((part) => (typeof part === 'object' && 'variable' in part ? part.variable : [])),
  );
  const names = [...[defaults, variables, settings.env].flatMap((some) => Object.keys(some)), ...secrets];
  const folders = [...(code?.manifest.roots ?? [run.specDir]), run.dir];
  const run_command = [
    `cd ${quote(setsUpInProject ? run.specDir : workDir)} || exit`,
    ...cwdLines(plan, inShell),
    ...Object.entries(defaults).map(([name, value]) => `[ -n "\${${name}-}" ] || export ${name}=${quote(value)}`),
    ...Object.entries(variables).map(([name, value]) => `export ${name}=${quote(value)}`),
    ...(settings.resources.nodes === undefined ? [] : ['join_nodes']),
    ...Object.entries(settings.env).map(([name, value]) => `export ${name}=${inShell(expandWord(value, macros))}`),
    ...(settings.setup === undefined ? [] : setupLines(settings.setup)),
    ...(code && (settings.cwd ?? settings.setup) !== undefined ? [enterLine(code)] : []),
    // Batch scripts often start with `cd $SLURM_SUBMIT_DIR`, which must not lead out of the frozen code.
    ...(code && settings.backend.type === 'slurm' ? [`SLURM_SUBMIT_DIR=${quote(workDir)}`] : []),
    ...(container ? containerLines(run, { ...settings, container }, { names, folders }) : ['run_program']),
  ];
  const run_program = [
    ...(code ? [`export LONGHAUL_BASH_ENV="\${BASH_ENV-}" BASH_ENV=${quote(run.path('python', 'bash_env.sh'))}`] : []),
    `export PYTHONPATH=${quote(run.path('python'))}"\${PYTHONPATH:+:$PYTHONPATH}"`,
    `exec ${words.map(inShell).join(' ')}`,
  ];
  return { run_command, run_program };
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
