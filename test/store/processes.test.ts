import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { identify, isAlive } from '../../store/processes.js';
import { madeOf, sample } from '../support/values.js';

test('a process is the same one whatever it calls itself', async () => {
  const script = 'while IFS= read -r name; do printf "$name" >/proc/$$/comm; echo; done';
  const child = spawn('/bin/sh', ['-c', script]);
  const id = identify(child.pid);
  try {
    expect(Number(id.start)).toBeGreaterThan(0);
    for (const name of sample(madeOf(') ', ') Z ', '(', ' ', '1', '\\n'), 50)) {
      child.stdin.write(`a${name}\n`);
      await once(child.stdout, 'data');
      expect([identify(child.pid), isAlive(id)]).toEqual([id, true]);
    }
  } finally {
    child.stdin.end();
    await once(child, 'exit');
  }
  expect(isAlive(id)).toBe(false);
});
