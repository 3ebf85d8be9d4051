import fc from 'fast-check';
import { decoders, formatByContent, formatByName } from '../../metrics/decoders/formats.js';
import { anyText, check } from '../support/values.js';
import { chunksOf } from './support.js';

function decode(name, content, size = Infinity) {
  const bytes = Buffer.from(content);
  const decoder = decoders[formatByName(name) ?? formatByContent(bytes)]();
  const rows = chunksOf(bytes, [size]).flatMap((chunk) => decoder.push(chunk));
  return [...rows, ...decoder.end()]
    .flatMap(({ entries }) => entries)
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
    'history=3 history=2 val.loss=-Infinity',
  ],
  ['m.json', '[\n  {"step": 1, "loss": 0.5},\n  {"step": 2, "loss": NaN}\n]\n', both],
  ['m.json', '{\n  "loss": 0.5,\n  "acc', ''],
  ['metrics.csv', 'step,train,val\n1,0.5,\n1,,0.25\n', 'step=1 train=0.5 step=1 val=0.25'],
  ['training.log', 'step,loss\r\n1,0.5\r\n2,nan\r\n', both],
  ['m.csv', '\ufeffsep=;\nResults of 2024\n\n"step"; "loss"\n1;0,5\n;\n2;NaN', both],
  ['m.csv', 'step,loss\n1,"0,5"\nstep,loss\n2,NaN\n3', both],
  ['m.csv', Buffer.from('step,loss\n1,0.5\n2,NaN\n', 'utf16le'), both],
  ['m.csv', Buffer.from('précision\n0.5\n', 'latin1'), 'précision=0.5'],
  ['m.tsv', 'step\tloss\n1\t0.5\n2\tNaN\n', both],
  ['m.csv', 'step,tokens\n1,"1,234"\n', 'step=1'],
  ['m.csv', 'loss,tokens\n0.5,"1,234"\n', 'loss=0.5 tokens=1234'],
  ['m.csv', 'a;b\n1.204,5;1,234\n', 'a=1204.5 b=1.234'],
  ['m.csv', 'a,b\n1,2\n3,4,5\n6\n7,8,\n', 'a=1 b=2 a=7 b=8'],
  ['m.csv', 'a,b\n1,2\nb,c,a\n3,4,5\nc,d\n6,7\n', 'a=1 b=2 b=3 c=4 a=5 c=6 d=7'],
  ['m.csv', 'a,note,b\n1,"x\n\n# 9,9\n""y"" ",2\n3,6" nails,4\n', 'a=1 b=2 a=3 b=4'],
  ['m.csv', 'a,b\n"tensor(0.5, device=\'cuda:0\')",93.1%\n', 'a=0.5 b=93.1'],
  [
    'm.json',
    '{"global_step": 2, "log_history": [{"step": 1, "loss": 0.5}, {"class": 7}]}',
    'step=1 loss=0.5 global_step=2',
  ],
  ['train.log', 'Starting, please wait\nstep=1, loss=0.5\nstep: 2, loss: nan', both],
];

test.each(files)('%s holding %j', (name, content, expected) => {
  expect(decode(name, content)).toBe(expected);
});

test('a file reads the same however it is cut as it grows', () => {
  check(fc.constantFrom(...files), fc.integer({ min: 1, max: 9 }), ([name, content, expected], size) => {
    expect(decode(name, content, size)).toBe(expected);
  });
});

test('no content makes a decoder throw', () => {
  check(
    fc.constantFrom('m.json', 'm.csv', 'm.log', 'events.out.tfevents.1'),
    fc.oneof(anyText, fc.uint8Array({ size: 'medium' })),
    (name, content) => {
      expect(decode(name, content, 5)).toEqual(expect.any(String));
    },
  );
});
