export { campaign } from './campaign.js';
export { evaluate } from './evaluate.js';
export { job } from './job.js';
export { probeThenTrain } from './probe-train.js';
export { sweep } from './sweep.js';
export { zoo } from './zoo.js';
export type { RunInput } from './runtime/frame.js';
export type { RunStatus } from './runtime/status.js';
