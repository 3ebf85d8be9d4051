import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { AttemptFiles, formatNote } from '../../store/attempt.js';
import { useScratch } from '../support/scratch.js';
import { anyText, checkBriefly, sample } from '../support/values.js';

const scratch = useScratch();
const newAttempt = () => new AttemptFiles('job', 1, scratch());

/** What `read` gives at each length that the file has while it is being written. */
function whileWritten(path, text, read) {
  return Array.from({ length: text.length + 1 }, (_, length) => {
    writeFileSync(path, text.slice(0, length), { flag: length === 0 ? 'w' : 'r+' });
    return read();
  });
}

test('any argv is one line of the script, and reads back', () => {
  const files = newAttempt();
  checkBriefly(fc.array(anyText), (argv) => {
    expect(formatNote('argv', argv)).toMatch(/^#[^\n]*$/);
    writeFileSync(files.script, `#!/bin/sh\n${formatNote('argv', argv)}\n${formatNote('argv', ['later'])}\n`);
    expect(files.note('argv')).toEqual(argv);
  });
});

test('an exit record is absent until its last byte', () => {
  const record = fc.record({ code: fc.nat(255), why: fc.constantFrom(undefined, 'timeout'), endedAt: fc.nat() });
  for (const { code, why, endedAt } of sample(record, 10)) {
    const files = newAttempt();
    const text = `code=${code}\nwhy=${why ?? ''}\nended_ms=${endedAt}\ncomplete=yes\n`;
    const seen = whileWritten(`${files.stem}.exit`, text, () => files.exitRecord());
    expect(seen).toEqual([...Array(text.length).fill(undefined), { code, why, endedAt }]);
  }
});

test('each field of a claim that is being written is absent, or has its final value', () => {
  for (const [pid, start, startedAt, queued] of sample(fc.tuple(...Array(4).fill(fc.integer({ min: 10 }))), 5)) {
    const files = newAttempt();
    const text =
      `host=node-1\nboot=b-1\nwrapper=${pid} ${start}\nscheduler_id=${pid}_1\nstarted_ms=${startedAt}\n` +
      `queued_ms=${queued}\ncommand=${pid + 1} ${start}\ntimers=${pid + 2} ${start},${pid + 3} ${start}\n`;
    const [wrapper, command, ...timers] = [0, 1, 2, 3].map((offset) => ({
      host: 'node-1',
      boot: 'b-1',
      pid: pid + offset,
      start: `${start}`,
    }));
    const whole = { wrapper, command, timers, schedulerId: `${pid}_1`, startedAt, queued };
    const seen = whileWritten(`${files.stem}.claim`, text, () => files.claim());
    expect(seen.at(-1)).toEqual(whole);
    for (const [field, value] of Object.entries(whole)) {
      const values = new Set(seen.map((claim) => JSON.stringify(claim[field])));
      expect([...values]).toEqual([{ timers: '[]', queued: '0' }[field], JSON.stringify(value)]);
    }
  }
});

test('a verdict reads back as it was recorded: "NaN" as text, and NaN as a number', async () => {
  const text = fc.oneof(anyText, fc.constantFrom('NaN', 'Infinity', '-Infinity'));
  const number = fc.oneof(
    fc.double().map((value) => value + 0),
    fc.constantFrom(NaN, Infinity, -Infinity),
  );
  const stat = fc.record({ last: number, min: number, max: number }, { requiredKeys: ['last'] });
  const verdict = fc.record({ outcome: text, argv: fc.array(text), host: text, metrics: fc.dictionary(text, stat) });
  const verdicts = sample(verdict, 20);
  expect(await Promise.all(verdicts.map((one) => newAttempt().recordVerdict(one)))).toEqual(verdicts);
});
