import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { globSync } from 'tinyglobby';
import { parse } from 'yaml';
import { root, useLab } from '../support/lab.js';

const lab = useLab();

test.concurrent.each(['sweep', 'job', 'probe-train', 'zoo', 'eval', 'campaign'])(
  'the starter %s runs as it is',
  async (kind) => {
    const { spec } = await lab.json('init', kind, kind);
    expect(await lab.json('run', spec)).toMatchObject({ kind, state: 'completed' });
  },
);

test('init overwrites nothing, and suggests a kind', async () => {
  const { dir } = lab.project('', { 'sweep.yaml': 'mine' });
  expect(await lab.cli(['init', 'sweep', dir])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/exists already/),
  });
  expect(readFileSync(join(dir, 'sweep.yaml'), 'utf8')).toBe('mine');
  expect((await lab.cli(['init', 'swep'])).stderr).toMatch(/Did you mean "sweep"/);
});

describe('the JSON Schema', () => {
  const accepts = new Ajv({ strict: false }).compile(JSON.parse(readFileSync(join(root, 'dist/schema.json'), 'utf8')));
  const sweep = { command: 'train', method: 'Grid', parameters: { lr: { values: [1] } } };

  test.each(globSync('{examples,cli/starters}/*/*.yaml', { cwd: root, ignore: '**/config.yaml' }))(
    'accepts %s',
    (path) => {
      accepts(parse(readFileSync(join(root, path), 'utf8'), { merge: true }));
      expect(accepts.errors).toBeNull();
    },
  );

  test('accepts short forms', () => {
    expect(accepts({ ...sweep, backend: 'slurm', resumable: true, pin: 'a.py', notify: 'echo', 'x-base': {} })).toBe(
      true,
    );
  });

  test.each([
    { run_kap: 3 },
    { method: 'bayse' },
    { kind: 'swep' },
    { resources: { gpu: 1 } },
    { backend: 'slrum' },
    { backend: { type: 'slurm', partiton: 'gpu' } },
    { parameters: { model: { parameters: { depth: { valeus: [1] } } } } },
  ])('marks %j', (mistake) => {
    expect(accepts({ ...sweep, ...mistake })).toBe(false);
  });
});
