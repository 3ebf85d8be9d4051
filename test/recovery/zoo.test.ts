import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isRunning, useLab } from '../support/lab.js';
import { modelFiles, putModel, sidesAreEven, strongerWins, zooSpec } from '../support/league.js';
import { until } from '../support/until.js';

const lab = useLab();
const untilStatus = ({ name }, what, holds) => until(what, async () => holds(await lab.json('status', name)));

test("pairing: minigo plays the newest model first, against those at Minigo's offsets", async () => {
  const strengths = Array.from({ length: 17 }, (_, index) => index);
  const { spec, ledger } = lab.project(
    (ledger) => zooSpec(ledger, { pairing: 'minigo', games: 1, max_games: 13 }),
    modelFiles(...strengths),
  );
  expect(await lab.json('run', spec)).toMatchObject({ state: 'completed', games: 12 });
  const opponents = ledger.starts().flatMap((id) => /^m17,(.*)/.exec(id)?.[1] ?? []);
  expect(opponents.sort()).toEqual(['m12', 'm13', 'm14', 'm15', 'm16', 'm2']);
  expect(sidesAreEven(ledger.starts())).toBe(true);
});

test('matches may leave PGN and SGF as engines write them, with unfinished games and a broken file', async () => {
  const pgn = (white, black, result) =>
    `[White "${white}"]\r\n[Black "${black}"]\r\n[Result "${result}"]\r\n\r\n1. e4 {0-1} (1. d4 d5) e5 ${result}\r\n\r\n`;
  const { spec, name } = lab.project((ledger) => zooSpec(ledger, { work: 'cp left/* "$LONGHAUL_OUT"', max_games: 4 }), {
    ...modelFiles(1, 2),
    'left/a.pgn': `\ufeff${pgn('Engine', 'Engine', '1/2-1/2')}${pgn('Engine', 'Engine', '*')}`,
    'left/b.sgf': Buffer.from('(;GM[1]PB[Réti]PW[Réti]RE[W+R];B[aa]C[RE[B+1\\]](;W[bb])(;W[cc]))', 'latin1'),
    'left/c.jsonl': '{"result": ',
    'left/log.csv': 'first,second,result\nm1,m2,1\n',
  });
  expect(await lab.json('run', spec)).toMatchObject({ state: 'completed', games: 4, skippedGames: 4 });
  const record = { wins: 1, draws: 2, losses: 1 };
  expect((await lab.json('export', name)).players).toMatchObject([record, record]);
});

test('the games of a failed attempt are not counted beside those of the next', async () => {
  const work = `${strongerWins} [ "$LONGHAUL_ATTEMPT" = 2 ]`;
  const project = lab.project((ledger) => zooSpec(ledger, { work, retries: 1, max_games: 4 }), modelFiles(1, 2));
  expect(await lab.json('run', project.spec)).toMatchObject({ state: 'completed', games: 4 });
  expect(project.ledger.starts()).toHaveLength(4);
});

test('a zoo whose matches leave no games fails with the cause, and retry takes it up again', async () => {
  const work = `[ -e mended ] || exit 0; ${strongerWins}`;
  const project = lab.project((ledger) => zooSpec(ledger, { work, max_games: 4 }), modelFiles(1, 2));
  expect(await lab.cli(['run', project.spec])).toMatchObject({ exitCode: 1 });
  expect((await lab.json('status', project.name)).reason).toContain('left no finished game in ${out}');

  project.write('mended', '');
  await lab.json('retry', project.name);
  expect(await lab.json('wait', project.name)).toMatchObject({ state: 'completed', games: 4 });
});

test('pause starts no pair, stop takes in those in play, and cancel kills them and counts none', async () => {
  const project = lab.project((ledger) => zooSpec(ledger, { gated: true, concurrency: 2 }), modelFiles(1, 2, 3));
  const { spec, name, ledger } = project;
  const finishPair = (one, other) => [`${one},${other}`, `${other},${one}`].forEach((id) => ledger.open(id));
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(2);

  await lab.json('pause', name);
  finishPair('m3', 'm2');
  await untilStatus(project, 'the first pair is taken in', ({ games }) => games === 4);
  expect(await lab.json('status', name)).toMatchObject({ state: 'paused', pairs: { playing: 0 } });

  await lab.json('resume', name);
  await ledger.untilStarted(4);
  await lab.json('stop', name);
  finishPair('m2', 'm1');
  expect(await lab.json('wait', name)).toMatchObject({ state: 'stopped', games: 8 });
  expect(ledger.starts()).toHaveLength(4);

  for (const id of ledger.starts()) rmSync(`${ledger.path}.open-${id}`);
  await lab.json('retry', name);
  await ledger.untilStarted(6);
  await lab.json('cancel', name);
  expect(await lab.json('wait', name)).toMatchObject({ state: 'cancelled', games: 8, pairs: { playing: 0 } });
  expect(ledger.entries().filter(({ pid }) => isRunning(pid))).toEqual([]);
});

