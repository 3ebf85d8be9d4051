import fc from 'fast-check';
import { submitFile } from '../../../activities/backends/htcondor/submit-file.js';
import { parseList } from '../../../activities/backends/kubernetes/objects.js';
import { largestArray, sbatchArguments } from '../../../activities/backends/slurm/sbatch.js';
import { parseSacct } from '../../../activities/backends/slurm/squeue.js';
import { checkSpec } from '../../../domain/spec/index.js';
import { anyText, checkBriefly, madeOf } from '../../support/values.js';

function batchWith(backend, resources = {}) {
  const { job } = checkSpec({ kind: 'job', command: ['true'], backend, resources }, 'spec');
  return { name: 'lh-batch', attempts: [{}], settings: job };
}

/** The "new syntax" of condor_submit's manual: either quote is escaped by doubling it. */
function condorWords(written) {
  expect(written).toMatch(/^"([^"]|"")*"$/);
  const words = written
    .slice(1, -1)
    .replaceAll('""', '"')
    .match(/(?:'[^']*'|[^ \t'])+/g);
  return words.map((word) => word.replace(/'((?:[^']|'')*)'/g, (_, inner) => inner.replaceAll("''", "'")));
}

test("any words come out of HTCondor's arguments as they went in", () => {
  const batch = batchWith('htcondor');
  checkBriefly(fc.array(madeOf(...'\'" \t\\aé')), (stubArguments) => {
    const file = submitFile(batch, { runId: 'id', environmentFile: 'env', stubArguments });
    expect(condorWords(/^arguments = (.*)$/m.exec(file)[1]).slice(3, -2)).toEqual(stubArguments);
  });
});

test('an option of sbatch arrives as one argument, whether it is written with = or as after #SBATCH', () => {
  const value = fc.stringMatching(/^[a-z%][a-z =,'"$-]*$/);
  const gap = fc.constantFrom(' ', '   ', '\t');
  checkBriefly(value, gap, (value, gap) => {
    const options = [`--comment=${value}`, `--comment${gap}${value}`, `-C${gap}${value}`];
    expect(sbatchArguments(batchWith({ type: 'slurm', options })).slice(-6, -3)).toEqual([
      options[0],
      options[0],
      `-C${value}`,
    ]);
    for (const own of ['--job-name', '--array', '-J', '-a'])
      expect(() => batchWith({ type: 'slurm', options: [own + gap + value] })).toThrow('is set by Longhaul');
  });
});

test("sbatch gets one --gres, with all of the user's resources, and with our GPUs unless the user names some", () => {
  const resource = fc.constantFrom('nvme:1', 'gpumem:10G', 'shard:2', 'gpu', 'gpu:a100:2');
  checkBriefly(
    fc.array(fc.array(resource, { minLength: 1, maxLength: 3 }), { maxLength: 3 }),
    fc.nat(8),
    (lists, gpus) => {
      const options = lists.map((list) => `--gres=${list.join()}`);
      const given = sbatchArguments(batchWith({ type: 'slurm', options }, { gpus })).filter((word) =>
        /^--gres/.test(word),
      );
      const asked = lists.flat();
      const all =
        gpus === 0 || asked.includes('gpu') || asked.includes('gpu:a100:2') ? asked : [`gpu:${gpus}`, ...asked];
      expect(given).toEqual(all.length > 0 ? [`--gres=${all.join()}`] : []);
    },
  );
});

test("the largest array is within both of Slurm's limits, wherever they stand", () => {
  checkBriefly(fc.nat(1e6), fc.option(fc.nat(1e6)), fc.boolean(), (size, tasks, isReversed) => {
    const lines = [
      `MaxArraySize            = ${size}`,
      'MaxJobCount             = 3',
      `SchedulerParameters     = bf_max_job_array_resv=2${tasks === null ? '' : `,max_array_tasks=${tasks}`},defer`,
    ];
    const config = (isReversed ? lines.reverse() : lines).join('\n');
    expect(largestArray(config)).toBe(Math.min(size, tasks ?? size) || 1);
  });
});

test("sacct's rows give each ended job its cause, and say nothing of the others", () => {
  const ended = {
    COMPLETED: undefined,
    'CANCELLED by 1000': undefined,
    TIMEOUT: 'wall-limit',
    OUT_OF_MEMORY: 'out-of-memory',
    PREEMPTED: 'preempted',
  };
  const state = fc.constantFrom(...Object.keys(ended), 'RUNNING', 'PENDING', 'REQUEUED');
  checkBriefly(fc.dictionary(fc.stringMatching(/^\d+(_\d+)?$/), state), (states) => {
    const rows = Object.entries(states);
    const read = parseSacct(rows.map((row) => `${row.join('|')}\n`).join(''));
    expect([...read].map(([id, { cause }]) => [id, cause])).toEqual(
      rows.filter(([, state]) => state in ended).map(([id, state]) => [id, ended[state]]),
    );
  });
});

test("kubectl's list is read whole, and one that is cut short is an error", () => {
  checkBriefly(fc.array(anyText), fc.nat(), (names, cut) => {
    const items = names.map((name) => ({ metadata: { name } }));
    const output = JSON.stringify({ apiVersion: 'v1', items, kind: 'List' }, null, 4);
    expect(parseList(output)).toEqual(items);
    expect(() => parseList(output.slice(0, cut % output.length))).toThrow();
  });
});
