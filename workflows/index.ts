export { evaluate } from './evaluate.js';
export { job } from './job.js';
export { probeThenTrain } from './probe-train.js';
export { sweep } from './sweep.js';
export { zoo } from './zoo.js';
export type { RunInput } from './conduct.js';
export type { RunStatus } from './status.js';