test('imports count once however often they are read or moved, and a broken file stops nothing', async () => {
  const game = (result) => `[White "Réti"]\r\n[Black "m1"]\r\n[Result "${result}"]\r\n\r\n1. Nf3 d5 ${result}\r\n\r\n`;
  const project = lab.project((ledger) => zooSpec(ledger, { import: ['old/**/*'] }), {
    ...modelFiles(1),
    'old/a.pgn': Buffer.from(game('1-0') + game('1-0') + game('*'), 'latin1'),
    'old/b.csv': '\ufefffirst;second;result\r\nm1;Réti;1-0\r\n',
    'old/broken.sgf': Buffer.from([0, 1, 2, 3]),
  });
  const { spec, name, dir } = project;
  const expectThreeGames = async () => {
    await lab.json('stop', name);
    expect(await lab.json('wait', name)).toMatchObject({
      skippedGames: 1,
      importProblems: [{ path: expect.stringContaining('broken.sgf') }],
    });
    expect(await lab.json('export', name)).toMatchObject({ games: 3, players: [{ name: 'Réti', wins: 2 }, {}] });
  };
  await lab.json('run', spec, '--detach');
  await expectThreeGames();

  for (const file of ['a.pgn', 'b.csv']) renameSync(join(dir, 'old', file), join(dir, 'old', `moved-${file}`));
  await lab.json('retry', name);
  await expectThreeGames();
});

test("a model's name stays text", async () => {
  const odd = `a b'$(touch pwned);"`;
  const project = lab.project((ledger) => zooSpec(ledger, { max_games: 4 }), modelFiles(1));
  putModel(project, odd, 2);
  await lab.json('run', project.spec);
  expect((await lab.json('export', project.name)).players).toMatchObject([{ name: odd, wins: 4 }, { name: 'm1' }]);
});

test('a program that changes sides under its own labels fails the zoo, and is rated once it names the models', async () => {
  const play = (one, other) => `
    if [ "$(cat "$FIRST")" -gt "$(cat "$SECOND")" ]; then set -- 1-0 0-1; else set -- 0-1 1-0; fi
    printf '[White "%s"]\\n[Black "%s"]\\n\\n1. e4 e5 %s\\n\\n' ${one} ${other} $1 ${other} ${one} $2 >"$LONGHAUL_OUT/games.pgn"`;
  const project = lab.project((ledger) => zooSpec(ledger, { work: 'sh play.sh', max_games: 16 }), {
    ...modelFiles(1, 2),
    'play.sh': play('new', 'base'),
  });
  expect(await lab.cli(['run', project.spec])).toMatchObject({ exitCode: 1 });
  expect(await lab.json('status', project.name)).toMatchObject({
    games: 0,
    reason: expect.stringContaining('cannot tell which models "new" and "base" are'),
  });

  project.write('play.sh', play('"$FIRST"', '"$SECOND"'));
  await lab.json('retry', project.name);
  const { ratings } = await lab.json('wait', project.name);
  expect(ratings).toMatchObject({ repeats: { distinct: 2 }, players: [{ name: 'm2', wins: 16 }, { wins: 0 }] });
});

test('of two models, a champion that crashes is set aside and the other is crowned', async () => {
  const project = lab.project((ledger) => zooSpec(ledger, { gate: true, max_games: 40 }), modelFiles('crash', 1));
  expect(await lab.cli(['run', project.spec])).toMatchObject({ exitCode: 1 });
  expect((await lab.json('status', project.name)).models).toMatchObject([
    { state: 'set aside' },
    { state: 'playable' },
  ]);
  expect(readFileSync(join(project.runDir, 'champion.txt'), 'utf8')).toBe('m2\n');
});
