import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  parseGenericResources,
  parseJobRecords,
  parseSlurmSize,
  parseSlurmTime,
} from '../../../domain/slurm/job-record.js';
import { anyText, check } from '../../support/values.js';

const lookalike = fc.constantFrom(' Partition=evil', ' JobName=evil', ' StdOut=/evil', ' JobId=9', ' Name=evil');
const valueOnOneLine = fc
  .array(fc.oneof(anyText, lookalike))
  .map((parts) => `/${parts.join('').replaceAll('\n', ' ')}.`);

test('a name, a comment or a path is read whole, and nothing in it is taken for a field', () => {
  check(valueOnOneLine, valueOnOneLine, valueOnOneLine, (JobName, Comment, StdOut) => {
    const lines = [`JobId=7 JobName=${JobName}`, 'Partition=gpu QOS=(null)', `Comment=${Comment}`, `StdOut=${StdOut}`];
    expect(parseJobRecords(`${lines.join('\n   ')}\n\n`)).toEqual([
      { JobId: '7', JobName, Partition: 'gpu', Comment, StdOut },
    ]);
  });
});

test('every way of writing a time gives its seconds', () => {
  check(fc.nat(400), fc.nat(23), fc.nat(59), fc.nat(59), (days, hours, minutes, seconds) => {
    const [h, m, s] = [hours, minutes, seconds].map((part) => String(part).padStart(2, '0'));
    const [day, hour, minute] = [days * 86_400, hours * 3600, minutes * 60];
    const forms = [m, `${m}:${s}`, `${h}:${m}:${s}`, `${days}-${h}`, `${days}-${h}:${m}`, `${days}-${h}:${m}:${s}`];
    expect(forms.map((form) => parseSlurmTime(form) ?? 0)).toEqual([
      ...[minute, minute + seconds, hour + minute + seconds],
      ...[day + hour, day + hour + minute, day + hour + minute + seconds],
    ]);
  });
});

test('every spelling of a list of generic resources means the same', () => {
  const resource = fc.record({
    name: fc.constantFrom('gpu', 'nvme', 'shard'),
    type: fc.constantFrom(undefined, 'a100', '2080ti', '1g.10gb', 'v100-32g'),
    count: fc.integer({ min: 1, max: 64 }),
  });
  check(fc.array(resource), fc.constantFrom('', 'gres:', 'gres/'), fc.constantFrom(':', '='), (all, prefix, mark) => {
    const written = all.map(({ name, type, count }) => `${prefix}${name}${type ? `:${type}` : ''}${mark}${count}`);
    expect(parseGenericResources(written.join())).toEqual(all);
  });
});

test('no text makes a reader throw, or gives a number that is none', () => {
  check(fc.oneof(anyText, fc.stringMatching(/^[\d.:KMG-]+$/)), (text) => {
    expect(parseJobRecords(`JobId=7 JobName=${text}`)).toMatchObject([{ JobId: '7' }]);
    const counts = parseGenericResources(text).map(({ count }) => count);
    for (const number of [parseSlurmTime(text) ?? 0, parseSlurmSize(text), ...counts])
      expect(number).toBeGreaterThanOrEqual(0);
  });
});
