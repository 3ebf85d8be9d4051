import { execa } from 'execa';
import { hydraValue } from '../../domain/jobs/hydra.js';
import { formatPythonJson } from '../../domain/json.js';
import { pythonStr } from '../../domain/python.js';
import { wandbConfig } from '../../kinds/sweep/rules/wandb.js';
import { anyValue, sample } from '../support/values.js';

const values = sample(anyValue, 1000);

async function printedByPython(load, texts) {
  const script = `import json, sys, yaml; print(json.dumps([str(${load}) for text in json.load(sys.stdin)]))`;
  return JSON.parse((await execa('python', ['-c', script], { input: JSON.stringify(texts) })).stdout);
}

// Which characters are printable changes with the version of Unicode, and Python's is older than Node's.
const comparable = (texts) => texts.filter((_, index) => /^[\0-\xff\u2028😀]*$/u.test(formatPythonJson(values[index])));

test('Python reads our JSON as the value that we print for it', async () => {
  const printed = await printedByPython(
    'json.loads(text)',
    values.map((value) => formatPythonJson(value)),
  );
  expect(comparable(printed).length).toBeGreaterThan(500);
  expect(comparable(printed)).toEqual(comparable(values.map(pythonStr)));
});

test("PyYAML reads W&B's config file as the same values as Python's json reads", async () => {
  const fromYaml = await printedByPython(
    'yaml.safe_load(text)["x"]["value"]',
    values.map((x) => wandbConfig({ x })),
  );
  expect(fromYaml).toEqual(
    await printedByPython(
      'json.loads(text)',
      values.map((value) => formatPythonJson(value)),
    ),
  );
});

test('Hydra reads each override as the value that it was made from', async () => {
  const awkward = [
    '',
    ' a',
    'a  b',
    'null',
    'True',
    '1',
    '1e3',
    '1_0',
    '.5',
    'inf',
    '-',
    "it's",
    'a\\',
    "\\'",
    '[1]',
    'é',
  ];
  // Hydra has no way to write an empty key, or one with other characters.
  const hasPlainKeys = (value) =>
    typeof value !== 'object' ||
    Object.entries(value ?? {}).every(([key, one]) => /^\w+$/.test(key) && hasPlainKeys(one));
  const all = [...awkward, awkward, [{ 'a b': null }], ...values.filter(hasPlainKeys)];
  const parser = '__import__("hydra.core.override_parser.overrides_parser", fromlist=["_"]).OverridesParser.create()';
  const load = (source) => `json.dumps(${source})`;
  expect(await printedByPython(load(`${parser}.parse_override("x=" + text).value()`), all.map(hydraValue))).toEqual(
    await printedByPython(
      load('json.loads(text)'),
      all.map((value) => formatPythonJson(value)),
    ),
  );
});
