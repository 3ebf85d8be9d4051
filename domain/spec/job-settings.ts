import { z } from 'zod';
import { macroProblem } from '../jobs/macros.js';
import { defaultMaxRestarts } from '../jobs/policy.js';
import { isMap, type Value } from '../values.js';
import { backendSettings, type BackendSettings } from './backend.js';
import { splitCommandLine } from './command-line.js';
import { field, listOf, oneOf, readText, real, section, text, wholeNumber } from './fields.js';
import { metricsPath, metricsPattern } from './metric-sources.js';
import type { KeyPath, Problem } from './problems.js';
import { duration, size, timeLimit } from './units.js';

/** A path that stays inside the folder that it starts from. */
export const innerPath = text.refine(
  (path) => path !== '' && !path.startsWith('/') && !path.split('/').includes('..') && !path.includes('${'),
  'must be a relative path, with no ".." and no macro.',
);

const environment = z.record(z.string(), field(readEnvironmentValue)).superRefine((variables, context) => {
  for (const name of Object.keys(variables).filter((name) => !/^[A-Za-z_]\w*$/.test(name))) {
    context.addIssue({ code: 'custom', path: [name], message: 'is not a variable name. Use letters, digits and "_".' });
  }
});

const resources = section({
  cpus: wholeNumber(1).optional(),
  gpus: real
    .refine((gpus) => gpus >= 0 && (gpus < 1 || Number.isInteger(gpus)), 'must be whole, or a fraction of one GPU.')
    .optional(),
  memory: size.optional(),
  nodes: wholeNumber(1).optional(),
  time: timeLimit.optional(),
});

const signal = z.preprocess(
  (name) => (typeof name === 'string' ? name.replace(/^sig/i, '') : name),
  oneOf(['USR1', 'USR2', 'TERM', 'HUP']),
);
const resumable = section({
  signal: signal.optional(),
  before: duration.optional(),
  max_restarts: wholeNumber(0, 1000).optional(),
});

const container = section({
  image: text.refine((image) => /^[^-]/.test(image), 'must name an image, such as image.sif.'),
  binds: listOf(text).default([]),
  options: listOf(text).default([]),
});

export type Container = z.output<typeof container>;

/** The keys that may stand at the top of a spec as defaults, or in any stage or phase. */
export const jobKeys = {
  command: field(readCommand).optional(),
  sbatch: text.optional(),
  args: field(readCommand).optional(),
  container: z.preprocess((value) => (isMap(value) ? value : { image: value }), container).optional(),
  cwd: text.refine((path) => path !== '', 'is empty. Name a folder, or remove it.').optional(),
  setup: listOf(text)
    .transform((lines) => lines.join('\n'))
    .optional(),
  env: environment.optional(),
  backend: backendSettings.optional(),
  resources: resources.optional(),
  timeout: timeLimit.optional(),
  grace: duration.optional(),
  retries: wholeNumber(0, 1000).optional(),
  grow_memory: real.refine((factor) => factor > 1, 'must be a factor above 1, such as 2.').optional(),
  resumable: z
    .preprocess((value) => (value === true ? {} : value === false ? null : value), resumable.nullable())
    .optional(),
  outputs: listOf(innerPath).optional(),
  metrics_from: listOf(metricsPath).optional(),
  metrics_pattern: listOf(metricsPattern).optional(),
  pin: listOf(text).optional(),
  snapshot: listOf(innerPath).optional(),
};

export type WrittenJob = Omit<z.output<z.ZodObject<typeof jobKeys>>, 'snapshot'> & { snapshot?: string[] | boolean };

/** Memory is in mebibytes, and every time in seconds. */
export type Resources = z.output<typeof resources>;

/** One kind of job with every default filled in. Times are in seconds. */
export interface JobSettings {
  command: string[];
  /** The command runs the script that `sbatch` names, whose #SBATCH lines are in these settings. */
  isBatchScript?: boolean;
  container?: Container;
  cwd?: string;
  setup?: string;
  env: Record<string, string>;
  backend: BackendSettings;
  resources: Resources;
  timeout?: number;
  /** From TERM to KILL. */
  grace: number;
  retries: number;
  growMemory?: number;
  resumable?: { signal: string; before: number; maxRestarts: number };
  outputs: string[];
  metricsFrom: string[];
  metricsPatterns: string[];
  pin: string[];
  snapshot: string[];
}

