import { gridOf } from '../../support/lab.js';

export const hostile = '<script>alert(1)</script>';
/** A parameter's name is a flag, so it has no space and no "=". */
export const hostileName = '<b>n</b>';
/** A file's name cannot hold a slash. */
export const hostileModel = '<img src=x onerror=alert(1)>';

const sh = (script, ...args) => ['sh', '-c', script, ...args];
const models = { 'models/m1.pt': '1', 'models/m2.pt': '2', 'models/m3.pt': '3' };

/**
 * Trial N ends at a loss of N. Trial 2 fails once, trial 11 always, and trial 12 goes on until it is pruned.
 * Only trial 1 can be its rival, as no other reaches the band.
 */
const train = `
  [ $0 = 11 ] || [ $0$LONGHAUL_ATTEMPT = 21 ] && { echo "trouble on try $LONGHAUL_ATTEMPT!"; exit 7; }
  [ $0 = 12 ] && { echo loss=99; echo loss=98; echo loss=97; sleep 600; }
  [ $0 = 1 ] && echo loss=60
  echo loss=50; echo loss=$0`;

/** The model with the higher number wins three games in four. */
const play = `
  [ $(cat "$0") -gt $(cat "$1") ] && results="1 1 1 0" || results="0 0 0 1"
  for result in $results; do echo "{\\"result\\": $result}"; done >"$2/games.jsonl"`;

/**
 * Reports ten metrics at steps 10 to 50. The loss is NaN from step 30 at the highest rate, and the two optimizers'
 * accuracies differ only in digits that a table does not show.
 */
const learn = `
  echo "$GREETING $FROM_SETUP $0 $1 in $(basename "$PWD")" >"$3/model"
  case $0:$1 in 0.0099996:adam) acc=0.912344 ;; 0.0099996:*) acc=0.912341 ;; *) acc=0.5 ;; esac
  for n in 1 2 3 4 5; do
    loss=$((60 / n + 2 * $2))
    [ $0 = 0.1 ] && [ $n -ge 3 ] && loss=NaN
    others=$(for m in 1 2 3 4 5 6 7 8; do printf ', "m%s": %s' $m $((m * n)); done)
    echo "{\\"step\\": $((n * 10)), \\"acc\\": $acc, \\"loss\\": $loss$others}"
  done >"$LONGHAUL_METRICS"`;

export const epochs = [1, 2, 3, 4].map((n) => `a_long_checkpoint_epoch_00${n}`);

/** Runs by name: a spec, and the files beside it. */
export const specs = {
  search: [
    {
      ...gridOf(12),
      concurrency: 4,
      early_terminate: { type: 'asha', min_iter: 3, eta: 2 },
      stages: [
        { name: 'train', retries: 1, command: sh(train, '${params.n}') },
        { name: 'score', command: ['echo', 'f1=0.${params.n}'] },
      ],
    },
  ],
  curves: [
    {
      method: 'grid',
      metric: { name: 'acc', goal: 'maximize' },
      parameters: { lr: { values: [0.0099996, 0.01, 0.1] }, optimizer: { values: ['adam', 'sgd nesterov'] } },
      repeats: 2,
      concurrency: 4,
      env: { GREETING: "it's" },
      setup: 'export FROM_SETUP=ready',
      cwd: 'work',
      command: sh(learn, '${params.lr}', '${params.optimizer}', '${seed}', '${out}'),
    },
    { 'work/train.py': '' },
  ],
  amended: [
    {
      ...gridOf(2),
      run_cap: 1,
      budget: { job_hours: 5 },
      env: { AGE: 'old' },
      command: ['sh', 'train.sh', '${params.n}'],
    },
    { 'train.sh': 'echo "old code, $AGE variable"; echo loss=$1' },
  ],
  unranked: [{ ...gridOf(2), metric: undefined, command: sh('echo f1=0.$0; echo f1=0.$0$0', '${params.n}') }],
  tradeoff: [
    {
      ...gridOf(4),
      metric: undefined,
      metrics: [
        { name: 'acc', goal: 'maximize' },
        { name: 'ms', goal: 'minimize' },
      ],
      constraints: ['ms <= 30'],
      concurrency: 4,
      command: sh('echo "val acc=$(($0 == 3 ? 1 : $0))"; echo ms=$(($0 * 10))', '${params.n}'),
    },
  ],
  broken: [{ kind: 'job', retries: 1, command: sh('printf "\\033[31mloss=0.5\\033[0m\\n10%%\\r100%%\\n"; exit 3') }],
  doomed: [{ ...gridOf(9), concurrency: 2, command: sh('echo No module named torch; exit 1', '${args}') }],
  barren: [{ kind: 'eval', models: 'nowhere/*.pt', command: ['echo', '${model}'] }],
  budget: [
    {
      kind: 'probe-train',
      budget: '1h',
      schedule: { max_updates: 500 },
      probe: { command: ['echo', 'seconds_per_update=0.25'] },
      train: {
        command: sh('echo weights >"$0/model"; echo trained=$1', '${out}', '${max_updates}'),
        outputs: ['model'],
      },
    },
  ],
  late: [
    {
      kind: 'probe-train',
      budget: '1h',
      probe: { command: ['echo', 'seconds_per_update=9000'] },
      train: { command: ['echo', '${max_updates}'] },
    },
  ],
  crashes: [
    {
      kind: 'zoo',
      models: 'models/*.pt',
      settle: '0s',
      match: {
        command: sh(`grep -q 4 "$0" "$1" && { echo CUDA error; exit 1; }; ${play}`, '${first}', '${second}', '${out}'),
        games: 4,
      },
      concurrency: 1,
      max_games: 48,
    },
    Object.fromEntries(epochs.map((name, index) => [`models/${name}.pt`, String(index + 1)])),
  ],
  league: [
    {
      kind: 'zoo',
      models: 'models/*.pt',
      settle: '0s',
      match: { command: sh(play, '${first}', '${second}', '${out}'), games: 4 },
      gate: true,
      concurrency: 2,
      max_games: 48,
    },
    models,
  ],
  scores: [
    {
      kind: 'eval',
      metric: { name: 'top1', goal: 'minimize' },
      models: 'models/*.pt',
      settle: '0s',
      command: sh('echo "top1=0.$(cat "$0") bleu=7"', '${model}'),
    },
    { ...models, [`models/${hostileModel}.pt`]: '9' },
  ],
  chain: [
    {
      kind: 'campaign',
      steps: [
        { name: 'first', spec: { kind: 'job', command: ['echo', 'loss=0.5'] } },
        { name: 'never', spec: { kind: 'job', command: ['true'] }, if: 'first.metrics.loss < 0.1' },
        {
          name: 'last',
          spec: { kind: 'job', inputs: { loss: 1 }, command: sh('echo "$0 will not do"; exit 1', '${inputs.loss}') },
          inputs: { loss: 'first.metrics.loss' },
        },
      ],
    },
  ],
  hostile: [
    {
      method: 'grid',
      metric: { name: hostile },
      parameters: { [hostileName]: { values: [hostile, `"'><b>bold`] } },
      command: sh('echo "$1"; echo "{\\"$0\\": 1}" >"$LONGHAUL_METRICS"', hostile, '${args}'),
    },
  ],
};
