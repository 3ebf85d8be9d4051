import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { expandCommand, showWord } from '../../../domain/jobs/macros.js';
import { parseJobRecords, parseSlurmTime } from '../../../domain/slurm/job-record.js';
import { formatJobSpec, jobSpecOf } from '../../../domain/slurm/job-spec.js';
import { parseSpec } from '../../../domain/spec/index.js';
import { anyText, check } from '../../support/values.js';

function specOf(lines, launch) {
  const [job] = parseJobRecords(['JobId=7 JobName=my job Partition=evil', ...lines].join('\n   '));
  return jobSpecOf(job, { command: ['train'], isBatchScript: false, folder: '/work', ...launch });
}

test('everything that the job asked for is carried over, and text inside a value is only text', () => {
  const spec = specOf([
    'Priority=1 Nice=0 Account=lab@a100 QOS=long',
    'RunTime=INVALID TimeLimit=1-02:30:00 TimeMin=N/A',
    'Partition=gpu,spare AllocNode:Sid=login:42',
    'NumNodes=2-4 NumCPUs=24 NumTasks=8 CPUs/Task=3 ReqB:S:C:T=0:0:*:*',
    'MinCPUsNode=3 MinMemoryCPU=1G MinTmpDiskNode=0',
    'Features=ib&a100 DelayBoot=00:00:00',
    'WorkDir=/my work',
    'Comment=see Account=evil\nStdOut=/evil',
    'StdErr=/my logs/a QOS=b.err',
    'StdOut=/my logs/a.out',
    'TresPerNode=gres/nvme:1,gres/gpu:a100:4',
  ]);
  expect(spec).toEqual({
    kind: 'job',
    name: 'my job Partition=evil',
    command: ['train'],
    setup: "cd '/my work'",
    backend: {
      ...{ type: 'slurm', partition: 'gpu,spare', account: 'lab@a100', qos: 'long', constraint: 'ib&a100' },
      ...{ gpu_type: 'a100', srun: false },
      options: ['--ntasks=8', '--gres=nvme:1', '--output=/my logs/a.out', '--error=/my logs/a QOS=b.err'],
    },
    resources: { nodes: 2, cpus: 3, gpus: 4, memory: '12GB', time: '1d2h30m' },
    resumable: true,
  });
});

test.each([
  ['Gres=gpu:4 Reservation=(null)', 4, undefined],
  ['TresPerNode=gpu:1', 1, undefined],
  ['TresPerNode=gpu:rtx2080,gg:g0', 1, 'rtx2080'],
  ['TresPerNode=gres:gpu:4', 4, undefined],
  ['TresPerNode=gres:gpu', 1, undefined],
  ['TresPerNode=gres/gpu:2080ti:2', 2, '2080ti'],
  ['TresPerJob=gres/gpu:8', 4, undefined],
  ['TresPerTask=cpu=8,gres/gpu=1', 3, undefined],
  ['ReqTRES=cpu=8,mem=1G,gres/gpu=2', 1, undefined],
  ['Gres=(null) Reservation=(null)', undefined, undefined],
])('%s on two nodes is %s GPUs a node, of type %s', (line, gpus, type) => {
  expect(specOf(['NumNodes=2 NumTasks=6', line])).toMatchObject({ resources: { gpus }, backend: { gpu_type: type } });
});

test.each([
  ['5', 300],
  ['5:30', 330],
  ['01:05:30', 3930],
  ['2-3', 183_600],
  ['2-3:04', 183_840],
  ['2-03:04:05', 183_845],
  ...['UNLIMITED', 'INVALID', 'Partition_Limit', 'NOT_SET', '0', '-1'].map((word) => [word, undefined]),
])('the time %s is %s seconds', (written, seconds) => {
  expect(parseSlurmTime(written)).toBe(seconds);
});

test('where Slurm shows no number of tasks, it follows from the CPUs', () => {
  expect(specOf(['NumNodes=1 NumCPUs=10 CPUs/Task=2']).backend.options).toEqual(['--ntasks=5']);
});

test("a command may use macros, but a shell's own ${...} stays the shell's", () => {
  expect(specOf([], { command: ['${out}', '${HOME}'] }).command).toEqual(['${out}', '$${HOME}']);
  expect(specOf([], { command: ['${out}'], isBatchScript: true }).command).toEqual(['$${out}']);
});

test('several jobs are told apart, and an old Slurm’s Name is read', () => {
  const jobs = parseJobRecords(
    'JobId=1 Name=old\n\t Account=none\n\nJobId=3 ArrayJobId=2 JobName=new\n   QOS=(null)\n\n',
  );
  expect(jobs).toEqual([
    { JobId: '1', JobName: 'old', Account: 'none' },
    { JobId: '3', ArrayJobId: '2', JobName: 'new' },
  ]);
});

test("the spec of any job is valid, and gives back the job's own command, memory and time", () => {
  const [memory, minutes] = [fc.integer({ min: 1, max: 4e6 }), fc.integer({ min: 1, max: 500_000 })];
  check(anyText, fc.array(anyText), memory, minutes, (JobName, args, memory, minutes) => {
    const command = ['sh', ...args];
    const job = { JobName, MinMemoryNode: `${memory}M`, TimeLimit: `${minutes}` };
    const text = formatJobSpec(jobSpecOf(job, { command, isBatchScript: true, folder: '/work' }));
    const settings = parseSpec(text, 'spec.yaml').spec.job;
    const words = expandCommand(settings.command, { params: {}, named: {} });
    expect(words.map((word) => showWord(word, 'python', {}))).toEqual(command);
    expect(settings.resources).toMatchObject({ memory, time: minutes * 60 });
  });
});
