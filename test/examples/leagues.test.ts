import { cpSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root, useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab();

function copyOf(example) {
  const dir = join(lab.dir, example);
  cpSync(join(root, 'examples', example), dir, { recursive: true, filter: (path) => basename(path) !== 'runs' });
  return (file) => join(dir, file);
}

test('Connect Four checkpoints enter a running zoo, a later one is crowned, and the eval scores each', async () => {
  const file = copyOf('connect-four');
  const { name } = await lab.json('run', file('zoo.yaml'), '--set', 'gate.elo1=100', '--detach');
  const training = await lab.json('run', file('train.yaml'), '--set', 'command=[node, train.mjs, 6]');
  expect(training.state).toBe('completed');
  await until('all six are rated, and the first has lost its crown', async () => {
    const { ratings, gate } = await lab.json('status', name);
    return ratings.players.length === 6 && gate.champion !== 'after-100';
  });
  await lab.json('stop', name);

  const { gate } = await lab.json('wait', name);
  expect(readFileSync(file('runs/champion.txt'), 'utf8')).toBe(`${gate.champion}\n`);
  const { evaluations } = await lab.json('run', file('eval.yaml'));
  expect(evaluations).toHaveLength(6);
  expect(evaluations.at(-1).metrics.score).toBeGreaterThan(evaluations[0].metrics.score);
});

test('Stockfish is rated higher the deeper it searches', async () => {
  const models = 'models=[levels/depth-1.uci, levels/depth-10.uci]';
  const { ratings } = await lab.json('run', copyOf('stockfish')('zoo.yaml'), '--set', models, '--set', 'max_games=10');
  expect(ratings).toMatchObject({ games: 10, players: [{ name: 'depth-10' }, { name: 'depth-1', elo: 0 }] });
});
