import * as fs from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import { frozenFolders, workDirOf } from '../../../store/code/frozen.js';
import { freezeCode } from '../../../store/code/freeze.js';
import { currentVersion } from '../../../store/code/record.js';
import { limits } from '../../../store/code/survey.js';
import { createRun, draftRun } from '../../../store/create-run.js';
import { Home } from '../../../store/home.js';
import { loadSpec } from '../../../store/spec-file.js';
import { useScratch } from '../../support/scratch.js';

const scratch = useScratch();
const modeOf = (path) => fs.statSync(path).mode & 0o777;

function write(dir, files) {
  for (const [path, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(dir, path)), { recursive: true });
    fs.writeFileSync(join(dir, path), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
  return dir;
}

const project = (files) => write(join(fs.realpathSync(scratch()), 'project'), files);
const named = (...paths) => Object.fromEntries(paths.map((path) => [path, path]));

function start(dir, settings = {}, path = 'sweep.yaml') {
  write(dir, { [path]: JSON.stringify({ program: 'train.py', method: 'grid', parameters: {}, ...settings }) });
  const file = loadSpec(join(dir, path));
  return createRun(new Home(scratch()), draftRun(file, 'name'), file);
}

function copiesIn(folder) {
  const found = globSync('**', { cwd: folder, dot: true, followSymbolicLinks: false });
  return found.filter((path) => fs.lstatSync(join(folder, path)).isFile()).sort();
}

test('source and small settings are copied, and data, weights and environments are only linked', async () => {
  const code = [
    ...['train.py', 'config.yaml', 'ds.json', 'src/pkg/model.py', 'conf/db/a.yaml', 'conf/b.json', 'configs/c.txt'],
    ...['datasets/loader.py', 'nano/books/prepare.py', 'scripts/go.sh', 'variants/deep.yaml'],
    ...['conf/data/mnist.yaml', 'src/data/loaders/images.py'],
  ];
  const rest = [
    ...[
      'model.pt',
      'variants/README.md',
      'table.csv',
      '.env',
      'data/train.json',
      'data/code/sample.py',
      'datasets/dev.json',
      'corpus/a.json',
    ],
    ...['nano/books/train.bin', 'env/pyvenv.cfg', 'env/lib/x.py', 'wandb/run-1/files/code/train.py', 'src/pkg/ops.so'],
  ];
  const dir = project({ ...named(...code, ...rest), launch: '#!/bin/sh', 'big.json': ' '.repeat(2 ** 20) });
  write(dir, named('src/pkg/__pycache__/model.pyc'));
  const frozen = workDirOf(await start(dir));

  expect(copiesIn(frozen)).toEqual([...code, 'launch', 'sweep.yaml'].sort());
  for (const path of rest) expect(fs.realpathSync(join(frozen, path))).toBe(join(dir, path));
  expect(modeOf(join(frozen, 'launch'))).toBe(0o755);
  expect(fs.existsSync(join(frozen, 'src/pkg/__pycache__'))).toBe(false);
});

test('a spec in a subfolder freezes its whole package, and the data beside that is still found', async () => {
  const dir = project({
    ...named('pyproject.toml', 'lib/model.py', '../corpus/x.csv', '../other/y.csv'),
    'run/train.py': 'open("../../corpus/x.csv")',
  });
  const frozen = workDirOf(await start(dir, { program: '../run/train.py' }, 'sweeps/a.yaml'));
  expect(copiesIn(dirname(frozen))).toEqual(['lib/model.py', 'pyproject.toml', 'run/train.py', 'sweeps/a.yaml']);
  expect(fs.readdirSync(join(frozen, '../..')).sort()).toEqual(['corpus', 'project']);
});

test('a link that leads back up, or nowhere, does no harm', async () => {
  const dir = project(named('train.py', 'src/a.py'));
  fs.symlinkSync('..', join(dir, 'src/up'));
  fs.symlinkSync('gone.py', join(dir, 'b.py'));
  expect(copiesIn(workDirOf(await start(dir)))).toEqual(['src/a.py', 'sweep.yaml', 'train.py']);
});

test('uv and its like are left to find the real manifest, to which their environment belongs', async () => {
  const dir = project(named('train.py', 'pyproject.toml', 'uv.lock'));
  const run = await start(dir, { command: 'uv run train.py' });
  expect(fs.readdirSync(workDirOf(run)).sort()).toEqual(['runs', 'sweep.yaml', 'train.py']);
});

test.each([
  ['snapshot: false', named('train.py'), { snapshot: false }],
  ['no code', {}, { command: 'true' }],
])('with %s, a sweep runs in place', async (_, files, settings) => {
  const dir = project(files);
  expect(workDirOf(await start(dir, settings))).toBe(dir);
});

test('too much code is refused with the remedy', async () => {
  const dir = project(named('train.py'));
  for (let bytes = 0; bytes <= limits.bytes; bytes += 2 ** 23) {
    write(dir, { [`${bytes}.py`]: '' });
    fs.truncateSync(join(dir, `${bytes}.py`), 2 ** 23);
  }
  await expect(start(dir)).rejects.toThrow(/holds more code than a run freezes.*snapshot: false/);
});

test.each([[undefined], [['private', 'key.py']]])(
  'with snapshot %j, no copy is more open than its source',
  async (snapshot) => {
    const dir = project(named('train.py', 'key.py', 'private/a.py'));
    fs.chmodSync(join(dir, 'private'), 0o700);
    fs.chmodSync(join(dir, 'key.py'), 0o600);
    const frozen = workDirOf(await start(dir, { snapshot }));
    expect(['private', 'key.py'].map((path) => modeOf(join(frozen, path)))).toEqual([0o700, 0o600]);
  },
);

test('a version has its commit, and a diff that leads from there to the code', async () => {
  const dir = project({ 'train.py': 'one\n', '.gitignore': 'runs\n', 'plot.png': '\0a' });
  const git = async (...args) =>
    (await execa('git', ['-c', 'user.name=a', '-c', 'user.email=a@b', ...args], { cwd: dir })).stdout;
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'First']]) await git(...args);
  const run = await start(dir, { snapshot: false });
  const clean = await currentVersion(run);
  expect(clean).toMatchObject({ commit: await git('rev-parse', 'HEAD'), dirty: false });

  write(dir, { 'result.json': '{}', 'new module.py': 'new\n' });
  expect((await currentVersion(run)).id).toBe(clean.id);
  write(dir, { 'train.py': 'two\n', 'plot.png': '\0b' });
  await run.journal.append({ type: 'pause' });
  const { id, dirty } = await currentVersion(run);
  expect(dirty).toBe(true);
  await git('checkout', '.');
  fs.rmSync(join(dir, 'new module.py'));
  await git('apply', relative(dir, run.path('code', id, 'changes.diff')));
  expect(['train.py', 'new module.py'].map((path) => fs.readFileSync(join(dir, path), 'utf8'))).toEqual([
    'two\n',
    'new\n',
  ]);
});

