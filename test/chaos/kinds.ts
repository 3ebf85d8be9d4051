import { gridOf } from '../support/lab.js';
import { modelFiles } from '../support/league.js';

/** A command whose id in the ledger is its job's key and attempt, after its step's name if it has one. */
function noted(ledger, work, ...args) {
  const script = 'key=$${LONGHAUL_OUT##*/jobs/}; exec "$1" "$2" "$3" "$4" "$STEP$${key%/out}#$LONGHAUL_ATTEMPT" "$6"';
  return ['sh', '-c', script, 'sh', ...ledger.command('', { work }), ...args];
}

/** The jobs outlast a full disk, so that any failure is Longhaul's. */
const patiently = (write) => `until ${write}; do sleep 0.1; done 2>/dev/null`;

/**
 * Specs of each kind, with the jobs that each must run, how many it may run at once, and the results it must have.
 * `wait` is the shell text with which a job passes its time.
 */
export function kindsOfRun({ size, wait, retries }) {
  const after = (write) => `${wait}; ${patiently(write)}`;
  const models = { models: 'models/*.txt', settle: 0, concurrency: 2, retries };
  return {
    sweep: {
      jobs: size * 4,
      mostAtOnce: { train: 2, solve: 3 },
      results: { counts: { completed: size }, best: { value: 1 } },
      spec: (ledger) => ({
        ...gridOf(size),
        concurrency: 2,
        retries,
        stages: [
          { name: 'train', command: noted(ledger, after('touch $2/a.case $2/b.case'), '${trial_dir}') },
          { name: 'solve', for_each: '*.case', concurrency: 3, command: noted(ledger, after('true')) },
          { name: 'score', command: noted(ledger, patiently('echo loss=1')) },
        ],
      }),
    },
    'probe-train': {
      jobs: 2,
      mostAtOnce: { '': 1 },
      results: { steps: [{ metrics: { seconds_per_update: 1 } }, { metrics: { loss: 1 } }] },
      spec: (ledger) => ({
        kind: 'probe-train',
        budget: '10h',
        probe: { command: noted(ledger, after('echo seconds_per_update=1')), retries },
        train: { command: noted(ledger, after('echo loss=1')), retries },
      }),
    },
    job: {
      jobs: 1,
      mostAtOnce: { '': 1 },
      results: { steps: [{ metrics: { loss: 1 } }] },
      spec: (ledger) => ({ kind: 'job', command: noted(ledger, after('echo loss=1')), retries }),
    },
    zoo: {
      jobs: size * 2,
      mostAtOnce: { '': 2 },
      results: { games: size * 2, pairs: { played: size, failed: 0 } },
      files: modelFiles(1, 2, 3),
      spec: (ledger) => ({
        kind: 'zoo',
        ...models,
        max_games: size * 2,
        seed: 1,
        match: { games: 1, command: noted(ledger, after(`echo '{"result": 1}' >$2/games.jsonl`), '${out}') },
      }),
    },
    eval: {
      jobs: size,
      mostAtOnce: { '': 2 },
      results: { counts: { completed: size } },
      files: modelFiles(...Array(size).keys()),
      spec: (ledger) => ({ kind: 'eval', ...models, command: noted(ledger, after('echo score=1')) }),
    },
    campaign: {
      jobs: 6,
      mostAtOnce: { 'tune/': 2, 'rate/': 2 },
      results: {
        steps: [
          { state: 'completed' },
          { state: 'completed', inputs: { n: { value: 1n } } },
          { state: 'completed', result: 'score=2 by 2' },
          { state: 'completed', result: 'tested=2' },
        ],
      },
      spec(ledger) {
        const step = (name, work, arg, spec, links) => ({
          name,
          spec: { retries, env: { STEP: `${name}/` }, command: noted(ledger, after(work), arg), ...spec },
          ...links,
        });
        const rate = { kind: 'eval', ...models, settle: '1h', models: '${inputs.dir}/*.txt', metric: 'score' };
        return {
          kind: 'campaign',
          steps: [
            step('tune', 'echo loss=$2', '${params.n}', { ...gridOf(2), concurrency: 2 }),
            step(
              'train',
              'cd $LONGHAUL_OUT && echo 1 >$2.txt && echo 2 >2.txt',
              '${inputs.n}',
              { kind: 'job' },
              { inputs: { n: 'tune.best.params.n' } },
            ),
            step('rate', 'echo score=$(cat $2)', '${model}', rate, { follows: 'train', inputs: { dir: 'train.out' } }),
            step(
              'test',
              'echo tested=$(cat $2)',
              '${inputs.model}',
              { kind: 'job' },
              { inputs: { model: 'rate.best.path' } },
            ),
          ],
        };
      },
    },
  };
}

/** Its jobs end while the step that launched them is still there to say so. */
export const briefSweep = {
  jobs: 24,
  mostAtOnce: { '': 2 },
  results: { counts: { completed: 24 } },
  spec: (ledger) => ({
    ...gridOf(24),
    concurrency: 2,
    retries: 1000,
    command: noted(ledger, patiently('echo loss=1')),
  }),
};
