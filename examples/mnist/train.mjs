// An ordinary training script. It knows nothing of Longhaul: it takes flags, and prints name=value.
import { parseArgs } from 'node:util';
import { loadExamples, Network, seededRandom } from './network.mjs';

const defaults = { lr: '0.01', hidden: '32', dropout: '0', epochs: '9', seed: '0' };
const options = Object.fromEntries(
  Object.entries(defaults).map(([name, value]) => [name, { type: 'string', default: value }]),
);
const { lr, hidden, dropout, epochs, seed } = Object.fromEntries(
  Object.entries(parseArgs({ options }).values).map(([name, value]) => [name, Number(value)]),
);

const random = seededRandom(seed);
const [training, validation] = [loadExamples(0, 200), loadExamples(200, 300)];
const network = new Network(hidden, random);

for (let epoch = 1; epoch <= epochs; epoch++) {
  for (let step = 0; step < training.length; step++) {
    network.learn(training[Math.floor(random() * training.length)], lr, dropout, random);
  }
  const { loss, accuracy } = network.evaluate(validation);
  console.log(`epoch=${epoch} val_loss=${loss.toFixed(4)} val_accuracy=${accuracy}`);
}
