import { gridOf } from '../support/lab.js';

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
  [ $0 = 11 ] || [ $0$LONGHAUL_ATTEMPT = 21 ] && exit 7
  [ $0 = 12 ] && { echo loss=99; echo loss=98; echo loss=97; sleep 600; }
  [ $0 = 1 ] && echo loss=60
  echo loss=50; echo loss=$0`;

/** The model with the higher number wins three games in four. */
const play = `
  [ $(cat "$0") -gt $(cat "$1") ] && results="1 1 1 0" || results="0 0 0 1"
  for result in $results; do echo "{\\"result\\": $result}"; done >"$2/games.jsonl"`;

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
    { kind: 'eval', models: 'models/*.pt', settle: '0s', command: sh('echo "top1=0.$(cat "$0") bleu=7"', '${model}') },
    { ...models, [`models/${hostileModel}.pt`]: '9' },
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

/** Takes the named runs to their ends, and the service down. Returns their folders by name. */
export async function finishRuns(lab, ...names) {
  const dirs = {};
  for (const name of names)
    dirs[name] = (await lab.json('run', lab.project(...specs[name]).spec, '--name', name, '--detach')).dir;
  for (const name of names) await lab.json('wait', name);
  await lab.json('down');
  return dirs;
}
