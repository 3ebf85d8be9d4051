import { liveText, statusText } from '../../../cli/views/status.js';

const sweep = {
  name: 'lr',
  kind: 'sweep',
  dir: '/runs/lr',
  controller: 'present',
  total: 50,
  counts: { pending: 0, running: 3, completed: 5, failed: 0, pruned: 0, cancelled: 0 },
  secondsLeft: 63,
  failures: [],
  usage: { jobHours: 0, gpuHours: 0 },
  amendments: [],
  jobs: [],
};

test.each([statusText, liveText])('%p gives the time left only while a run is running', (text) => {
  expect(text({ ...sweep, phase: 'running' })).toContain('about 1m 3s left');
  for (const phase of ['paused', 'stopping', 'cancelling']) expect(text({ ...sweep, phase })).not.toContain('left');
});
