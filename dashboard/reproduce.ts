import { commandFunctions } from '../activities/jobs/command.js';
import { unitOf } from '../domain/jobs/keys.js';
import { quote } from '../domain/jobs/shell.js';
import { handlerOf } from '../kinds/index.js';
import type { JobPlan } from '../kinds/job-plan.js';
import { AttemptFiles } from '../store/attempt.js';
import { asLaunched } from '../store/code/frozen.js';
import type { RunFolder } from '../store/run-folder.js';

/** With these, the new run would write over the first one's in W&B. */
const identities = ['WANDB_RUN_ID', 'LONGHAUL_WANDB_RUN'];

export function reproducedDir(run: RunFolder, unit: string): string {
  return run.path('reproduced', unit);
}

/**
 * A command for a terminal that runs a trial's jobs in turn, by the lines that their attempts' scripts have. They
 * write to a folder of their own, so the trial's outputs and records stay as they are.
 */
export async function reproduction(run: RunFolder, keys: readonly string[]): Promise<string> {
  let then = run;
  const plans: [RunFolder, JobPlan][] = [];
  for (const key of keys) {
    // A stage that was never reached goes as the one before it did.
    then = asLaunched(then, key);
    plans.push([then, await handlerOf(run).planJob(then, key)]);
  }
  const dir = quote(reproducedDir(run, unitOf(keys[0] ?? '')));
  const jobs = plans.map(([run, plan]) => ['(', ...jobLines(run, plan), ') </dev/null'].join('\n'));
  const needsLogin = plans.some(([, { settings }]) => settings.setup !== undefined);
  const script = [
    // A login shell starts PATH afresh.
    ...(needsLogin ? ['PATH=$LONGHAUL_PATH:$PATH'] : []),
    `[ ! -e ${dir} ] || mv ${dir} ${dir}.$$`,
    // After `||`, a line of `setup` that fails would not end the job.
    jobs.join('\ncode=$?; [ $code = 0 ] || exit $code\n'),
  ];
  return hereDocument(needsLogin ? 'LONGHAUL_PATH=$PATH bash -l' : 'bash', script.join('\n'));
}

function jobLines(run: RunFolder, original: JobPlan): string[] {
  const unit = unitOf(original.key);
  const [from, to] = [run.jobPath(unit), reproducedDir(run, unit)];
  const inputs = [original.paramsFile, ...Object.keys(original.files ?? {})];
  const move = (text: string): string =>
    `${text}/`.startsWith(`${from}/`) && !inputs.includes(text) ? to + text.slice(from.length) : text;
  const moveAll = (named: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries(
      Object.entries(named).flatMap(([name, text]) => (identities.includes(name) ? [] : [[name, move(text)]])),
    );

  const { settings, macros, variables, defaults, folders = [] } = original;
  const plan: JobPlan = {
    ...original,
    settings: { ...settings, resources: { ...settings.resources, nodes: undefined } },
    macros: { ...macros, named: moveAll(macros.named) },
    variables: moveAll(variables),
    defaults: moveAll(defaults),
  };
  const files = new AttemptFiles(plan.key, 1, move(run.jobPath(plan.key)));
  const { run_command: host = [], run_program: own = [] } = commandFunctions(plan, run, files);
  const interpreter = 'interpreter() { if command -v python >/dev/null; then echo python; else echo python3; fi; }';
  const needs = (lines: string[]): string[] =>
    lines.some((line) => line.includes('$(interpreter)')) ? [interpreter] : [];
  const made = `mkdir -p ${[...new Set([files.out, ...folders.map(move)])].map(quote).join(' ')} || exit`;
  if (settings.container === undefined) return [made, ...needs([...host, ...own]), ...host.slice(0, -1), ...own];
  // In a container, the host's last line runs the script that `at` names.
  const program = hereDocument('cat >"$at.sh"', [...needs(own), ...own].join('\n'));
  return [made, `at=${quote(files.stem)}`, program, ...needs(host), ...host];
}

function hereDocument(command: string, text: string): string {
  let end = 'END';
  while (text.split('\n').includes(end)) end += '_';
  return `${command} <<'${end}'\n${text}\n${end}`;
}
