import fc from 'fast-check';
import { QueueFull, Refusal } from '../../../activities/backends/backend.js';
import { explainSubmit } from '../../../activities/backends/htcondor/submit-file.js';
import { explainCreate } from '../../../activities/backends/kubernetes/refusals.js';
import { CallError } from '../../../activities/backends/scheduler/scheduler.js';
import { explainSbatch } from '../../../activities/backends/slurm/refusals.js';
import { anyText, check } from '../../support/values.js';

const complaints = [
  [explainSbatch, 'sbatch: error: Socket timed out on send/recv operation', CallError],
  [explainSbatch, 'sbatch: error: AssocMaxSubmitJobLimit', QueueFull],
  [explainSbatch, 'sbatch: error: invalid partition specified: x', Refusal],
  [explainSubmit, 'ERROR: Failed to connect to local queue manager', CallError],
  [explainSubmit, 'Number of submitted jobs would exceed MAX_JOBS_PER_OWNER', QueueFull],
  [explainSubmit, 'ERROR: Parse error in expression', Refusal],
  [explainCreate, 'The connection to the server was refused', CallError],
  [explainCreate, 'Error from server (Forbidden): status unknown for quota: q', CallError],
  [explainCreate, 'Error from server (NotFound): namespaces "x" not found', Refusal],
  [explainCreate, 'Error from server (Forbidden): jobs.batch is forbidden', Refusal],
];

test("a complaint means the same among a site's own lines, and reaches the user in full", () => {
  check(fc.constantFrom(...complaints), anyText, anyText, ([explain, complaint, kind], before, after) => {
    const message = `${before}; ${complaint}; ${after}`;
    const explained = explain(new CallError(message, true));
    expect(explained.constructor).toBe(kind);
    expect(explained.message).toContain(`${before}; ${complaint}`);
  });
});

test('a command that was cut off is never a refusal, whatever it had printed', () => {
  check(fc.constantFrom(...complaints), anyText, ([explain, complaint], rest) => {
    expect(explain(new CallError(complaint + rest, false))).not.toBeInstanceOf(Refusal);
  });
});

test('a job waits for a quota unless it asks for more than the whole of one, in whatever units', () => {
  const spellings = {
    'requests.cpu': [(cores) => `${cores}`, (cores) => `${cores * 1000}m`],
    'limits.memory': [(size) => `${size}Gi`, (size) => `${size * 1024}Mi`, (size) => `${size * 2 ** 30}`],
    'requests.nvidia.com/gpu': [String],
  };
  const amount = fc.record({ value: fc.nat(9), form: fc.nat() });
  const resource = fc.record({
    name: fc.constantFrom(...Object.keys(spellings)),
    requested: amount,
    used: amount,
    limited: amount,
  });
  check(fc.uniqueArray(resource, { selector: ({ name }) => name, minLength: 1 }), (resources) => {
    const write = (name, { value, form }) => `${name}=${spellings[name][form % spellings[name].length](value)}`;
    const lists = ['requested', 'used', 'limited'].map(
      (list) => `${list}: ${resources.map((one) => write(one.name, one[list])).join()}`,
    );
    const explained = explainCreate(new CallError(`(Forbidden): exceeded quota: q, ${lists.join(', ')}`, true));
    const canNeverFit = resources.some(({ requested, limited }) => requested.value > limited.value);
    expect(explained.constructor).toBe(canNeverFit ? Refusal : QueueFull);
  });
});