export function resolveJob(defaults: WrittenJob, own: WrittenJob = {}): JobSettings {
  const job = { ...defaults, ...own };
  const resources = { ...defaults.resources, ...own.resources };
  const {
    signal = 'USR1',
    before = Math.min(120, (resources.time ?? Infinity) / 4),
    max_restarts = defaultMaxRestarts,
  } = job.resumable ?? {};
  return {
    command: job.command ?? [],
    isBatchScript: (own.command ? own : defaults).sbatch !== undefined || undefined,
    container: job.container,
    cwd: job.cwd,
    setup: job.setup,
    env: { ...defaults.env, ...own.env },
    backend: job.backend ?? { type: 'local' },
    resources,
    timeout: job.timeout,
    grace: job.grace ?? 10,
    retries: job.retries ?? 0,
    growMemory: job.grow_memory,
    resumable: job.resumable ? { signal, before, maxRestarts: max_restarts } : undefined,
    outputs: job.outputs ?? [],
    metricsFrom: job.metrics_from ?? [],
    metricsPatterns: job.metrics_pattern ?? [],
    pin: [...(defaults.pin ?? []), ...(own.pin ?? [])],
    snapshot: [defaults.snapshot, own.snapshot].flatMap((paths) => (Array.isArray(paths) ? paths : [])),
  };
}

/** For a job that is one of many: a file that they all write would give each the others' numbers. */
export function sharedFileProblems({ metricsFrom }: JobSettings, path: KeyPath): Problem[] {
  const shared = metricsFrom.filter((file) => file.startsWith('${spec_dir}') && file.lastIndexOf('${') === 0);
  return shared.map((file) => ({
    path: [...path, 'metrics_from'],
    message: `names ${file} for every job, so each would read the others' numbers. Set "cwd: \${out}", and name the file from there.`,
  }));
}

/** What is wrong with the job written at `path`, which may use `macros` beside those that every job has. */
export function jobProblems(job: JobSettings, path: KeyPath, macros: readonly string[]): Problem[] {
  const { command, cwd, metricsFrom, env, backend, resumable, resources, growMemory } = job;
  const checks: [KeyPath, (string | false)?][] = [
    [['command'], command.length === 0 && 'is missing. Add one, such as command: [python, train.py].'],
    ...command.map((word, index): [KeyPath, string?] => [['command', index], macroProblem(word, macros, 'command')]),
    ...Object.entries(env).map(([name, value]): [KeyPath, string?] => [
      ['env', name],
      macroProblem(value, macros, 'word'),
    ]),
    [['cwd'], cwd && macroProblem(cwd, macros, 'word')],
    ...metricsFrom.map((file): [KeyPath, string?] => [['metrics_from'], macroProblem(file, macros, 'word')]),
    [
      ['resumable', 'before'],
      resumable && resumable.before >= (resources.time ?? Infinity) && 'must be shorter than resources.time.',
    ],
    [
      ['resources', 'nodes'],
      (resources.nodes ?? 1) > 1 && backend.type !== 'slurm' && 'can be more than 1 only with backend: slurm.',
    ],
    [
      ['container'],
      job.container && backend.type === 'kubernetes' && 'is for Apptainer. On Kubernetes, set backend.image.',
    ],
    [
      ['grow_memory'],
      growMemory !== undefined && resources.memory === undefined && 'needs resources.memory to grow from. Add it.',
    ],
  ];
  return checks.flatMap(([key, message]) => (message ? [{ path: [...path, ...key], message }] : []));
}

export function readCommand(value: Value): string[] {
  return Array.isArray(value) ? value.map(readEnvironmentValue) : splitCommandLine(readText(value));
}

function readEnvironmentValue(value: Value): string {
  if (value === null) return '';
  return typeof value === 'boolean' ? String(value) : readText(value);
}
