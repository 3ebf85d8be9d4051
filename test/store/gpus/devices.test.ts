import fc from 'fast-check';
import { quote } from '../../../domain/jobs/shell.js';
import { gpuDevices } from '../../../store/gpus/devices.js';
import { standIn } from '../../support/programs.js';
import { useScratch } from '../../support/scratch.js';
import { sample } from '../../support/values.js';

const scratch = useScratch();
const devicesIf = (script) => gpuDevices(standIn(scratch(), 'nvidia-smi', script));

test('the devices are those that nvidia-smi lists, whatever it warns of between them', () => {
  const warning = fc.constantFrom('', 'WARNING: infoROM is corrupted at gpu 0000:3B:00.0', '0000:3B:00.0 is busy');
  for (const lines of sample(fc.array(fc.oneof(fc.nat(15), warning)), 15)) {
    const listed = lines.filter((line) => typeof line === 'number').map(String);
    expect(devicesIf(`printf '%s\\n' ${quote(lines.join('\n'))}`)).toEqual(listed);
  }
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
