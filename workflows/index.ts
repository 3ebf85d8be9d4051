export { job } from './job.js';
export { probeThenTrain } from './probe-train.js';
export { sweep } from './sweep.js';
