import fc from 'fast-check';
import { describeRun } from '../../workflows/runtime/describe.js';
import { check, madeOf } from '../support/values.js';

test('no reason can leave its code block, and none loses a character', () => {
  const reasons = madeOf('\n', '\r', '\r\n', '```', '# ', '[a](b)', '<img>', ' ').filter(Boolean);
  check(reasons, fc.constantFrom('paused', 'failed'), (reason, phase) => {
    const [, block] = /^\*\*\w+\*\*\n\n(.*)\n\n[\w :]*news$/s.exec(describeRun({ phase, reason }, 'news'));
    // Markdown ends a line at either character.
    const lines = block.split(/[\r\n]/);
    expect(lines.filter((line) => !line.startsWith('    '))).toEqual([]);
    expect(lines.map((line) => line.slice(4))).toEqual(reason.split(/[\r\n]/));
  });
});
