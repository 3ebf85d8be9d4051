import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { startRun, freezeSources } from '../../../../kinds/start-run.js';
import { describeSources } from '../../../../kinds/sweep/sources/describe.js';
import { sourceObservations } from '../../../../kinds/sweep/sources/observations.js';
import { takeInSources } from '../../../../kinds/sweep/sources/take-in.js';
import { draftRun } from '../../../../store/create-run.js';
import { Home } from '../../../../store/home.js';
import { RunFolder } from '../../../../store/run-folder.js';
import { loadSpec } from '../../../../store/spec-file.js';
import { restore } from '../../../histories/restore.js';
import { useLab } from '../../../support/lab.js';

const lab = useLab();
const home = new Home(lab.home);

const sweep = `command: "true"
method: tpe
snapshot: false
metric: {name: val_loss}
learn_from: old.csv
parameters:
  lr: {min: 0.00001, max: 0.1}
  layers: {min: 1, max: 4}
  opt: {values: [adam, sgd, null]}
  bn: {values: [true, false]}
`;

async function learn(csv, ...overrides) {
  const project = lab.project(sweep, { 'old.csv': csv });
  const file = loadSpec(project.spec, overrides);
  const run = draftRun(file, project.name).as('sweep');
  await takeInSources(run, home);
  return { project, file, run, points: sourceObservations(run)[0], ...describeSources(run) };
}

const twoPoints = [
  { params: { bn: true, layers: 2n, lr: 0.001, opt: 'adam' }, state: 'completed', loss: 0.25 },
  { params: { bn: false, layers: 3n, lr: 0.00002, opt: null }, state: 'completed', loss: 1.5 },
];

test.each([
  [
    "W&B's table",
    `"Name","State","Notes","Runtime","bn","layers","lr","opt","epoch","train_loss","val/loss"
"a-1","finished","two\nlines","45","true","2","0.001","adam","9","0.1","0.25"
"b-2","finished","-","45","false","3","0.00002","","9","0.1","1.5"`,
  ],
  [
    "W&B's API",
    `,summary,config,name
0,"{'val_loss': 0.25, '_wandb': {'runtime': 3}}","{'lr': 0.001, 'layers': 2, 'opt': 'adam', 'bn': True}",a-1
1,"{'val_loss': 1.5, 'x': nan}","{'lr': 2e-05, 'layers': 3, 'opt': None, 'bn': False}",b-2`,
  ],
  [
    "Optuna's dashboard",
    'Number,State,Value,Param bn,Param layers,Param lr,Param opt\n0,COMPLETE,0.25,True,2,0.001,adam\n1,COMPLETE,1.5,False,3,2e-05,',
  ],
  [
    'a spreadsheet in Europe',
    Buffer.from(
      '\ufeffOld runs;;;;\r\n;;;;\r\nLR;Layers;Opt;BN;Val Loss\r\n0,001;2;adam;TRUE;0,25\r\n;;;;\r\n2,00E-05;3;None;FALSE;1,500\r\nTotal;5;;;1,75\r\n',
      'utf16le',
    ),
  ],
])('results read the same from %s', async (_, csv) => {
  expect(await learn(csv)).toMatchObject({ points: twoPoints, warnings: [] });
});

test("Optuna's own file gives its pruned and failed trials as such", async () => {
  const { points, warnings } = await learn(readFileSync(new URL('optuna.csv', import.meta.url)));
  expect(points.map(({ state }) => state[0]).join('')).toBe('ccfpccc');
  expect(points[3]).toEqual({
    params: { bn: false, layers: 4n, lr: 0.005878824056644086, opt: 'adam' },
    state: 'pruned',
    loss: 3,
  });
  expect(warnings).toEqual([
    'learn_from cannot use 2 of the 8 rows in old.csv: 1 that failed (row 4); 1 that did not finish (row 9).',
  ]);
});

test('every row that cannot be used is counted under its reason', async () => {
  const rows = [
    '.01,1,1',
    '.02,,1',
    '.03,nan,1',
    'high,1,1',
    '.04,good,1',
    '.05,1',
    ',1,1',
    '.06,1,99',
    '5,2,1',
    '.07,,1',
  ];
  const { sources, points } = await learn(`lr,val_loss,memory\n${rows.join('\n')}`, 'constraints=memory <= 40');
  expect(sources[0]).toMatchObject({ rows: 10, used: 2, lacks: ['bn', 'layers', 'opt'] });
  expect([...sources[0].unused, ...sources[0].caveats].map(({ reason, first }) => `${first} ${reason}`)).toEqual([
    '3,11 with no val_loss',
    '4 whose val_loss is not finite',
    '5 with a value of lr that is not a plain number',
    '6 with a value of val_loss that is not a plain number',
    '7 with more or fewer cells than the header',
    '8 with no value of any parameter',
    '9 that would break a constraint',
    "10 whose lr is outside this sweep's values",
  ]);
  expect(points.map(({ loss }) => loss)).toEqual([1, undefined, undefined, 2]);
});

