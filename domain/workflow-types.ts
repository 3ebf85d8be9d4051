import type { Kind } from './spec/index.js';

/** The Temporal workflow type of each kind of spec. */
export const workflowTypes: Record<Kind, string> = {
  sweep: 'sweep',
  job: 'job',
  'probe-train': 'probeThenTrain',
  zoo: 'zoo',
  eval: 'evaluate',
};
