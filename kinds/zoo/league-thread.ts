export { choosePairs } from './rules/choose.js';
export { rate } from './rules/rate.js';
