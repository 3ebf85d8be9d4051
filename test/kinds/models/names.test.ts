import { modelNames } from '../../../kinds/models/names.js';

test.each([
  [['/p/*.pt'], { '/p/m1.pt': 'm1' }],
  [['/p/step-*/model.pt'], { '/p/step-1/model.pt': 'step-1' }],
  [['/p/*/weights/best.pt'], { '/p/small/weights/best.pt': 'small' }],
  [['/p/*/ckpt/step-*.pt'], { '/p/a/ckpt/step-1.pt': 'a/step-1' }],
  [['/p/**/*.pt'], { '/p/m.pt': 'm', '/p/a/b/m.pt': 'a/b/m' }],
  [['/p/v*'], { '/p/v1.5/': 'v1.5', '/p/v2.pt': 'v2' }],
  [['/p/*.pt', '/q/random.pt'], { '/p/m.pt': 'm', '/q/random.pt': 'random' }],
  [['/p/a/best.pt', '/p/b/best.pt'], { '/p/a/best.pt': 'a', '/p/b/best.pt': 'b' }],
  [['/p/old/*.pt', '/p/new/*.pt'], { '/p/old/m.pt': 'old/m', '/p/new/m.pt': 'new/m', '/p/new/n.pt': 'n' }],
  [['/p/m.*'], { '/p/m.pt': 'm.pt', '/p/m.onnx': 'm.onnx' }],
])('under %j, models are named %j', (patterns, names) => {
  expect(modelNames(Object.keys(names), patterns)).toEqual(Object.values(names));
});
