import { gridOf } from '../support/lab.js';
import { useClusterLab } from './support/cluster-lab.js';
import { slurm } from './support/clusters.js';

const lab = useClusterLab(slurm());

test('a campaign tunes on this host, trains the winner on Slurm, and scores its checkpoint on this host', async () => {
  const where = '${envvar:PLACE}';
  const setup = 'PLACE=${SLURM_JOB_ID:+slurm}; PLACE=${PLACE:-local}';
  const project = lab.project((ledger) => ({
    kind: 'campaign',
    steps: [
      {
        name: 'tune',
        spec: { ...gridOf(2), setup, command: ledger.command(`tune@${where}`, { work: 'echo loss=-${params.n}' }) },
      },
      {
        name: 'train',
        inputs: { n: 'tune.best.params.n' },
        spec: {
          kind: 'job',
          backend: lab.cluster.backend,
          setup,
          command: ledger.command(`train@${where}`, { work: 'echo ${inputs.n} >${out}/last.txt' }),
        },
      },
      {
        name: 'rate',
        follows: 'train',
        inputs: { dir: 'train.out' },
        spec: {
          kind: 'eval',
          models: '${inputs.dir}/*.txt',
          setup,
          command: ledger.command(`rate@${where}`, { work: 'echo score=$(cat ${model})' }),
        },
      },
    ],
  }));

  expect(await lab.finish(project)).toMatchObject({ state: 'completed' });
  expect(project.ledger.starts()).toEqual(['tune@local', 'tune@local', 'train@slurm', 'rate@local']);
  expect(await lab.json('export', `${project.name}.rate`)).toMatchObject([{ model: 'last', metrics: { score: 2 } }]);
});
