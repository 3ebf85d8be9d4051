import { expect, test } from '@jest/globals';
import { judge } from '../../../domain/jobs/verdict.js';

const ended = (code, why) => ({ started: true, record: { code, why, endedAt: 0 } });
const outOfMemory = { reason: 'OUT_OF_MEMORY', cause: 'out-of-memory' };

test.each([
  ['a clean exit, whatever the scheduler says', { ...ended(0), account: outOfMemory }, 'succeeded', undefined],
  ['a clean exit after a signal', ended(0, 'signal'), 'interrupted', 'was interrupted by a signal'],
  ['a clean exit before a cancel', { ...ended(0), why: 'cancelled' }, 'succeeded', undefined],
  ['a plain failure', { ...ended(3), account: { reason: 'FAILED' } }, 'failed', 'exited with code 3'],
  [
    'no record',
    { started: true, account: { reason: 'COMPLETED' } },
    'lost',
    'vanished without an exit record: COMPLETED',
  ],
  [
    'no record, for lack of memory',
    { started: true, account: outOfMemory },
    'failed',
    'vanished without an exit record: OUT_OF_MEMORY',
  ],
  [
    'no record, for loss of the node',
    { started: true, account: { cause: 'node-failure' } },
    'interrupted',
    'vanished without an exit record',
  ],
  ['no start', { started: false, account: { reason: 'CANCELLED' } }, 'unstarted', 'never started: CANCELLED'],
])('%s', (_, evidence, outcome, reason) => {
  const judgement = judge(evidence);
  expect([judgement.outcome, judgement.reason]).toEqual([outcome, reason]);
});
