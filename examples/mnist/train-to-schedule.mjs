// Trains for some updates or seconds and reports what that cost, so that one script is both the probe and the trainer.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { loadExamples, Network, seededRandom } from './network.mjs';

const options = Object.fromEntries(
  ['updates', 'seconds', 'warmup', 'validate-every', 'save', 'lr', 'hidden', 'dropout'].map((name) => [
    name,
    { type: 'string' },
  ]),
);
const { values } = parseArgs({ options });
const [updates, warmup, validateEvery] = [values.updates ?? Infinity, values.warmup ?? 0, values['validate-every']].map(
  Number,
);
const [examplesPerUpdate, peakRate, dropout] = [64, Number(values.lr ?? 0.03), Number(values.dropout ?? 0.2)];

const random = seededRandom(0);
const [training, validation] = [loadExamples(0, 700), loadExamples(700, 850)];
const network = new Network(Number(values.hidden ?? 128), random);
const startupSeconds = process.uptime();

// The machine may get busier than it was during the probe, and a smaller model is better than none.
const stopAt = Math.min(
  Date.now() / 1000 + Number(values.seconds ?? Infinity),
  Number(process.env.LONGHAUL_DEADLINE ?? Infinity) - 2.5,
);

let [updateSeconds, validationSeconds, done] = [0, 0, 0];
for (let isLast = false; !isLast;) {
  const began = process.uptime();
  const rate =
    peakRate *
    (done < warmup ? (done + 1) / warmup : (1 + Math.cos((Math.PI * (done - warmup)) / (updates - warmup))) / 2);
  for (let i = 0; i < examplesPerUpdate; i++)
    network.learn(training[Math.floor(random() * training.length)], rate, dropout, random);
  const updated = process.uptime();
  updateSeconds += updated - began;

  isLast = ++done === updates || Date.now() / 1000 > stopAt;
  if (isLast || done % validateEvery === 0) {
    console.log(`update=${done} val_accuracy=${network.evaluate(validation).accuracy}`);
    validationSeconds = process.uptime() - updated;
  }
}

console.log(
  `seconds_per_update=${updateSeconds / done} startup_seconds=${startupSeconds} validation_seconds=${validationSeconds}`,
);
if (values.save) writeFileSync(values.save, JSON.stringify({ inner: [...network.inner], outer: [...network.outer] }));
