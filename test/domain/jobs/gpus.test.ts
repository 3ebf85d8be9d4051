import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { jobsThatFit, parseVisibleDevices, placeOnGpus } from '../../../domain/jobs/gpus.js';
import { check } from '../../support/values.js';

const request = fc.constantFrom(0.1, 0.25, 1 / 3, 0.4, 0.5, 0.75, 1, 2, 3);
const devices = fc.uniqueArray(
  fc.oneof(
    fc.nat(15).map(String),
    fc.uuid().map((id) => `GPU-${id}`),
  ),
  { maxLength: 8 },
);

function placeAll(requests, on) {
  return requests.reduce((held, gpus) => [...held, placeOnGpus(gpus, on, held) ?? []].flat(), []);
}

test('no device is ever given out more than once over', () => {
  check(fc.array(request, { size: 'medium' }), devices, (requests, on) => {
    const held = placeAll(requests, on);
    for (const device of on) {
      const shares = held.filter((share) => share.devices.includes(device));
      expect(shares.reduce((sum, { fraction }) => sum + fraction, 0)).toBeLessThan(1.00001);
    }
  });
});

test('the default concurrency is the number of jobs that can hold devices at once', () => {
  check(request, devices, (gpus, on) => {
    expect(placeAll(Array(100).fill(gpus), on)).toHaveLength(jobsThatFit(gpus, on.length));
  });
});

test('CUDA_VISIBLE_DEVICES counts up to its first entry that names no device', () => {
  check(devices, fc.constantFrom('-1', '', 'none'), devices, (before, invalid, after) => {
    expect(parseVisibleDevices([...before, invalid, ...after].join())).toEqual(before);
  });
});
