import { expect, test } from '@jest/globals';
import { checkSpec } from '../../../domain/spec/index.js';

test.each([
  [{ backend: 'slrum' }, /Did you mean "slurm"/],
  [{ backend: { type: 'slurm', partiton: 'a' } }, /backend.partiton.* Did you mean "partition"/],
  [{ backend: { type: 'slurm', options: ['exclusive'] } }, /one whole option of sbatch/],
  [{ backend: { type: 'slurm', options: ['--job-name=x'] } }, /is set by Longhaul/],
  [{ backend: { type: 'htcondor', options: { Arguments: 'x' } } }, /is set by Longhaul/],
  [{ backend: { type: 'htcondor', options: { rank: '1\nqueue 9' } } }, /must be one line/],
  [{ backend: { type: 'htcondor', options: { 'a\nb': '1' } } }, /is not a command/],
  [{ backend: { type: 'kubernetes', volume: {} } }, /needs either claim or host_path/],
  [{ backend: { type: 'kubernetes', volume: { host_path: 'data' } } }, /must be an absolute path/],
  [{ backend: 'htcondor', resources: { nodes: 2 } }, /resources.nodes.* only with backend: slurm/],
])('%j is refused', (settings, message) => {
  expect(() => checkSpec({ kind: 'job', command: ['true'], ...settings }, 'spec.yaml')).toThrow(message);
});