test.each([
  ['layers;val_loss\n2;0,5\n3;1.234', 1234],
  ['layers;val_loss\n2;0,5\n3;1,234', 1.234],
  ['layers,val_loss\n2,0.5\n3,"1,234"', 1234],
  ['layers,val_loss\n2,5\n3,1.234', 1.234],
  ['layers,val_loss\n2,5\n3,"1,234"', undefined],
])("a separator means what the file's other numbers show, or is not guessed at: %j", async (csv, loss) => {
  expect((await learn(csv)).points[1]?.loss).toBe(loss);
});

test.each([
  ['lr,seed,accuracy\n.01,1,90', [], -90],
  ['trial,state,value,lr,f1,last.f1\ntrial-0001,completed,0.9,.01,0.9,0.8', [], -0.9],
  ['params_lr,value\n.01,7', ['metric.goal=maximize'], -7],
  ['params_lr,value\n.01,7', ['learn_from={from: old.csv, goal: maximize}'], -7],
  ['params_lr,values_0,values_1\n.01,7,8', ['learn_from={from: old.csv, metric: values_1}'], 8],
])("a source's metric may have another name or goal: %j %j", async (csv, overrides, loss) => {
  expect((await learn(csv, ...overrides)).points[0].loss).toBe(loss);
});

test.each([
  ['lr,train_loss,accuracy\n.01,1,2', [], 'has no val_loss, but has train_loss, accuracy. Say which'],
  ['lr,accuracy\n.01,2', ['learn_from={from: old.csv, metric: acuracy}'], 'Did you mean "accuracy"?'],
  ['rate,val_loss\n.01,1', [], 'has no column for any parameter (bn, layers, lr, opt)'],
  ['lr,lr,val_loss\n.01,.02,1', [], 'has two columns for lr'],
  ['lr,val_loss\n.01,1\n".02,1\n.03,1', [], 'has a quote in row 3 that is never closed'],
  ['lr,state,val_loss\n.01,crashed,1', [], 'no result to learn from in its 1 row; 1 that did not finish (row 2)'],
  ['', ['learn_from=gone.csv'], "learn_from: gone.csv is not a run, a run's folder or a file."],
  ['', ['method=grid', 'parameters={a: {value: 1}}'], 'is of no use to method grid'],
])('a source that gives nothing certain is refused: %j %j', async (csv, overrides, message) => {
  await expect(learn(csv, ...overrides)).rejects.toThrow(message);
});

test('a frozen source is never read again, follows a corrected goal, and can be joined by another', async () => {
  const { project, file, run } = await learn('lr,val_loss\n.01,1');
  const { dir, record, spec } = await startRun(home, run, file);
  rmSync(join(project.dir, 'old.csv'));
  project.write('new.csv', 'lr,val_loss\n.02,2');
  const amended = () =>
    new RunFolder(dir, record, {
      ...spec,
      metric: { ...spec.metric, goal: 'maximize' },
      learnFrom: [{ from: 'old.csv' }, { from: 'new.csv' }],
    });
  await freezeSources(home, amended());
  rmSync(join(project.dir, 'new.csv'));
  expect(sourceObservations(amended())).toEqual([
    [{ params: { lr: 0.01 }, state: 'completed', loss: -1 }],
    [{ params: { lr: 0.02 }, state: 'completed', loss: -2 }],
  ]);
});

test('a run in the first format is a source, with the curves that it stopped trials by', async () => {
  const { dir, results } = restore(lab, 'format-1/sweep.folder.json');
  const { points } = await learn('', `learn_from=${dir}`, 'parameters={n: {min: 1, max: 9}}');
  expect(points[0].curve).toEqual([1]);
  expect(points.map(({ params, loss }) => [Number(params.n), loss ?? null])).toEqual(
    results.map(({ params, state, value }) => [params.n, state === 'failed' ? null : value]),
  );
});

test('for several metrics, a source is ranked by its fronts', async () => {
  const metrics = 'metrics=[{name: f1, goal: maximize}, {name: ms}]';
  const { points } = await learn('layers,f1,ms\n1,0.5,1\n2,0.8,9\n3,0.9,5', 'metric=null', metrics);
  expect(points.map(({ params, loss }) => `${params.layers}: ${loss}`)).toEqual(['3: 0', '1: 0', '2: 1']);
});
