import { literal } from '../jobs/macros.js';
import { formatDirective, parseDirectives, type Directive } from '../slurm/directives.js';
import { parseGenericResources, parseSlurmSize, parseSlurmTime } from '../slurm/job-record.js';
import { isMap, type Value, type ValueMap } from '../values.js';
import { FieldError, readText } from './fields.js';
import { readCommand } from './job-settings.js';
import type { KeyPath, Problem } from './problems.js';
import { longestSeconds } from './units.js';

/** Gives the text of a file that a spec names, if it is there. */
export type ReadFile = (path: string, what?: 'spec') => string | undefined;

/** Longhaul names, follows and continues the job itself. */
const dropped = ['job-name', 'requeue', 'no-requeue', 'wait', 'parsable', 'quiet', 'signal', 'chdir'];

/** The options that each key of `resources` replaces. */
const rivals: Record<string, RegExp> = {
  cpus: /^cpus-per-(task|gpu)$/,
  gpus: /^gpus(-per-\w+)?$/,
  memory: /^mem(-per-\w+)?$/,
  nodes: /^nodes$/,
  time: /^time$/,
};

/** The spec with each `sbatch` written out as the command, backend and resources that it stands for. */
export function expandBatchScripts(document: ValueMap, read: ReadFile): { expanded: ValueMap; problems: Problem[] } {
  const problems: Problem[] = [];
  const kind = document.kind ?? 'sweep';
  const args = typeof kind === 'string' && kind.toLowerCase() === 'sweep' ? ['${args}'] : [];
  const expand = (job: Value, path: KeyPath): Value => {
    if (!isMap(job)) return job;
    const { sbatch = null, args: own = null, ...rest } = job;
    try {
      if (sbatch === null && own !== null)
        problems.push({ path: [...path, 'args'], message: 'is for an sbatch script. Put the arguments in command.' });
      if (sbatch === null) return job;
      if ((rest.command ?? rest.program ?? null) !== null)
        throw new FieldError('stands in place of command and program. Remove one of them.');
      return withScript(rest, document, readText(sbatch), own === null ? args : readCommand(own), read);
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      problems.push({ path: [...path, 'sbatch'], message: error.message });
      return job;
    }
  };
  const parts = Object.entries(document).map(([key, value]): [string, Value] => {
    if (key === 'stages' && Array.isArray(value))
      return [key, value.map((stage, index) => expand(stage, [key, index]))];
    return [key, ['probe', 'train', 'match'].includes(key) ? expand(value, [key]) : value];
  });
  return { expanded: expand(Object.fromEntries(parts), []) as ValueMap, problems };
}

function withScript(job: ValueMap, top: ValueMap, path: string, args: string[], read: ReadFile): ValueMap {
  const script = read(path);
  if (script === undefined) throw new FieldError("is not a file. Give the batch script's path from the spec's folder.");
  if (script.includes('\r\n'))
    throw new FieldError('has Windows line ends, which a shell cannot run. Convert it with dos2unix.');
  const interpreter = /^#!\s*(\S+)[ \t]*(.*?)\s*$/m
    .exec(script.split('\n', 1)[0] ?? '')
    ?.slice(1)
    .filter(Boolean);
  if (interpreter === undefined) throw new FieldError('does not start with #!. Make its first line #!/bin/bash.');
  const all = parseDirectives(script);
  if (all.some(({ name }) => name === 'array'))
    throw new FieldError('is a job array. Remove --array, and let the sweep pass each trial its values.');

  const written = { ...mapOf(top.resources), ...mapOf(job.resources) };
  const backend = job.backend ?? top.backend ?? 'slurm';
  const own = isMap(backend) ? { type: 'slurm', ...mapOf(backend) } : { type: backend };
  const isReplaced = ({ name }: Directive): boolean =>
    dropped.includes(name) || Object.keys(written).some((key) => rivals[key]?.test(name));
  const { settings, resources, options } = translate(all.filter((one) => !isReplaced(one)));
  const slurm = { srun: false, ...settings, ...own, options: [...options, ...[mapOf(own).options ?? []].flat()] };
  const [cwd, signal] = ['chdir', 'signal'].map((wanted) => all.findLast(({ name }) => name === wanted)?.value);
  const resumable = job.resumable ?? top.resumable;
  return {
    ...(cwd !== undefined && top.cwd === undefined && { cwd: literal(cwd) }),
    ...job,
    sbatch: path,
    command: [...interpreter.map(literal), literal(path), ...args],
    backend: readText(own.type).toLowerCase() === 'slurm' ? slurm : own,
    resources: { ...resources, ...written },
    ...(signal &&
      (resumable === true || isMap(resumable ?? null)) && { resumable: { ...warningOf(signal), ...mapOf(resumable) } }),
  };
}

/** What the spec has a key for becomes that key. The rest goes to sbatch as it is. */
function translate(directives: readonly Directive[]): { settings: ValueMap; resources: ValueMap; options: string[] } {
  const [settings, resources, options]: [ValueMap, ValueMap, Map<string, string>] = [{}, {}, new Map<string, string>()];
  for (const directive of directives) {
    const { name, value = '' } = directive;
    const [seconds = Infinity, mebibytes] = [parseSlurmTime(value), parseSlurmSize(value.toUpperCase())];
    const gpu = name === 'gres' ? parseGenericResources(value).filter(({ name }) => name === 'gpu') : [];
    if (['partition', 'account', 'qos', 'constraint'].includes(name)) settings[name] = value;
    else if (name === 'cpus-per-task') resources.cpus = value;
    else if (name === 'nodes' && /^(\d+)(-\1)?$/.test(value)) resources.nodes = parseInt(value);
    else if (name === 'time' && seconds <= longestSeconds) resources.time = `${seconds}s`;
    else if (name === 'mem' && mebibytes > 0) resources.memory = `${mebibytes}MB`;
    else if (gpu[0] && gpu.length === 1) {
      resources.gpus = gpu[0].count;
      settings.gpu_type = gpu[0].type ?? null;
      const others = value.split(',').filter((resource) => !/^gpu(:|$)/.test(resource));
      if (others.length > 0) options.set(name, `--gres=${others.join()}`);
    } else options.set(name, formatDirective(directive));
  }
  return { settings, resources, options: [...options.values()] };
}

/** From `B:USR1@120`. Slurm's own default is a minute. */
function warningOf(written: string): ValueMap {
  const [, signal = '', seconds = 60] = /^(?:[RB]+:)*([^@]*)(?:@(\d+))?$/.exec(written) ?? [];
  return { signal: { 1: 'HUP', 10: 'USR1', 12: 'USR2', 15: 'TERM' }[signal] ?? signal, before: `${seconds}s` };
}

/** A key that is left empty says nothing. */
function mapOf(value: Value | undefined): ValueMap {
  return value !== undefined && isMap(value)
    ? Object.fromEntries(Object.entries(value).filter(([, item]) => item !== null))
    : {};
}
