import { parseDirectives } from '../../../domain/slurm/directives.js';
import { parseSpec } from '../../../domain/spec/index.js';

const jobsOf = (lines, spec = 'kind: job\nsbatch: a.sbatch', first = '#!/bin/bash -l') =>
  parseSpec(spec, 'a.yaml', [], (path) => (path === 'a.sbatch' ? [first, ...lines, 'run'].join('\n') : undefined)).spec
    .jobs;
const directives = (...lines) => lines.map((line) => `#SBATCH ${line}`);

test('lines are read as sbatch reads them', () => {
  const script = String.raw`#!/bin/sh
#SBATCH -p gpu -N2 # two nodes

# a comment
##SBATCH --qos=no
 #SBATCH --qos=no
#SBATCH --comment=a"b c"'\'d'\ e --time
#SBATCH 90 --exclusive
echo
#SBATCH --qos=no`;
  expect(parseDirectives(script)).toEqual([
    { name: 'partition', value: 'gpu' },
    { name: 'nodes', value: '2' },
    { name: 'comment', value: "ab c'd e" },
    { name: 'time', value: '90' },
    { name: 'exclusive' },
  ]);
});

test('they give the backend and the resources, and what has no key goes to sbatch', () => {
  const lines = directives(
    '-J mine -p gpu -A ml',
    '-c 8 --mem=16g -t 1:30 -N 2',
    '--gres=gpu:a100:4,nvme:1 -n 8 --requeue',
  );
  expect(jobsOf(lines)).toMatchObject([
    {
      command: ['/bin/bash', '-l', 'a.sbatch'],
      backend: {
        type: 'slurm',
        partition: 'gpu',
        account: 'ml',
        gpu_type: 'a100',
        srun: false,
        options: ['--gres=nvme:1', '--ntasks=8'],
      },
      resources: { cpus: 8, memory: 16_384, time: 90, nodes: 2, gpus: 4 },
    },
  ]);
});

test("the spec's own keys win", () => {
  const spec =
    'kind: job\nsbatch: a.sbatch\nbackend: {partition: short}\nresources: {memory: 1G, gpus: 1}\nresumable: true';
  const [job] = jobsOf(directives('-p gpu --mem-per-cpu=4G --gpus-per-node=8 -t 60 --signal=B:SIGTERM@300'), spec);
  expect(job).toMatchObject({
    backend: { partition: 'short', options: [] },
    resumable: { signal: 'TERM', before: 300 },
  });
  expect(job.resources).toEqual({ memory: 1024, gpus: 1, time: 3600 });
  expect(jobsOf(directives('-p gpu'), 'kind: job\nsbatch: a.sbatch\nbackend: local')[0].backend).toEqual({
    type: 'local',
  });
});

test("in a sweep the script gets the trial's values, unless args says otherwise", () => {
  const stages = "[{name: a, sbatch: a.sbatch}, {name: b, sbatch: a.sbatch, args: ['${args_no_hyphens}', 1.50]}]";
  const jobs = jobsOf([], `method: grid\nparameters: {}\nstages: ${stages}`, '#!/bin/sh');
  expect(jobs.map(({ command }) => command.slice(2))).toEqual([['${args}'], ['${args_no_hyphens}', '1.50']]);
});

test.each([
  [[directives('--array=1-4')], 'is a job array'],
  [[directives('--comment="open')], 'unclosed quote'],
  [[directives('--mem=1G stray')], `has "stray"`],
  [[directives('hetjob')], 'heterogeneous'],
  [[['#SBATCH -c 1\r']], 'dos2unix'],
  [[[], undefined, '# no first line'], 'does not start with #!'],
  [[[], 'kind: job\nsbatch: b.sbatch'], 'a.yaml:2: sbatch is not a file'],
  [[[], 'kind: job\nsbatch: a.sbatch\ncommand: ls'], 'in place of command'],
  [[[], 'kind: job\ncommand: ls\nargs: [a]'], 'is for an sbatch script'],
])('%j is refused', (given, cause) => {
  expect(() => jobsOf(...given)).toThrow(cause);
});
