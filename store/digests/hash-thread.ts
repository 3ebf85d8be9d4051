import { parentPort, workerData } from 'node:worker_threads';
import { hashFile } from './hash.js';

/** Threads share one list of paths, and take the next from it through `counters`. */
export interface HashWork {
  paths: string[];
  /** The index of the next path, and the bytes hashed so far. */
  counters: BigInt64Array;
}

const { paths, counters } = workerData as HashWork;
const digests: [string, string][] = [];
for (let path; (path = paths[Number(Atomics.add(counters, 0, 1n))]) !== undefined;) {
  digests.push([path, hashFile(path, (count) => Atomics.add(counters, 1, BigInt(count)))]);
}
parentPort?.postMessage(digests);
