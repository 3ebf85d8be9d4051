import { formatJson } from '../json.js';
import type { JobSettings } from '../spec/job-settings.js';
import { differences } from '../spec/overrides.js';
import type { ValueMap } from '../values.js';

/** What an amendment may change that is in no job's settings, and yet reaches every job. */
export const keysOfEveryLaunch = ['--code', '--env', 'program', 'image_uri'];

/** Whether a job that waits in a queue under one of these is as good as one submitted under the other. */
export function launchesAlike(one: JobSettings, other: JobSettings): boolean {
  const forLater = { retries: undefined, growMemory: undefined, metricsPatterns: undefined };
  const [was, is] = [one, other].map((settings) => JSON.parse(formatJson({ ...settings, ...forLater })) as ValueMap);
  return differences(was as ValueMap, is as ValueMap).length === 0;
}
