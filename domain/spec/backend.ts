import { z } from 'zod';
import { isMap, type Value } from '../values.js';
import { field, FieldError, flag, listOf, oneOf, readText, section, text } from './fields.js';
import { duration, timeLimit } from './units.js';

export type Json = string | number | boolean | null | Json[] | JsonMap;
export type JsonMap = { [key: string]: Json };

const backendTypes = ['local', 'slurm', 'htcondor', 'kubernetes'] as const;

const line = field(readLine);
const absolutePath = line.refine((path) => path.startsWith('/'), 'must be an absolute path.');

/** How a scheduler is spoken to. Times are in seconds. */
const paceKeys = {
  poll: timeLimit.default(2),
  submit_gap: duration.default(1),
  command_timeout: timeLimit.default(60),
  lag: duration.optional(),
};

const ownSlurmOptions = /^(-[JaWMQ]|--(job-name|array|wrap|wait|requeue|clusters?|test-only|quiet)(=|\s|$))/;
const ownHtcondorCommands =
  /^(executable|arguments|queue|initial_?dir|(max_)?(materialize|idle)|max_retries|(my\.|\+)longhaul.*)$/i;
const setByLonghaul = 'is set by Longhaul, which finds and follows its jobs by it. Remove it.';

const slurmOption = line
  .refine((option) => option.startsWith('-'), 'must be one whole option of sbatch, such as --mail-type=END.')
  .refine((option) => !ownSlurmOptions.test(option), setByLonghaul)
  // As it would be written after #SBATCH.
  .transform((option) => option.replace(/^(--[\w-]+)\s+/, '$1=').replace(/^(-\w)\s+/, '$1'));

const submitCommands = z.record(z.string(), line).superRefine((commands, context) => {
  for (const name of Object.keys(commands)) {
    const message = /^\+?[\w.]+$/.test(name) ? ownHtcondorCommands.test(name) && setByLonghaul : 'is not a command.';
    if (message) context.addIssue({ code: 'custom', path: [name], message });
  }
});

const volume = section({
  claim: line.optional(),
  host_path: absolutePath.optional(),
  mount_path: absolutePath.optional(),
  sub_path: line.optional(),
}).refine(
  ({ claim, host_path }) => (claim === undefined) !== (host_path === undefined),
  'needs either claim or host_path.',
);

export const settingsByType = {
  local: section({ type: z.literal('local') }),
  slurm: section({
    type: z.literal('slurm'),
    partition: line.optional(),
    account: line.optional(),
    qos: line.optional(),
    constraint: line.optional(),
    gpu_type: line.optional(),
    srun: flag.default(true),
    options: listOf(slurmOption).default([]),
    ...paceKeys,
  }),
  htcondor: section({
    type: z.literal('htcondor'),
    requirements: text.transform((expression) => expression.trim().replace(/\s*[\r\n]\s*/g, ' ')).optional(),
    options: submitCommands.default({}),
    elastic: flag.default(false),
    ...paceKeys,
  }),
  kubernetes: section({
    type: z.literal('kubernetes'),
    image: line.optional(),
    namespace: line.optional(),
    context: line.optional(),
    volume: volume.optional(),
    gpu_resource: line.default('nvidia.com/gpu'),
    pod: field(readJsonMap).default({}),
    elastic: flag.default(false),
    ...paceKeys,
  }),
};

export type BackendSettings = z.output<(typeof settingsByType)[keyof typeof settingsByType]>;
export type SlurmSettings = z.output<typeof settingsByType.slurm>;
export type HtcondorSettings = z.output<typeof settingsByType.htcondor>;
export type KubernetesSettings = z.output<typeof settingsByType.kubernetes>;
export type SchedulerSettings = Exclude<BackendSettings, { type: 'local' }>;

/** A backend's name alone, or a map of its `type` and settings. */
export const backendSettings: z.ZodType<BackendSettings> = z
  .preprocess((value) => (isMap(value) ? value : { type: value }), z.looseObject({ type: oneOf(backendTypes) }))
  .transform((settings, context) => {
    const parsed = settingsByType[settings.type].safeParse(settings);
    for (const { path, message } of parsed.error?.issues ?? []) context.addIssue({ code: 'custom', path, message });
    return parsed.data ?? z.NEVER;
  })
  .meta({ properties: undefined, required: undefined, allOf: [{ $ref: '#/definitions/backend' }] });

function readLine(value: Value): string {
  const written = typeof value === 'boolean' ? String(value) : readText(value);
  if (/[\r\n]|\\\s*$/.test(written)) throw new FieldError('must be one line, with no backslash at its end.');
  return written;
}

function readJsonMap(value: Value): JsonMap {
  if (!isMap(value)) throw new FieldError("must be a map of a pod's fields, such as {nodeSelector: {gpu: a100}}.");
  const written = JSON.stringify(value, (_, item: unknown) => (typeof item === 'bigint' ? Number(item) : item));
  return JSON.parse(written) as JsonMap;
}
