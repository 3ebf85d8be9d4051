import { execa } from 'execa';
import { formatPythonJson } from '../../domain/json.js';
import { pythonStr } from '../../domain/python.js';
import { wandbConfig } from '../../domain/sweep/wandb.js';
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