test('another run is linked if the spec mentions it, and no link leads back to the run itself', async () => {
  const dir = project(named('train.py', 'runs/base/.longhaul', 'runs/old/.longhaul', 'runs/detect/best.pt'));
  const frozen = workDirOf(await start(dir, { env: { START: 'runs/base/jobs/job/out/model.pt' } }));
  expect(fs.readdirSync(join(frozen, 'runs')).sort()).toEqual(['base', 'detect']);
});

test('the folder that is named to the user is the one where commands run', async () => {
  const dir = project(named('pyproject.toml', 'train.py', 'sweeps/other.txt'));
  const stages = ['..', dir, '${out}', '/'].map((cwd, index) => ({ name: `s${index}`, cwd }));
  const run = await start(dir, { stages }, 'sweeps/a.yaml');
  expect(frozenFolders(run)).toEqual([dirname(workDirOf(run))]);
});

test('a script that is a link leads to the copy of its target', async () => {
  const dir = project(named('tools/run.py'));
  fs.symlinkSync('tools/run.py', join(dir, 'train.py'));
  const frozen = workDirOf(await start(dir));
  expect(fs.realpathSync(join(frozen, 'train.py'))).toBe(join(frozen, 'tools/run.py'));
});

test('what trials have replaced in one copy is what the next one has', async () => {
  const dir = project({ 'train.py': 'old', 'last.pt': 'old', 'results.json': 'old' });
  const run = await start(dir);
  const [frozen, later] = [workDirOf(run), new Date(Date.now() + 60_000)];
  fs.rmSync(join(frozen, 'last.pt'));
  write(frozen, { 'last.pt': 'new', 'results.json': 'new' });
  for (const path of ['last.pt', 'results.json']) fs.utimesSync(join(frozen, path), later, later);
  write(dir, { 'train.py': 'new' });
  const next = run.path('code', await freezeCode(run), 'tree', dir);
  expect(['train.py', 'last.pt', 'results.json'].map((path) => fs.readFileSync(join(next, path), 'utf8'))).toEqual([
    'new',
    'new',
    'new',
  ]);
});
