import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { useLab } from '../support/lab.js';
import { modelFiles, notifyToFile, putModel, sidesAreEven, zooSpec } from '../support/league.js';
import { until } from '../support/until.js';

const lab = useLab();

test('a bounded zoo rates its models, sets aside one that crashes, and crowns the strongest', async () => {
  const gate = { elo1: 300, file: 'best.txt' };
  const project = lab.project(
    (ledger) => zooSpec(ledger, { games: 3, max_games: 94, concurrency: 3, gate, import: 'old', notify: notifyToFile }),
    { ...modelFiles(2, 'crash', 1, 3), 'old/games.csv': 'first,second,result\nm1.txt,veteran,1-0\nm1,veteran,*\n' },
  );
  const { ledger, name, dir } = project;

  const status = await lab.json('run', project.spec);

  expect(status).toMatchObject({ state: 'completed', games: 90, skippedGames: 1, gate: { champion: 'm4' } });
  expect(status.models[1]).toMatchObject({ state: 'set aside', reason: expect.stringContaining('exited with code 3') });
  expect(ledger.starts().filter((id) => !id.includes('m2'))).toHaveLength(30);
  expect(sidesAreEven(ledger.starts())).toBe(true);
  expect(ledger.mostAtOnce()).toBeLessThanOrEqual(3);
  const { games, players } = await lab.json('export', name);
  expect(games).toBe(91);
  expect(players.map((player) => player.name).slice(0, 2)).toEqual(['m4', 'm1']);
  expect(readFileSync(join(dir, 'best.txt'), 'utf8')).toBe('m4\n');
  expect(readFileSync(join(dir, 'notices'), 'utf8')).toBe(
    `${name} crowned m1\n${name} crowned m4\n${name} completed\n`,
  );
});

test('an endless zoo sleeps, wakes for a new model or a pair by hand, and never mixes an overwritten file', async () => {
  const project = lab.project((ledger) => zooSpec(ledger, { games: 50, concurrency: 2, gated: true }), modelFiles(1));
  const { ledger, name, dir } = project;
  const untilStatus = (what, holds) => until(what, async () => holds(await lab.json('status', name)));
  await lab.json('run', project.spec, '--detach');

  putModel(project, 'm2', 2);
  await ledger.untilStarted(2);
  putModel(project, 'm2', 0);
  await untilStatus('the new m2 is found', ({ models }) => models.length === 3);
  ledger.open();
  // After 200 games with no doubt about the winner, nothing is worth playing.
  const isAsleep = ({ pairs }) => pairs.playing + pairs.queued === 0;
  await untilStatus('it sleeps', (status) => status.games >= 200 && isAsleep(status));
  await until('it says so', async () => (await lab.cli(['status', name])).stdout.includes('Nothing is worth playing'));
  const { models, pairs } = await lab.json('pause', name);
  expect(models.map(({ state }) => state)).toEqual(['playable', 'overwritten', 'playable']);
  expect(pairs.void).toBe(1);

  const successor = models[2].name;
  expect((await lab.cli(['pair', name, 'm1', 'm2'])).stderr).toContain('m2 was overwritten');
  expect((await lab.json('pair', name, 'm1', successor, '--times', '2')).pairs.queued).toBeGreaterThanOrEqual(2);
  await lab.json('resume', name);
  await untilStatus('those are played', (status) => status.pairs.played >= pairs.played + 2 && isAsleep(status));
  rmSync(join(dir, 'models/m1.txt'));
  await untilStatus('m1 is missed', ({ models }) => models[0].state === 'deleted');

  await lab.json('stop', name);
  expect(await lab.json('wait', name)).toMatchObject({ state: 'stopped', pairs: { playing: 0 } });
  expect((await lab.cli(['pair', name, 'm1', successor])).stderr).toContain(`"longhaul retry ${name}" takes it up`);
  const { players } = await lab.json('export', name);
  expect(players).toMatchObject([{ name: 'm1', losses: 0 }, { name: successor }]);
  expect(existsSync(join(project.runDir, 'champion.txt'))).toBe(false);
});
