import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { historyOf } from '../../metrics/history.js';
import { JobMetrics } from '../../metrics/job-metrics.js';
import { measure } from '../../metrics/measure.js';
import { AttemptFiles } from '../../store/attempt.js';
import { useScratch } from '../support/scratch.js';

const scratch = useScratch();

/** A line as the Python hook writes it. */
export const call = (source, values, facts = {}) =>
  `${JSON.stringify({ ...values, _longhaul: { source, ...facts } })}\n`;

/** A job's folder, in which each attempt has left a `log`, `metrics` and `files` in `${out}`. */
export function jobWith(attempts, settings = {}) {
  const dir = scratch();
  const all = [attempts].flat().map(({ log = '', metrics = '', files = {} }, index) => {
    const attempt = new AttemptFiles('job', index + 1, dir);
    const inOut = Object.entries(files).map(([path, text]) => [join(attempt.out, path), text]);
    for (const [path, text] of [[attempt.log, log], [attempt.metrics, metrics], ...inOut]) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
    return attempt;
  });
  const open = (options) => new JobMetrics({ metricsFrom: [], metricsPatterns: [], ...settings }, options);
  return {
    attempts: all,
    open,
    async measure(name, scoring = {}) {
      const metric = { name, goal: 'minimize', summary: 'best', ...scoring };
      return measure(await open({ metric: name }).read(all, true), metric);
    },
    async history() {
      return [...historyOf(await open({ history: true }).read(all, true))];
    },
    /** Each series' values, by name. */
    async curves() {
      const curves = {};
      for (const { name, value } of await this.history()) (curves[name] ??= []).push(value);
      return curves;
    },
  };
}

/** Cuts a file into chunks of these sizes in turn, from past the first line that can show its encoding. */
export function chunksOf(bytes, sizes) {
  const telling = bytes.findIndex((byte) => byte === 0 || byte > 127);
  const head = bytes.includes(0) ? 64 : telling < 0 ? 0 : bytes.indexOf(10, telling) + 1 || bytes.length;
  const chunks = [bytes.subarray(0, head)];
  for (let at = head; at < bytes.length;) chunks.push(bytes.subarray(at, (at += sizes[chunks.length % sizes.length])));
  return chunks;
}
