import { linesOf, modelFiles, putModel, sidesAreEven, strongerWins, zooSpec } from './league.js';
import { until } from './until.js';

const [models, games] = [5, 2];
// Minigo's rule gives each model those before it, so five models have ten first pairs. Refills make up the rest.
const pairs = 14;
const kills = [
  ['worker'],
  ['server'],
  ['worker', 'server'],
  ['supervisor', 'worker', 'server'],
  ['worker'],
  ['server'],
];

/** Holds a match until the test lets its pair through, and notes its folder, which no other match has. */
const work = `
  echo "$LONGHAUL_OUT" >>"$0.matches"
  pair=$(basename "$(dirname "$(dirname "$LONGHAUL_OUT")")")
  until [ -e "$0.open-$pair" ]; do [ -e "$0" ] || exit 9; sleep 0.05; done
  ${strongerWins}`;

/**
 * Runs a zoo, and kills part of the service each time that two pairs have ended, as their games are being taken in.
 * Then it holds the zoo's results against the ledger that the matches kept themselves.
 */
export async function expectZooToSurviveKills(lab) {
  const project = lab.project(
    (ledger) => zooSpec(ledger, { work, games, pairing: 'minigo', max_games: pairs * 2 * games }),
    modelFiles(1, 2, 3, 4),
  );
  const { ledger, name } = project;
  const letThrough = (number) => ledger.open(`pair-${String(number).padStart(4, '0')}`);

  await lab.json('run', project.spec, '--detach');
  await ledger.untilStarted(4);
  putModel(project, 'm5', 5);
  await until('m5 is found', async () => (await lab.json('status', name)).models.length === models);
  for (const [round, parts] of kills.entries()) {
    for (const number of [2 * round + 1, 2 * round + 2]) letThrough(number);
    await ledger.untilEnded(4 * (round + 1));
    await lab.kill(...parts);
    if (parts.includes('supervisor')) {
      lab.deleteDatabase();
      await lab.json('run', project.spec, '--detach');
    }
  }
  for (const number of [pairs - 1, pairs]) letThrough(number);

  expect(await lab.json('wait', name)).toMatchObject({
    state: 'completed',
    games: pairs * 2 * games,
    pairs: { played: pairs, playing: 0, failed: 0, void: 0 },
  });
  const matches = ledger.ends();
  expect([ledger.starts().length, matches.length, new Set(linesOf(project, 'ledger.matches')).size]).toEqual(
    Array(3).fill(2 * pairs),
  );
  expect(new Set(matches).size).toBe(models * (models - 1));
  expect(sidesAreEven(matches)).toBe(true);
  expect(ledger.mostAtOnce()).toBe(4);

  const { players } = await lab.json('export', name);
  expect(players).toHaveLength(models);
  for (const player of players) {
    const own = matches.map((id) => id.split(',').sort()).filter((names) => names.includes(player.name));
    const won = own.filter(([, stronger]) => stronger === player.name);
    expect(player).toMatchObject({ games: own.length * games, wins: won.length * games });
  }
  expect(await lab.json('replay', name)).toMatchObject({ ok: true, failures: [] });
  return project;
}
