import fc from 'fast-check';
import { quote } from '../../../domain/jobs/shell.js';
import { gpuDevices, usableFor } from '../../../store/gpus/devices.js';
import { standIn } from '../../support/programs.js';
import { useScratch } from '../../support/scratch.js';
import { sample } from '../../support/values.js';

const scratch = useScratch();
const devicesIf = (script, CUDA_VISIBLE_DEVICES) =>
  gpuDevices({ ...standIn(scratch(), 'nvidia-smi', script), CUDA_VISIBLE_DEVICES });
const printing = (lines) => `printf '%s\\n' ${quote(lines.join('\n'))}`;
const card = (index) => `GPU ${index}: NVIDIA A100-SXM4-40GB (UUID: GPU-${index}f-aa)`;
const slice = (index) => `  MIG 3g.20gb     Device  ${index}: (UUID: MIG-${index}e-bb)`;
const names = (devices) => devices.map(({ name }) => name);

test('the devices are those that nvidia-smi lists, whatever it warns of between them', () => {
  const warning = fc.constantFrom('', 'WARNING: infoROM is corrupted at gpu 0000:3B:00.0', '0000:3B:00.0 is busy');
  for (const lines of sample(fc.uniqueArray(fc.oneof(fc.nat(15), warning)), 15)) {
    const listing = lines.map((line) => (typeof line === 'number' ? card(line) : line));
    expect(names(devicesIf(printing(listing)))).toEqual(lines.filter((line) => typeof line === 'number').map(String));
  }
});

test('an index, a UUID and the start of one are the same device', () => {
  const idsOf = (visible) => devicesIf(printing([card(0), card(1)]), visible).map(({ id }) => id);
  for (const visible of ['1', 'GPU-1f-aa', 'GPU-1f', '1,GPU-1f']) expect(idsOf(visible)).toEqual(['GPU-1f-aa']);
});

test('a GPU that is sliced offers its slices, and only to jobs that need one device', () => {
  const script = printing([card(0), slice(0), slice(1), card(1)]);
  expect(names(devicesIf(script))).toEqual(['MIG-0e-bb', 'MIG-1e-bb', 'GPU-1f-aa']);
  expect(names(devicesIf(script, '0'))).toEqual(['MIG-0e-bb', 'MIG-1e-bb']);
  expect(names(usableFor(2, devicesIf(script)))).toEqual(['GPU-1f-aa']);
});

test('CUDA_VISIBLE_DEVICES stands where nvidia-smi fails', () => {
  expect(names(devicesIf('exit 255', '2,3'))).toEqual(['2', '3']);
});

test('a host with no nvidia-smi, or with no driver, has no GPUs', () => {
  expect(gpuDevices({ PATH: scratch() })).toEqual([]);
  expect(devicesIf('echo "NVIDIA-SMI has failed because it could not communicate with the driver"; exit 9')).toEqual(
    [],
  );
});

test.each([
  ['echo "Failed to initialize NVML: Unknown Error"; exit 255', 'NVML: Unknown Error'],
  ['echo 0; kill -9 $$', 'Set CUDA_VISIBLE_DEVICES'],
])('%s is no count of GPUs', (script, message) => {
  expect(() => devicesIf(script)).toThrow(message);
});
