import fc from 'fast-check';
import { longestLine } from '../../../domain/metrics/decoder.js';
import { decoderFor, printedDecoder } from '../../../domain/metrics/formats.js';
import { anyText, check } from '../../support/values.js';

function decode(decoder, content, size = Infinity) {
  const bytes = Buffer.from(content);
  const rows = [];
  for (let at = 0; at < bytes.length; at += size) rows.push(...decoder.push(bytes.subarray(at, at + size)));
  return [...rows, ...decoder.end()]
    .flat()
    .map(([name, value]) => `${name}=${value}`)
    .join(' ');
}

const both = 'step=1 loss=0.5 step=2 loss=NaN';
const files = [
  ['m.jsonl', '// run 3\n{"a": 1,}\n', 'a=1'],
  ['m.csv', 'a,b\n\u22121,\uff12\n', 'a=-1 b=2'],
  ['m.jsonl', '{"step": 1, "loss": 0.5}\n{"step": 2, "loss": NaN}\n', both],
  [
    'm.jsonl',
    '\ufeff{"step": "1", "loss": " 5e-1"}\r\n\r\n{"step": 2, "loss": "nan", "note": "x", "none": null}',
    both,
  ],
  ['m.jsonl', Buffer.from('\ufeff{"step": 1, "loss": 0.5}\n{"step": 2, "loss": NaN}\n', 'utf16le'), both],
  ['m.jsonl', '{"a": 1}\nnot json\n{"a": 2}\n{"a": 3', 'a=1 a=2'],
  ['m.jsonl', "{'a': 1, 'b': nan, 'c': None}\n", 'a=1 b=NaN'],
  [
    'm.json',
    '{\n  "val": {\n    "loss": -Infinity\n  },\n  "history": [3, 2]\n}',
    'val.loss=-Infinity history=3 history=2',
  ],
  ['m.json', '[\n  {"step": 1, "loss": 0.5},\n  {"step": 2, "loss": NaN}\n]\n', both],
  ['m.json', '{\n  "loss": 0.5,\n  "acc', ''],
  ['metrics.csv', 'step,train,val\n1,0.5,\n1,,0.25\n', 'step=1 train=0.5 step=1 val=0.25'],
  ['training.log', 'step,loss\r\n1,0.5\r\n2,nan\r\n', both],
  ['m.csv', '\ufeffsep=;\nResults of 2024\n\n"step"; "loss"\n1;0,5\n;\n2;NaN', both],
  ['m.csv', 'step,loss\n1,"0,5"\nstep,loss\n2,NaN\n3', both],
  ['m.tsv', 'step\tloss\n1\t0.5\n2\tNaN\n', both],
  ['m.csv', 'step,tokens\n1,"1,234"\n', 'step=1'],
];

test.each(files)('%s holding %j', (name, content, expected) => {
  expect(decode(decoderFor(name), content)).toBe(expected);
});

test('a file reads the same however it is cut as it grows', () => {
  check(fc.constantFrom(...files), fc.integer({ min: 1, max: 9 }), ([name, content, expected], size) => {
    expect(decode(decoderFor(name), content, size)).toBe(expected);
  });
});

test.each([
  ['epoch=3, val/loss=1e-3; top_5=.5 (lr = +2)', 'epoch=3 val/loss=0.001 top_5=0.5 lr=2'],
  ['\u001b[32mloss=-inf\u001b[0m précision=NaN done=1.', 'loss=-Infinity précision=NaN done=1'],
  ['10%| [00:01, loss=0.9]\r20%| [00:02, loss=0.8]', 'loss=0.9 loss=0.8'],
  ['python x.py --lr=0.1 size=16GB version=1.2.3 info=information half=0,5', ''],
  ['srun: Force Terminated StepId=23.0', ''],
])('printed %j', (line, expected) => {
  expect(decode(printedDecoder(), line)).toBe(expected);
});

test('a line past the limit is dropped, and the next is read', () => {
  expect(decode(printedDecoder(), `a=1\nb=1 ${'x'.repeat(3 * longestLine)} c=1\nd=1\n`, 65_536)).toBe('a=1 d=1');
});

test('no content makes a decoder throw', () => {
  check(
    fc.constantFrom('m.json', 'm.csv', 'events.out.tfevents.1'),
    fc.oneof(anyText, fc.uint8Array({ size: 'medium' })),
    (name, content) => {
      expect(decode(decoderFor(name), content, 5)).toEqual(expect.any(String));
    },
  );
});
